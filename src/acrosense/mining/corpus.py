"""A corpus as the pieces that an engine schedules, each keyed by its input."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pyarrow as pa

from acrosense import readers
from acrosense.engines import Engine
from acrosense.engines.batches import to_batches, to_tuples
from acrosense.engines.dataflow import Batches, Piece, Remote, Step
from acrosense.errors import AcrosenseError
from acrosense.files import is_stream
from acrosense.mining.contents import Chunk, FilePart, Reading
from acrosense.records import Document

PART_BYTES = 8 << 20
_PARTS = 256  # A file is not cut finer than this share of its corpus: cutting costs a pass over it.
_CHUNK_CHARACTERS = 4 << 20
_CUTS = pa.schema({"path": pa.binary(), **dict.fromkeys(readers.Part.__struct_fields__[1:], pa.int64())})


class Corpus(NamedTuple):
    """Files on this machine, files that only the engine can reach, and documents that come as a stream."""

    engine: Engine
    reading: Reading
    files: Sequence[Path] = ()
    remote: Sequence[Remote] = ()
    stream: Iterable[Document] = ()
    frame: Any = None

    def pieces(
        self, salt: bytes = b"", finished: Set[str] = frozenset(), named: bool = False
    ) -> Iterator[Piece]:
        """Pieces keyed by `salt` and their input. A finished one may come without content.

        `named` says that results hold documents' ids, and so depend on how a file's path was spelt.
        """
        if self.frame is not None:
            yield Piece(os.urandom(16).hex(), 0, self.frame)
        earlier = defaultdict(list)
        for key in finished:
            earlier[key.partition("-")[0]].append(key)
        salt += repr(self.reading.text_column).encode()

        def file_key(*identity: object) -> str:
            # What was read whole serves a run that may skip, but not the other way round.
            strict, lenient = (_digest(salt, repr((identity, skips)).encode()) for skips in (False, True))
            return lenient if self.reading.skip_bad and strict not in earlier else strict

        for remote in self.remote:
            yield Piece(file_key(*remote), remote.size, remote)
        stats = {path: path.stat() for path in self.files if _is_stored(path)}
        keys = {
            path: file_key(
                path.resolve(), path if named else path.name, it.st_size, it.st_mtime_ns, it.st_ctime_ns
            )
            for path, it in stats.items()
        }
        yield from self._file_pieces({path: it.st_size for path, it in stats.items()}, keys, earlier)
        for path in self.files:
            if path not in stats:
                yield from _chunks(self.reading.tolerate(self._read_pipe(path)), salt, str(path))
        yield from _chunks(self.stream, salt)

    def _file_pieces(
        self, sizes: dict[Path, int], keys: dict[Path, str], earlier: dict[str, list[str]]
    ) -> Iterator[Piece]:
        """A part's key is FILE-CUT-COUNT-NUMBER, so that a later run can tell a finished file unopened."""
        here, usual, cuts = str(Path.cwd()), max(PART_BYTES, sum(sizes.values()) // _PARTS), {}
        for path, key in keys.items():
            done = earlier.get(key)
            cut, number_of_parts = map(int, done[0].split("-")[1:3]) if done else (usual, 0)
            if done and len(done) == number_of_parts:
                yield from (Piece(part_key, 0, None) for part_key in done)
            else:
                cuts[path] = cut
        split = self._split({path: cut for path, cut in cuts.items() if sizes[path] > cut}, sizes, here)
        for path, cut in cuts.items():
            parts_of_file = split.get(path) or [readers.Part(str(path), sizes[path])]
            for number, part in enumerate(parts_of_file):
                key = f"{keys[path]}-{cut}-{len(parts_of_file)}-{number}"
                yield Piece(key, part.size, FilePart(part, number, here))

    def _split(
        self, cuts: dict[Path, int], sizes: dict[Path, int], here: str
    ) -> dict[Path, list[readers.Part]]:
        """Cutting a file means reading it, so the workers do that too."""
        if not cuts:
            return {}
        files = [
            Piece("", sizes[path], FilePart(readers.Part(str(path), cuts[path]), 0, here)) for path in cuts
        ]
        rows = self.engine.map(files, Step("Cutting files", _cut, _CUTS)).stream()
        parts = defaultdict(list)
        for path, *bounds in to_tuples(rows):
            parts[Path(os.fsdecode(path))].append(readers.Part(os.fsdecode(path), *bounds))
        return parts

    def _read_pipe(self, path: Path) -> Iterator[Document]:
        text_column, reject = self.reading.text_column, self.reading.reject
        if str(path) == "-":
            return readers.read_stream(sys.stdin.buffer, "stdin", text_column, reject)
        return readers.read_part(readers.Part(str(path), 0), text_column, reject)


def _is_stored(path: Path) -> bool:
    """Whether a worker that opens the path gets the same file. Its /dev/stdin is its own."""
    return str(path) != "-" and path.is_file() and not is_stream(path)


def _cut(files: Iterator[FilePart]) -> Batches:
    """The parts of each file, whose `size` is the size to cut at."""
    for file in files:
        parts = readers.split(Path(file.prefix, file.part.path), file.part.size)
        path = os.fsencode(file.part.path)
        yield from to_batches(((path, *msgspec.structs.astuple(part)[1:]) for part in parts), _CUTS)


def _chunks(documents: Iterable[Document], salt: bytes, path: str = "") -> Iterator[Piece]:
    """Runs of a stream, keyed by their content: a stream that comes again is not worked on again."""
    documents = map(_tidy, documents)
    for number in count():
        run, size = [], 0
        for document in documents:
            run.append(document)
            size += len(document.text) + 100
            if size >= _CHUNK_CHARACTERS:
                break
        if not run:
            return
        chunk = Chunk(msgspec.msgpack.encode(run), number, path)
        yield Piece(_digest(salt, repr((number, path)).encode(), chunk.data), size, chunk, held=True)


def _tidy(document: Any) -> Document:
    """A caller's Document may hold what a DataFrame or Python's own JSON gave it."""
    if not isinstance(document, Document):
        raise AcrosenseError(f"a corpus is paths or Documents, not {type(document).__name__} objects")
    text, year = document.text, document.year
    try:
        return msgspec.structs.replace(
            document,
            text=_encodable(text),
            id=None if document.id is None else _encodable(str(document.id)),
            year=int(year) if year and year == year else None,  # NaN is not itself.
            url=_encodable(document.url) if isinstance(document.url, str) else None,
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise AcrosenseError(
            f"document {document.id}: its text must be a string and its year a number"
        ) from error


def _encodable(text: str) -> str:
    """A plain string, not NumPy's, without any half of a surrogate pair. Other types raise TypeError."""
    return text if type(text) is str and text.isascii() else str.encode(text, errors="replace").decode()


def _digest(*parts: bytes) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:32]
