"""A JSON file: an array of records, an object that holds one, or a single record."""

from collections.abc import Iterator
from typing import Any

import msgspec

from acrosense.errors import InputError
from acrosense.readers.columns import Row, Schema
from acrosense.readers.json_lines import fits
from acrosense.readers.json_values import Scanner
from acrosense.readers.source import Source

_ANY = msgspec.json.Decoder()
_WRAPPERS = 3


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    scanner = Scanner(source)
    if not scanner.peek():
        raise source.error("the file is empty")
    for number, record in enumerate(_all_records(scanner, schema), 1):
        place = f"record {number}"
        if not isinstance(record, dict | str):
            source.reject(InputError(source.name, "this is not a JSON object", place))
        elif fits(source, schema, row := (place, record if isinstance(record, dict) else {"text": record})):
            yield row


def _all_records(scanner: Scanner, schema: Schema) -> Iterator[Any]:
    """Several values may follow one another, as jq writes them."""
    while start := scanner.peek():
        if start == "[":
            yield from (scanner.value(_ANY) for _ in scanner.members("[]"))
        else:
            yield from _records(scanner.value(_ANY), schema)


def _records(value: object, schema: Schema) -> list[Any]:
    """The records in a value that is not an array."""
    if not isinstance(value, dict):
        return [value]
    members = list(value.values())
    tables = list(_tables(value, schema, _WRAPPERS))
    if schema.pick(tuple(value)):
        # pandas writes a column at a time.
        if not tables and all(isinstance(member, dict) for member in members):
            return [{name: column.get(key) for name, column in value.items()} for key in members[0]]
        if all(isinstance(member, list) and len(member) == len(members[0]) for member in members):
            return [dict(zip(value, cells, strict=True)) for cells in zip(*members, strict=True)]
        # A title above a list of records names the collection; a text beside one is a document.
        if not tables or any(isinstance(member, str) and len(member) > 200 for member in members):
            return [value]
    if tables:
        return [record for table in tables for record in table]
    if members and all(_is_record(member, schema) for member in members):
        return [{"id": key, **member} for key, member in value.items()]
    if isinstance(names := value.get("columns"), list) and isinstance(data := value.get("data"), list):
        return [
            dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in data
        ]
    return [value]


def _tables(value: object, schema: Schema, depth: int) -> Iterator[list[Any]]:
    """The lists of records in an object. Search services wrap them, as in {"response": {"docs": [...]}}."""
    if isinstance(value, list) and value and _is_record(value[0], schema):
        yield value
    elif isinstance(value, dict) and depth:
        for member in value.values():
            if not _is_record(member, schema):
                yield from _tables(member, schema, depth - 1)


def _is_record(value: object, schema: Schema) -> bool:
    return isinstance(value, dict) and bool(schema.pick(tuple(value)))
