"""The documents of files, folders, globs and streams."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from acrosense.errors import InputError
from acrosense.readers import formats
from acrosense.readers.paths import Paths, files_in_order
from acrosense.readers.source import OnBad, Source, opened
from acrosense.records import Document, Progress

_log = logging.getLogger(__name__)


def read(
    path: Paths, text_column: str | None = None, skip_bad: bool = False, progress: Progress | None = None
) -> Iterator[Document]:
    """The documents of a file, a folder, a glob, or several of these. "-" is standard input.

    `text_column` names the column of a table, or the key of a JSON record, that holds the text.
    A bad file raises InputError. With `skip_bad` it is logged instead, and reading goes on with the
    next record where the format allows, or else with the next file.
    """
    return _read_files(files_in_order(path), text_column, _log_skipped if skip_bad else None, progress)


def read_stream(
    file: IO[bytes],
    name: str,
    text_column: str | None = None,
    on_bad: OnBad | None = None,
    first_line: int = 1,
) -> Iterator[Document]:
    """The documents of an open file, with PubMed's deletions among them.

    `on_bad` takes the error of each bad record that can be stepped over. Other faults still raise.
    `first_line` is the number of the first line, where `file` is a later run of a file's lines.
    """
    source = Source(file, name, text_column, on_bad)
    source.first_line = first_line
    yield from formats.documents(source)


def _read_files(
    files: list[Path], text_column: str | None, on_bad: OnBad | None, progress: Progress | None
) -> Iterator[Document]:
    sizes = [file.stat().st_size if progress and file.is_file() else 0 for file in files]
    done, total = 0, sum(sizes) or None
    for file, size in zip(files, sizes, strict=True):
        on_read = partial(_advance, progress, done, total) if progress else None
        try:
            with opened(file, text_column, on_bad, on_read) as source:
                document = None
                for document in formats.documents(source):
                    if document.revision is None or not document.revision.deleted:
                        yield document
                if document is None:
                    _log.warning("%s holds no documents", source.name)
        except InputError as error:
            if on_bad is None:
                raise
            on_bad(error)
        done += size


def _advance(progress: Progress, before: int, total: int | None, count: int) -> None:
    progress("Reading", before + count, total)


def _log_skipped(error: InputError) -> None:
    _log.warning("Skipped %s", error)
