"""`expand` over a whole corpus, on either engine."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from acrosense.engines.batches import to_batches
from acrosense.engines.dataflow import Batches
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.mining.bulk import write_rows
from acrosense.mining.listing import Source
from acrosense.records import Document

MENTIONS = pa.schema(
    {
        "doc": pa.string(),
        "short": pa.string(),
        "start": pa.int64(),
        "end": pa.int64(),
        "long": pa.string(),
        "score": pa.float64(),
        "source": pa.string(),
        "alternatives": pa.list_(pa.struct({"long": pa.string(), "score": pa.float64()})),
        "evidence": pa.list_(pa.string()),
    }
)


def expand_corpus(
    source: Source,
    out: PathLike | None,
    output_format: str = "jsonl",
    engine: Any = "local",
    *,
    inventory: PathLike | Inventory | None = None,
    glossary: PathLike | Mapping[str, Any] | None = None,
    lang: str | None = None,
    min_score: float | None = None,
    explain: bool = False,
    **running: Any,
) -> None:
    """Write a row for each mention of a corpus. `running` holds the further options of `bulk.write_rows`."""
    from acrosense.expansion import expand

    options: dict[str, Any] = {"lang": lang, "explain": explain}
    if min_score is not None:
        options["min_score"] = min_score
    files = {
        "inventory": inventory.path if isinstance(inventory, Inventory) else inventory,
        "glossary": glossary,
    }
    options |= {
        name: Path(it).absolute() if isinstance(it, str | os.PathLike) else it for name, it in files.items()
    }
    expand("", **options)  # A bad inventory or glossary is reported before any work starts.
    write_rows(source, partial(_mentions, options), MENTIONS, out, output_format, engine, **running)


def _mentions(options: dict[str, Any], documents: Iterable[Document]) -> Batches:
    from acrosense.expansion import expand

    def rows() -> Iterator[tuple[Any, ...]]:
        for document in documents:
            for it in expand(document.text, **options):
                others = [(other.long, other.score) for other in it.alternatives]
                yield (
                    document.id,
                    it.short,
                    it.start,
                    it.end,
                    it.long,
                    it.score,
                    it.source,
                    others,
                    it.evidence,
                )

    return to_batches(rows(), MENTIONS)
