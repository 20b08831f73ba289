"""Batches into one stream or file on this machine, as Parquet or as lines of text."""

from pathlib import Path
from typing import IO

import pyarrow as pa
from xopen import xopen

from acrosense.engines.batches import LINES, coalesce
from acrosense.engines.dataflow import Batches
from acrosense.files import PathLike, writing

_ROW_GROUP_BYTES = 32 << 20


def compression(out: PathLike) -> str | None:
    """The compression that a file's ending asks for."""
    ending = Path(out).suffix.lower().removeprefix(".")
    return ending if ending in ("gz", "bz2", "xz", "zst") else None


def save(batches: Batches, schema: pa.Schema, out: Path, header: bytes = b"") -> None:
    with writing(out) as file:
        if codec := compression(out):
            with xopen(file, "wb", threads=0, format=codec) as compressed:
                write(batches, schema, compressed, header)
        else:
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
