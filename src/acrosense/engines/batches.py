"""Between Arrow batches and tuples, and batches of a size that is cheap to handle."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa

from acrosense.engines.dataflow import Batches

LINES = pa.schema({"lines": pa.string()})  # A row is one or more lines of text, less the last line end.
_ROWS = 2048


def to_batch(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.RecordBatch:
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, schema, strict=True)]
    return pa.record_batch(arrays, schema=schema)


def to_batches(rows: Iterable[Sequence[Any]], schema: pa.Schema, size: int = _ROWS) -> Batches:
    rows = iter(rows)
    while some := list(islice(rows, size)):
        yield to_batch(some, schema)


def to_tuples(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[Any, ...]]:
    for batch in batches:
        for start in range(0, len(batch), _ROWS):
            yield from zip(*(column.to_pylist() for column in batch.slice(start, _ROWS).columns), strict=True)


def coalesce(batches: Iterable[pa.RecordBatch], size: int) -> Batches:
    """Join neighbours into batches of about `size` bytes, and drop the empty ones."""
    gathered: list[pa.RecordBatch] = []
    weight = 0
    for batch in filter(len, batches):
        gathered.append(batch)
        weight += batch.get_total_buffer_size()
        if weight >= size:
            joined, gathered, weight = pa.concat_batches(gathered), [], 0
            yield joined
    if gathered:
        yield pa.concat_batches(gathered)
