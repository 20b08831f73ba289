"""Rows of results as JSON Lines, CSV or TSV."""

import csv
import io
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
    text = io.TextIOWrapper(out, encoding="utf-8", newline="")
    try:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(columns)
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    finally:
        text.detach()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return "'" + value if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    if isinstance(value, list | tuple | dict):
        return msgspec.json.encode(value).decode()
    return value
