"""Batches into one stream or file on this machine, as Parquet or as lines of text."""

from contextlib import nullcontext
from pathlib import Path
from typing import IO

import pyarrow as pa

from acrosense.engines.batches import LINES, coalesce
from acrosense.engines.dataflow import Batches
from acrosense.errors import InputError
from acrosense.files import replacing

_ROW_GROUP_BYTES = 32 << 20


def save(batches: Batches, schema: pa.Schema, out: Path, header: bytes = b"") -> None:
    if out.is_dir():
        raise InputError(out, "is a folder", remedy="name a file to write")
    is_device = out.exists() and not out.is_file()  # Such as /dev/null, which must not be renamed over.
    with nullcontext(out) if is_device else replacing(out) as draft, draft.open("wb") as file:
        write(batches, schema, file, header)


def write(batches: Batches, schema: pa.Schema, file: IO[bytes], header: bytes = b"") -> None:
    if schema == LINES:
        file.write(header)
        for batch in batches:
            for lines in batch["lines"]:
                file.write(lines.as_buffer())
                file.write(b"\n")
    else:
        from pyarrow.parquet import ParquetWriter

        with ParquetWriter(file, schema) as writer:
            for batch in coalesce(batches, _ROW_GROUP_BYTES):
                writer.write_batch(batch)
    file.flush()
