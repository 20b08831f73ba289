"""Pieces of a corpus as DataFrames, so that executors and not the driver read the data."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote

from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

from acrosense.engines.batches import to_tuples
from acrosense.engines.dataflow import Batches, Fetched, Piece, Remote, bundle
from acrosense.engines.hadoop import unglob
from acrosense.errors import InputError

WHOLE_BYTES = 128 << 20  # A larger file of JSON Lines is read by line, and if it can be, by many tasks.
_LARGEST = 2**31 - 1  # Spark's limit on one value.
_TASK_BYTES = 1 << 20
_WAVE_BYTES = 64 << 20  # How much of a stream of documents the driver holds at a time.
_JSON_LINES = re.compile(r"\.(jsonl|ndjson)(\.gz|\.bz2)?$")

Contents = Iterator[tuple[str, Any]]


class Input(NamedTuple):
    """`contents` turns a partition of `frame` into pieces' keys and contents.

    `spread` is the key of the one piece that spans all its partitions, if that is what the frame is.
    """

    frame: DataFrame
    contents: Callable[[Batches], Contents]
    spread: str | None = None


def list_remote(session: SparkSession, path: str) -> list[Remote]:
    """The files that a file, folder or glob names, but for those that Spark takes as hidden."""
    try:
        files = session.read.format("binaryFile").option("recursiveFileLookup", True).load(path)
    except AnalysisException as error:
        raise InputError(path, "no such file or folder", remedy="check the path") from error
    return [
        Remote(unquote(uri), size, modified)
        for uri, size, modified in files.select(
            "path", "length", sql.unix_millis("modificationTime")
        ).collect()
    ]


def inputs(session: SparkSession, pieces: Iterable[Piece]) -> Iterator[Input]:
    whole: dict[str, str] = {}
    wave: list[Piece] = []
    held = 0
    for piece in pieces:
        content = piece.content
        if isinstance(content, DataFrame):
            yield Input(content, partial(_frame_contents, piece.key), piece.key)
        elif not isinstance(content, Remote):
            wave.append(piece)
            held += piece.size * piece.held
            if held >= _WAVE_BYTES:
                yield _carried(session, wave)
                wave, held = [], 0
        elif content.size > WHOLE_BYTES and _JSON_LINES.search(content.uri):
            lines = session.sparkContext.textFile(unglob(content.uri)).zipWithIndex()
            frame = session.createDataFrame(lines, "line string, number long")
            yield Input(frame, partial(_line_contents, piece.key, content.uri), piece.key)
        elif content.size > _LARGEST:
            remedy = "cut it into smaller files, or store it as plain JSON Lines"
            raise InputError(content.uri, "is over the 2 GB that Spark can read as one file", remedy=remedy)
        else:
            whole[content.uri] = piece.key
    if wave:
        yield _carried(session, wave)
    if whole:
        files = session.read.format("binaryFile").load(list(map(unglob, whole)))
        yield Input(files.select("path", "content"), partial(_file_contents, whole))


def _carried(session: SparkSession, pieces: list[Piece]) -> Input:
    """Pieces that travel with the tasks, a bundle to a partition."""
    bundles = [pickle.dumps(some) for some in bundle(pieces, _TASK_BYTES)]
    return Input(session.range(0, len(bundles), 1, len(bundles)), partial(_carried_contents, bundles))


def _carried_contents(bundles: list[bytes], numbers: Batches) -> Contents:
    return ((it.key, it.content) for (number,) in to_tuples(numbers) for it in pickle.loads(bundles[number]))


def _frame_contents(key: str, batches: Batches) -> Contents:
    return ((key, batch) for batch in batches)


def _line_contents(key: str, uri: str, batches: Batches) -> Contents:
    for batch in filter(len, batches):
        yield key, Fetched(uri, "\n".join(batch["line"].to_pylist()).encode(), batch["number"][0].as_py() + 1)


def _file_contents(keys: dict[str, str], batches: Batches) -> Contents:
    for batch in batches:
        for path, data in zip(batch["path"], batch["content"], strict=True):
            uri = unquote(path.as_py())
            yield keys[uri], Fetched(uri, data.as_py())
