"""Files that are not corpora, such as labelled examples and word lists, plain or compressed."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from acrosense.files import PathLike
from acrosense.readers import json_lines
from acrosense.readers.json_values import Scanner
from acrosense.readers.source import opened

T = TypeVar("T")


def read_text(path: PathLike) -> str:
    with opened(path) as source:
        return source.text()


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines, blank ones too, without their line ends."""
    with opened(path) as source:
        yield from (line.rstrip("\r\n") for line in source.lines())


def read_records(path: PathLike, record_type: type[T]) -> Iterator[T]:
    """The records of a JSON Lines file or of a JSON array, checked against a msgspec type."""
    with opened(path) as source:
        if source.first_byte() == b"[":
            scanner, decoder = Scanner(source), msgspec.json.Decoder(record_type)
            while scanner.peek():
                yield from (scanner.value(decoder) for _ in scanner.members("[]"))
        else:
            yield from (record for _, record in json_lines.records(source, record_type))
