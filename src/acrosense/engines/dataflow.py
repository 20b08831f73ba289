"""What a job may ask of an engine. Rows travel as Arrow batches, and no step sees all of them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

if TYPE_CHECKING:
    import pyarrow as pa

Batches = Iterator["pa.RecordBatch"]
Value = TypeVar("Value")
Value_co = TypeVar("Value_co", covariant=True)

ADDRESS = ("shard", "row")  # The columns, a string and an integer, by which an engine knows a kept row.


class Step(NamedTuple):
    """A pure, picklable function from an iterator to batches of `schema`. `name` labels its progress."""

    name: str
    run: Callable[[Iterator[Any]], Batches]
    schema: "pa.Schema"


class Piece(NamedTuple):
    """A share of the input. `key` is safe as a file name, and changes whenever the result would.

    `size` is its rough weight in bytes. `held` says that the data is in `content`, and not in a file.
    """

    key: str
    size: int
    content: Any
    held: bool = False


class Remote(NamedTuple):
    """The content of a piece that the engine fetches. A step meets it as `Fetched`."""

    uri: str
    size: int
    modified: int


class Fetched(NamedTuple):
    """A whole file, or a run of its lines that starts at `first_line`."""

    uri: str
    data: bytes
    first_line: int = 1


class Shared(Protocol[Value_co]):
    """A value that each worker loads once, however many tasks use it."""

    @property
    def value(self) -> Value_co: ...


class Rows(Protocol):
    """The output of a step, worked out when it is used."""

    def shuffle(self, order: Sequence[str], step: Step) -> "Rows":
        """Run `step` on partitions that are sorted by the `order` columns, which hold no nulls.

        Rows that agree in the first of them, a string or bytes, reach the same partition.
        """

    def hold(self) -> "Table":
        """Work the rows out now, and hold them on disk until the job ends."""

    def stream(self) -> Batches:
        """Bring the rows to the caller, a few at a time."""

    def save(self, out: str, header: bytes = b"") -> None:
        """Write the rows as Parquet or, if they have only the column `lines`, as text under `header`."""


class Table(Protocol):
    """Rows that are kept on disk."""

    def scan(self, columns: Sequence[str], step: Step) -> Rows:
        """Run `step` over some columns, which may include those of ADDRESS."""

    def without(self, rows: Rows) -> "Table":
        """All but the rows whose ADDRESS is given."""


class Work(Protocol):
    """The folder beside an output in which finished pieces wait for the next run."""

    @property
    def folder(self) -> str: ...

    @property
    def finished(self) -> Set[str]:
        """The keys of the pieces that earlier runs finished."""

    def keep(self, pieces: Iterable[Piece], step: Step) -> Table:
        """The rows of all pieces. `step` gets the contents of the unfinished ones only."""

    def finish(self) -> int:
        """Publish the output, delete what this run had no use for, and give the size of the rest."""


class Engine(Protocol):
    keeps_order: bool  # Whether a shuffle's partitions come in order of key, and stay so in later steps.

    def __enter__(self) -> Self: ...

    def __exit__(self, *exception: Any) -> None: ...

    def remote_files(self, path: str) -> list[Remote] | None:
        """The files under a path that only the engine can read, or None if it is this machine's."""

    def local_copy(self, out: str) -> Path:
        """Where on this machine to write `out`, for `Work.finish` to publish. It starts as `out` does."""

    def map(self, pieces: Iterable[Piece], step: Step) -> Rows:
        """Run `step` over the contents of the pieces."""

    def work(self, out: str) -> AbstractContextManager[Work]:
        """Hold OUT.work/ against other runs."""

    def share(self, value: Value) -> Shared[Value]: ...

    def share_file(self, path: str) -> Shared[Path]:
        """A file as each worker can open it."""

    def meanwhile(self, call: Callable[[], Value]) -> Callable[[], Value]:
        """Start a call that later steps need not wait for. Gives the function that waits for its result."""


def is_uri(path: str) -> bool:
    return re.match(r"[A-Za-z][\w+.-]+:/", path) is not None


def bundle(pieces: Iterable[Piece], size: int, most: int = 1000) -> Iterator[list[Piece]]:
    """Gather small pieces in order, so that each does not cost a task and a file of its own."""
    gathered: list[Piece] = []
    weight = 0
    for piece in pieces:
        gathered.append(piece)
        weight += piece.size
        if weight >= size or len(gathered) >= most:
            yield gathered
            gathered, weight = [], 0
    if gathered:
        yield gathered
