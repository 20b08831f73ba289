"""Jobs with no reduce step: rows from each document, streamed to a file in bounded memory."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from acrosense.engines import make_engine
from acrosense.engines.batches import LINES
from acrosense.engines.dataflow import Batches, Shared, Step
from acrosense.engines.saving import compression, write
from acrosense.errors import AcrosenseError, InputError
from acrosense.files import PathLike
from acrosense.inventory import is_inventory
from acrosense.mining.contents import Content, Reading
from acrosense.mining.listing import Source, engine_for, open_corpus
from acrosense.readers.source import format_suffix
from acrosense.records import Progress
from acrosense.rows import write_csv, write_jsonl

FORMATS = ("parquet", "jsonl", "csv", "tsv")

RowStep = Callable[..., Batches]  # It takes an iterable of Documents.
LineFormat = Callable[[pa.RecordBatch], bytes]

_ENDINGS = {**{name: name for name in FORMATS}, "pq": "parquet"}
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_ROWS_A_BLOCK = 8192


def write_rows(
    source: Source,
    step: RowStep,
    schema: pa.Schema,
    out: PathLike | None,
    output_format: str | LineFormat | None,
    engine: Any = "local",
    *,
    files: Mapping[str, PathLike] | None = None,
    master: str | None = None,
    workers: int | None = None,
    text_column: str | None = None,
    skip_bad: bool = False,
    progress: Progress | None = None,
) -> None:
    """Run `step` over a corpus and write its rows, of `schema`, to `out` or else to standard output.

    `output_format` is one of FORMATS, a function that gives a batch's lines, or None to go by the ending of
    `out`. Both functions must be importable by the workers. `step` gets each of `files` as a keyword, with
    a path that it can open. The local engine writes one file, in the order of the input files' paths, and
    compresses it if the ending says so. Spark writes a folder of parts.
    """
    if out is not None and Path(out).is_file() and is_inventory(out):
        raise InputError(out, "is an inventory", remedy="choose another output path")
    for name, path in (files or {}).items():
        if out is not None and Path(path).resolve() == Path(out).resolve():
            raise InputError(out, f"is both the {name} and the output", remedy="choose another output path")
    lines, header = _line_format(output_format or format_of(out), schema)
    if out is not None and compression(out) and (lines is None or engine_for(source, engine) != "local"):
        raise InputError(
            out, "only the local engine's text output can be compressed", remedy="drop the ending"
        )
    with make_engine(engine_for(source, engine), master, workers, progress) as scheduler:
        corpus = open_corpus(source, scheduler, Reading(text_column, skip_bad), out)
        shared = {name: scheduler.share_file(os.fspath(path)) for name, path in (files or {}).items()}
        work = Step(
            "Reading", partial(_rows, step, shared, corpus.reading, lines), LINES if lines else schema
        )
        rows = scheduler.map(corpus.pieces(), work)
        if out is None or out == "-":
            write(rows.stream(), work.schema, sys.stdout.buffer, header)
        else:
            rows.save(os.fspath(out), header)


def format_of(out: PathLike | None, others: Mapping[str, str] | None = None) -> str:
    """The format that the ending of `out` names, or else JSON Lines. `others` holds a job's own endings."""
    ending = format_suffix(os.fspath(out or "")).removeprefix(".")
    return {**_ENDINGS, **(others or {})}.get(ending, "jsonl")


def _rows(
    step: RowStep,
    files: Mapping[str, Shared[Path]],
    reading: Reading,
    lines: LineFormat | None,
    contents: Iterator[Content],
) -> Batches:
    documents = (document for content in contents for document in reading.documents(content))
    present = (one for one in documents if one.revision is None or not one.revision.deleted)
    for batch in step(present, **{name: file.value for name, file in files.items()}):
        if lines is None:
            yield batch
        else:
            for start in range(0, len(batch), _ROWS_A_BLOCK):
                if text := lines(batch.slice(start, _ROWS_A_BLOCK)):
                    yield pa.record_batch([[text.removesuffix(b"\n")]], schema=LINES)


def _line_format(output_format: str | LineFormat, schema: pa.Schema) -> tuple[LineFormat | None, bytes]:
    """What turns a batch into lines, unless the format is Parquet, and what goes above them."""
    if callable(output_format):
        return output_format, b""
    if output_format not in FORMATS:
        raise AcrosenseError(f"rows cannot be written as {output_format!r}; use one of {', '.join(FORMATS)}")
    if delimiter := _DELIMITERS.get(output_format):
        return partial(_csv_rows, delimiter), _csv([], schema, delimiter)
    return (_jsonl if output_format == "jsonl" else None), b""


def _jsonl(batch: pa.RecordBatch) -> bytes:
    text = io.BytesIO()
    write_jsonl(batch.to_pylist(), text)
    return text.getvalue()


def _csv_rows(delimiter: str, batch: pa.RecordBatch) -> bytes:
    return _csv(batch.to_pylist(), batch.schema, delimiter).partition(b"\n")[2]


def _csv(rows: list[dict[str, Any]], schema: pa.Schema, delimiter: str) -> bytes:
    text = io.BytesIO()
    write_csv(rows, schema.names, text, delimiter)
    return text.getvalue()
