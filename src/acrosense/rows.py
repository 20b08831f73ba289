"""Rows of results as JSON Lines, CSV or TSV."""

import codecs
import csv
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import IO

import msgspec

Row = Mapping[str, object]

_BATCH = 1024
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_jsonl(rows: Iterable[object], out: IO[bytes]) -> None:
    encoder, rows = msgspec.json.Encoder(), iter(rows)
    while batch := list(islice(rows, _BATCH)):
        out.write(encoder.encode_lines(batch))


def write_csv(rows: Iterable[Row], columns: Sequence[str], out: IO[bytes], delimiter: str = ",") -> None:
    """Write a header and the rows in UTF-8. Nested values become JSON, and no cell becomes a formula."""
    writer = csv.writer(codecs.getwriter("utf-8")(out), delimiter=delimiter)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that keeps it from being a formula."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def _is_formula(cell: str) -> bool:
    return cell.lstrip(" ").startswith(_FORMULA_STARTS)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return "'" + value if _is_formula(value) else value
    if isinstance(value, list | tuple | dict):
        return msgspec.json.encode(value).decode()
    return value
