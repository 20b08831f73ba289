"""From what a caller gives as a source to the files or documents of a corpus."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import Any

from acrosense import readers
from acrosense.engines import Engine
from acrosense.engines.dataflow import Remote
from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.mining.contents import Reading
from acrosense.mining.corpus import Corpus
from acrosense.records import Document

log = logging.getLogger(__name__)

Source = PathLike | Iterable[PathLike] | Iterable[Document] | Any  # Or a Spark DataFrame.


def engine_for(source: Any, engine: Any) -> Any:
    """A DataFrame is worked on by its own session."""
    return source.sparkSession if _is_frame(source) else engine


def open_corpus(source: Source, engine: Engine, reading: Reading, out: PathLike | None) -> Corpus:
    """List the files, so that a missing one is reported before any work. `out` is never among them."""
    if _is_frame(source):
        return Corpus(engine, reading, frame=source)
    items: Iterator[Any] = iter([source] if isinstance(source, str | os.PathLike | Document) else source)
    first = list(islice(items, 1))
    if not first or not isinstance(first[0], str | os.PathLike):
        return Corpus(engine, reading, stream=chain(first, items))
    local, remote = [], set[Remote]()
    for path in map(os.fspath, chain(first, items)):
        if (found := engine.remote_files(path)) is None:
            local.append(path)
        else:
            remote.update(_readable(path, found))
    files = readers.list_files(local)
    if out is not None and Path(out).exists():
        files = _without_output(files, Path(out), reading)
    return Corpus(engine, reading, files, sorted(remote))


def _is_frame(source: Source) -> bool:
    return type(source).__module__.startswith("pyspark.")


def _readable(path: str, found: list[Remote]) -> list[Remote]:
    """Choose by name alone, as only the executors open these files."""
    name = PurePosixPath(path).name
    if len(found) == 1 and PurePosixPath(found[0].uri).name == name:
        return found
    found = [file for file in found if ".work/" not in file.uri.rpartition(f"/{name}/")[2]]
    files = [
        file for file in found if readers.has_known_extension(file.uri) or not PurePosixPath(file.uri).suffix
    ]
    if not files:
        raise InputError(path, "holds no file in a format that acrosense reads")
    if others := sorted(file.uri for file in {*found} - {*files} if not file.uri.endswith(".db")):
        log.warning("Passed over %d of other kinds, such as %s", len(others), others[0])
    return files


def _without_output(files: list[Path], out: Path, reading: Reading) -> list[Path]:
    """An earlier run's output may lie among the inputs. One that holds documents is no such thing."""
    own = out.resolve()
    outputs = {file for file in files if file.resolve().is_relative_to(own)}
    for file in sorted(outputs)[:1]:
        holds_documents = False
        with suppress(InputError):
            holds_documents = any(document.text for document in readers.read(file, reading.text_column))
        if holds_documents:
            raise InputError(out, "is both an input and the output", remedy="choose another output path")
    return [file for file in files if file not in outputs]
