"""JSON Lines: a record a line."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from acrosense.errors import InputError
from acrosense.readers.columns import DocumentSchema, Row, Schema
from acrosense.readers.json_values import decode
from acrosense.readers.source import Source, count_lines
from acrosense.records import Document

T = TypeVar("T")


class _Plain(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """The commonest kind of record, which needs no recognising and so is decoded a block at a time."""

    id: str
    text: str


_PLAIN = msgspec.json.Decoder(_Plain)
_ANY = msgspec.json.Decoder(dict[str, Any])


def documents(source: Source) -> Iterator[Document]:
    schema, number = DocumentSchema(source.text_column), source.first_line
    for block in source.blocks():
        if source.text_column in (None, "text") and (plain := _plain_documents(block)) is not None:
            yield from plain
            number += count_lines(block)
            continue
        lines = block.splitlines()
        for line_number, record in _decode(source, lines, number, _ANY):
            if fits(source, schema, row := (f"line {line_number}", record)):
                yield schema.document(row, source.name, line_number)
        number += len(lines)


def records(source: Source, record_type: type[T]) -> Iterator[tuple[int, T]]:
    """Each line's number and value."""
    decoder, number = msgspec.json.Decoder(record_type), source.first_line
    for block in source.blocks():
        lines = block.splitlines()
        yield from _decode(source, lines, number, decoder)
        number += len(lines)


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    for number, record in records(source, dict[str, Any]):
        if fits(source, schema, row := (f"line {number}", record)):
            yield row


def fits(source: Source, schema: Schema, row: Row) -> bool:
    """Whether a JSON object has the keys that are needed. If not, it is reported as a bad record."""
    place, names = row[0], tuple(row[1])
    if schema.pick(names):
        return True
    source.reject(schema.refusal(source.name, names, place))
    return False


def _plain_documents(block: bytes) -> list[Document] | None:
    with suppress(ValueError, RecursionError):
        return [Document(record.text, record.id) for record in _PLAIN.decode_lines(block)]
    return None


def _decode(
    source: Source, lines: list[bytes], first: int, decoder: msgspec.json.Decoder[T]
) -> Iterator[tuple[int, T]]:
    for number, line in enumerate(lines, first):
        if not line or line.isspace():
            continue
        try:
            record = decode(source, decoder, line, number)
        except InputError as error:
            source.reject(error)
        else:
            yield number, record
