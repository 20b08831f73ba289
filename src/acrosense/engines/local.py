"""The local engine: tasks run in a pool of processes, and rows pass between them through files."""

import os
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, NamedTuple, Self, TypeVar

from acrosense.engines import spill
from acrosense.engines.dataflow import Batches, Piece, Remote, Shared, Step, Value, bundle, is_uri
from acrosense.engines.local_work import LocalWork
from acrosense.engines.pool import Pool, usable_cores
from acrosense.engines.saving import save
from acrosense.engines.shards import list_rows, read_shard, write_plain, write_shard
from acrosense.engines.work_folder import clear_errors
from acrosense.errors import InputError
from acrosense.records import Progress

Result = TypeVar("Result")
Task = Callable[[], Batches]

_TASK_BYTES = 1 << 20
_POOL_BYTES = 2 << 20  # Less input than this is done before a pool would have started.


class LocalEngine:
    keeps_order = True

    def __init__(self, workers: int | None, progress: Progress) -> None:
        self.workers, self._progress = workers or 1, progress
        self._automatic = workers is None
        self._pool: Pool | None = None
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        with self._exits:
            self._stop_workers()

    @cached_property
    def scratch(self) -> Path:
        return self.spill_in(None)

    def spill_in(self, folder: Path | None) -> Path:
        self.scratch = Path(self._exits.enter_context(TemporaryDirectory(prefix=".acrosense-", dir=folder)))
        return self.scratch

    def remote_files(self, path: str) -> list[Remote] | None:
        self.local_copy(path)
        return None

    def local_copy(self, out: str) -> Path:
        if is_uri(out):
            raise InputError(out, "only the Spark engine can reach a URI", remedy="add --engine spark")
        return Path(out)

    def map(self, pieces: Iterable[Piece], step: Step) -> "LocalRows":
        bundles, count = self._plan(pieces)
        contents = (partial(iter, [piece.content for piece in some]) for some in bundles)
        return LocalRows(self, (partial(_feed, step, source) for source in contents), count, step)

    @contextmanager
    def work(self, out: str) -> Iterator[LocalWork]:
        with clear_errors(f"{out}.work"), LocalWork.held(out, self._keep) as work:
            self.scratch = work.scratch
            try:
                yield work
            finally:
                self._stop_workers()  # Before the lock is let go: they write in the folder.

    def share(self, value: Value) -> Shared[Value]:
        if self.workers == 1:
            return _Known(value)
        path = self.scratch / os.urandom(8).hex()
        path.write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        return _Pickled(path)

    def share_file(self, path: str) -> Shared[Path]:
        return _Known(self.local_copy(path).absolute())

    def meanwhile(self, call: Callable[[], Value]) -> Callable[[], Value]:
        if self._pool:
            return self._pool.submit(call).result
        result = call()
        return lambda: result

    def run(self, stage: str, calls: Iterable[Callable[[], Result]], count: int | None) -> Iterator[Result]:
        """The results of the calls, in order."""
        if self.workers > 1 and self._pool is None:
            self._pool = Pool(self.workers)
        self._progress(stage, 0, count)
        done = 0
        for done, result in enumerate(self._pool.map(calls) if self._pool else (c() for c in calls), 1):
            yield result
            self._progress(stage, done, count)
        if count is None:
            self._progress(stage, done, done)

    def _plan(self, pieces: Iterable[Piece], besides: int = 0) -> tuple[Iterable[list[Piece]], int | None]:
        """Bundle the pieces, count the bundles if that is cheap, and choose whether to use a pool."""
        first, weight, rest = [], besides, iter(pieces)
        for piece in rest:
            first.append(piece)
            weight += piece.size
            if piece.held and weight > _POOL_BYTES:
                break
        if self._automatic and weight > _POOL_BYTES:
            self.workers = usable_cores()
        if first and first[-1].held and weight > _POOL_BYTES:
            return bundle(chain(first, rest), _TASK_BYTES), None
        bundles = list(bundle(first, _TASK_BYTES))
        return bundles, len(bundles)

    def _keep(self, work: LocalWork, pieces: Iterable[Piece], step: Step) -> "LocalTable":
        # An update has little to read, and still the whole corpus to reduce.
        bundles, count = self._plan(work.unfinished(pieces), besides=work.size() // 2)
        writes = (partial(write_shard, work.shards, some, step) for some in bundles)
        written = list(self.run(step.name, writes, count))
        return LocalTable(self, dict.fromkeys([*work.reusable(), *written], ()))

    def _stop_workers(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None


class LocalRows:
    def __init__(self, engine: LocalEngine, tasks: Iterable[Task], count: int | None, step: Step) -> None:
        self._engine, self._tasks, self._count, self._step = engine, tasks, count, step

    def shuffle(self, order: Sequence[str], step: Step) -> "LocalRows":
        engine, files, weights = self._engine, [], Counter[Any]()
        for some, their_weights in self._run(partial(spill.scatter, key=order[0], folder=engine.scratch)):
            files += some
            weights.update(their_weights)
        ranges = spill.partitions(weights, len(files), engine.workers) if files else []
        sources = [partial(spill.gather, files, keys, order, engine.scratch) for keys in ranges]
        return LocalRows(engine, [partial(_feed, step, source) for source in sources], len(sources), step)

    def hold(self) -> "LocalTable":
        files = self._run(partial(write_plain, folder=self._engine.scratch, schema=self._step.schema))
        return LocalTable(self._engine, dict.fromkeys(files, ()))

    def stream(self) -> Batches:
        if self._engine.workers == 1:
            for batches in self._engine.run(self._step.name, self._tasks, self._count):
                yield from batches
        else:
            for file in self._run(partial(spill.write_batches, folder=self._engine.scratch)):
                yield from spill.drain(file) if file else ()

    def save(self, out: str, header: bytes = b"") -> None:
        target = self._engine.local_copy(out)
        folder = target.resolve().parent
        if os.access(folder, os.W_OK) and folder.is_dir() and (target.is_file() or not target.exists()):
            self._engine.spill_in(folder)  # The disk with room for the rows; /tmp may be memory.
        with clear_errors(out):
            save(self.stream(), self._step.schema, target, header)

    def _run(self, sink: Callable[[Batches], Result]) -> Iterator[Result]:
        calls = (partial(_pour, task, sink) for task in self._tasks)
        return self._engine.run(self._step.name, calls, self._count)


class LocalTable:
    """Shard files, each with the files that list its rows to leave out."""

    def __init__(self, engine: LocalEngine, shards: dict[Path, tuple[Path, ...]]) -> None:
        self._engine, self._shards = engine, shards

    def scan(self, columns: Sequence[str], step: Step) -> LocalRows:
        sources = [partial(read_shard, shard, columns, omitted) for shard, omitted in self._shards.items()]
        tasks = [partial(_feed, step, source) for source in sources]
        return LocalRows(self._engine, tasks, len(tasks), step)

    def without(self, rows: Any) -> "LocalTable":
        lists = list_rows(rows.stream(), self._engine.scratch)
        shards = {
            shard: (*omitted, lists[shard.name]) if shard.name in lists else omitted
            for shard, omitted in self._shards.items()
        }
        return LocalTable(self._engine, shards)


class _Known(NamedTuple, Generic[Value]):
    value: Value


class _Pickled(Generic[Value]):
    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def value(self) -> Value:
        loaded: Value = _load(self._path)
        return loaded


@lru_cache(4)
def _load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def _feed(step: Step, source: Callable[[], Iterator[Any]]) -> Batches:
    return step.run(source())


def _pour(task: Task, sink: Callable[[Batches], Result]) -> Result:
    return sink(task())
