"""What a piece of a corpus can hold, and how a worker turns each kind into documents."""

import io
import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeAlias

import msgspec
import pyarrow as pa

from acrosense import readers
from acrosense.engines.dataflow import Fetched
from acrosense.errors import InputError
from acrosense.records import Document

log = logging.getLogger(__name__)

_FRAME = "DataFrame.jsonl"
_DOCUMENTS = msgspec.msgpack.Decoder(list[Document])


class FilePart(NamedTuple):
    """A part of a file, the `number`th. A relative path starts from `folder`."""

    part: readers.Part
    number: int
    folder: str

    @property
    def prefix(self) -> str:
        """What makes the path good in this process: Spark's executors start in folders of their own."""
        return "" if os.getcwd() == self.folder else os.path.join(self.folder, "")  # noqa: PTH109, PTH118


class Chunk(NamedTuple):
    """The `number`th run of a stream of documents, packed."""

    data: bytes
    number: int
    path: str = ""


Content: TypeAlias = FilePart | Chunk | Fetched | pa.RecordBatch


class Reading(NamedTuple):
    """The options that decide how files become documents."""

    text_column: str | None = None
    skip_bad: bool = False

    def documents(self, content: Content) -> Iterator[Document]:
        """The content's documents, with PubMed's deletions among them."""
        if isinstance(content, Chunk):
            return iter(_DOCUMENTS.decode(content.data))
        return self.tolerate(self._read(content))

    def tolerate(self, documents: Iterable[Document]) -> Iterator[Document]:
        try:
            yield from documents
        except InputError as error:
            self.reject(error)

    def reject(self, error: InputError) -> None:
        if not self.skip_bad:
            raise error
        log.warning("Skipped %s", error)

    def _read(self, content: FilePart | Fetched | pa.RecordBatch) -> Iterator[Document]:
        if isinstance(content, FilePart):
            prefix = content.prefix
            part = msgspec.structs.replace(content.part, path=str(Path(prefix, content.part.path)))
            documents = readers.read_part(part, self.text_column, self.reject)
            yield from (_without_prefix(one, prefix) for one in documents) if prefix else documents
        elif isinstance(content, Fetched):
            file = io.BytesIO(content.data)
            yield from readers.read_stream(
                file, content.uri, self.text_column, self.reject, content.first_line
            )
        else:
            # As JSON Lines, a frame's columns are recognised as any table's are. Its rows have no numbers.
            file = io.BytesIO(msgspec.json.Encoder().encode_lines(content.to_pylist()))
            for one in readers.read_stream(file, _FRAME, self.text_column, self.reject):
                yield msgspec.structs.replace(one, id=None) if str(one.id).startswith(_FRAME) else one


def origin(content: Any) -> tuple[str, int]:
    """What puts contents in the order of PubMed's updates: file name, folder, then place in the file."""
    if isinstance(content, FilePart):
        path, number = str(Path(content.folder, content.part.path)), content.number
    elif isinstance(content, Chunk):
        path, number = content.path, content.number
    else:
        path, number = getattr(content, "uri", ""), 0
    return os.fsencode(f"{PurePath(path).name}\0{path}").decode(errors="replace"), number


def _without_prefix(document: Document, prefix: str) -> Document:
    return msgspec.structs.replace(document, id=document.id and document.id.removeprefix(prefix))
