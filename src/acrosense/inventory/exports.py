"""Handing the senses of an inventory, or the definitions of documents, to other tools."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from acrosense import languages
from acrosense.errors import AcrosenseError, InputError
from acrosense.files import PathLike, writing
from acrosense.inventory import glossary_formats
from acrosense.inventory.schema import is_inventory
from acrosense.inventory.store import Inventory
from acrosense.records import Document, Sense, Variant
from acrosense.rows import Row, write_csv, write_jsonl
from acrosense.wrapping import one_line

COLUMNS = ("short", "long", "count", "since", "variants")
FORMATS = ("csv", "tsv", "jsonl", "parquet", "solr", "elasticsearch", "latex", "markdown", "vale")
_BY_SUFFIX = {"": "jsonl", ".tex": "latex", ".md": "markdown"} | {f".{name}": name for name in FORMATS[:4]}
_ROW_GROUP = 50_000


def export(
    source: Inventory | Iterable[Document],
    out: PathLike | None = None,
    output_format: str | None = None,
    *,
    min_count: int = 1,
    ambiguous: bool = False,
    lang: str | None = None,
) -> None:
    """Write the senses of `source` that were defined `min_count` times or more.

    Without `out` they go to standard output. Without `output_format`, the extension of `out` decides.
    `ambiguous` keeps, in synonym files, the short forms that could mean something else.
    `lang` is the language of the documents.
    """
    output_format = output_format or _BY_SUFFIX.get(Path(out or "").suffix.lower())
    if output_format not in FORMATS:
        raise AcrosenseError(f"cannot tell which format to write; choose one of {', '.join(FORMATS)}")
    with _opened(out) as file:
        senses: Iterable[Sense]
        if isinstance(source, Inventory):
            senses, langs = _Stored(source), {source.info.lang}
        else:
            senses, langs = _defined(source, lang)
        if output_format in glossary_formats.WRITERS:
            selection = glossary_formats.Selection(senses, min_count, ambiguous, _told(langs))
            file.writelines(
                f"{line}\n".encode() for line in glossary_formats.WRITERS[output_format](selection)
            )
        else:
            _TABLE_WRITERS[output_format](sense_rows(s for s in senses if s.count >= min_count), file)


def sense_rows(senses: Iterable[Sense]) -> Iterator[Row]:
    """A row a sense, with `examples` only where it has some."""
    for sense in senses:
        row: dict[str, object] = {column: getattr(sense, column) for column in COLUMNS}
        yield (row | {"examples": sense.examples}) if sense.examples else row


@dataclass
class _Stored:
    """An inventory's senses, read anew at each pass so that they are never all held."""

    inventory: Inventory

    def __iter__(self) -> Iterator[Sense]:
        return (sense for entry in self.inventory.entries() for sense in entry.senses)


def _defined(documents: Iterable[Document], lang: str | None) -> tuple[list[Sense], set[str]]:
    """What the documents define, under each short form as they spell it, and their languages."""
    from acrosense.definitions import detect_language, find
    from acrosense.senses import cluster

    years: dict[str, dict[str, list[int | None]]] = defaultdict(lambda: defaultdict(list))
    langs = set()
    for document in documents:
        langs.add(code := lang or detect_language(document.text))
        for definition in find(document.text, code):
            years[one_line(definition.short)][one_line(definition.long, definition.short)].append(
                document.year
            )
    senses = []
    for short, longs in years.items():
        for group in cluster(list(longs), short):
            variants = [Variant(long, len(longs[long]), _earliest(longs[long])) for long in group]
            variants.sort(key=lambda variant: -variant.count)
            count, since = sum(v.count for v in variants), _earliest(v.since for v in variants)
            senses.append(Sense(short, variants[0].long, count, since, tuple(variants)))
    return sorted(senses, key=lambda sense: (sense.short.casefold(), sense.short, -sense.count)), langs


def _told(langs: set[str]) -> set[str]:
    """The codes of those languages that have a pack, or of every pack if none has."""
    codes = set(languages.codes())
    return {languages.pack(lang).code for lang in langs} & codes or codes


def _earliest(years: Iterable[int | None]) -> int | None:
    return min(filter(None, years), default=None)


@contextmanager
def _opened(out: PathLike | None) -> Iterator[IO[bytes]]:
    if out is None or out == "-":
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    if Path(out).is_file() and is_inventory(out):
        raise InputError(out, "is an inventory, which an export never replaces", remedy="choose another path")
    with writing(out) as file:
        yield file


def _write_parquet(rows: Iterator[Row], out: IO[bytes]) -> None:
    import msgspec
    import pyarrow as pa
    import pyarrow.parquet as pq

    variant = [("long", pa.string()), ("count", pa.int64()), ("since", pa.int32())]
    example = [(name, pa.string()) for name in ("text", "doc", "url")]
    nested = [("variants", pa.list_(pa.struct(variant))), ("examples", pa.list_(pa.struct(example)))]
    schema = pa.schema([("short", pa.string()), *variant, *nested])
    with pq.ParquetWriter(out, schema) as writer:
        while batch := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(msgspec.to_builtins(batch), schema))


_TABLE_WRITERS: dict[str, Callable[[Iterator[Row], IO[bytes]], None]] = {
    "csv": lambda rows, out: write_csv(rows, COLUMNS, out),
    "tsv": lambda rows, out: write_csv(rows, COLUMNS, out, "\t"),
    "jsonl": write_jsonl,
    "parquet": _write_parquet,
}
