"""Parquet, a batch of rows at a time, and only the columns that are needed."""

import io
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from acrosense.readers.columns import Row, Schema
from acrosense.readers.compression import check_inflation
from acrosense.readers.source import Source

_BATCH = 512


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    number = 0
    try:
        content = source.seekable()
        stored = content.seek(0, io.SEEK_END)
        file = pq.ParquetFile(content, buffer_size=1 << 20, pre_buffer=False)
        names = tuple(file.schema_arrow.names)
        if not (wanted := schema.pick(names)):
            raise schema.refusal(source.name, names, None)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_inflation(source.name, sum(group.total_byte_size for group in groups), stored)
        for batch in file.iter_batches(_BATCH, columns=list(wanted), use_threads=False):
            for cells in batch.to_pylist():
                number += 1
                yield f"row {number}", cells
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = f"the Parquet file is damaged or cut short ({str(error).strip()})"
        raise source.error(cause, remedy="write or copy it again") from error
