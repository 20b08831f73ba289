"""A JSON file: an array of records, an object that holds one, or a single record."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from acrosense.readers.columns import Row, Schema
from acrosense.readers.json_lines import fits, json_fault
from acrosense.readers.source import Source


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    found = [record for value in values(source, Any) for record in _records(value, schema)]
    for number, record in enumerate(found, 1):
        row = (f"record {number}", record if isinstance(record, dict) else {"text": record})
        if not isinstance(record, dict | str):
            raise source.error(f"record {number} is not a JSON object")
        if fits(source, schema, row):
            yield row


def values(source: Source, value_type: Any) -> list[Any]:
    """The file's JSON value, or its values if several follow one another, as jq writes them."""
    data = source.text().encode()
    try:
        return msgspec.json.Decoder(value_type).decode_lines(data)
    except (ValueError, RecursionError) as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        end = int(byte[1]) if byte else len(data.rstrip()) if "truncated" in str(error) else None
        raise source.error(json_fault(error), end and data.count(b"\n", 0, end) + 1) from error


def _records(value: object, schema: Schema) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [None]
    members = list(value.values())
    tables = [
        member for member in members if isinstance(member, list) and member and _is_record(member[0], schema)
    ]
    if schema.pick(tuple(value)):
        if all(isinstance(member, dict) for member in members):  # pandas writes a column at a time.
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


def _is_record(value: object, schema: Schema) -> bool:
    return isinstance(value, dict) and bool(schema.pick(tuple(value)))
