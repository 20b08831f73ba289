"""`expand` over a whole corpus, on either engine."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import pyarrow as pa
from msgspec.structs import astuple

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
    output_format: str | None = None,
    engine: Any = "local",
    *,
    inventory: PathLike | Inventory | None = None,
    glossary: PathLike | Mapping[str, Any] | None = None,
    lang: str | None = None,
    min_score: float | None = None,
    explain: bool = False,
    calibrator: PathLike | None = None,
    **running: Any,
) -> None:
    """Write a row for each mention of a corpus. `running` holds the further options of `bulk.write_rows`."""
    from acrosense.expansion import Expander

    path = inventory.path if isinstance(inventory, Inventory) else inventory
    given: dict[str, Any] = {"inventory": path, "glossary": glossary, "calibrator": calibrator}
    given |= {"min_score": min_score, "explain": explain}
    files = {name: it for name, it in given.items() if isinstance(it, str | os.PathLike)}
    options = {name: it for name, it in given.items() if name not in files}
    if engine == "local":  # Report a bad file before any work starts. Spark's may be out of our reach.
        Expander(**given)("", lang)
    step = partial(_mentions, lang=lang, **options)
    write_rows(source, step, MENTIONS, out, output_format, engine, files=files, **running)


def _mentions(documents: Iterable[Document], lang: str | None, **options: Any) -> Batches:
    from acrosense.expansion import Expander

    expand = Expander(**options)

    def rows() -> Iterator[tuple[Any, ...]]:
        for document in documents:
            for it in expand(document, lang):
                others = [(other.long, other.score) for other in it.alternatives]
                yield document.id, *astuple(it)[:-2], others, it.evidence

    return to_batches(rows(), MENTIONS)
