"""The Spark engine: steps run through `mapInArrow`, and Spark shuffles and sorts between them."""

import atexit
import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from functools import partial, reduce
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from pyspark import SparkFiles, StorageLevel, TaskContext
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema

from acrosense.engines.batches import LINES, coalesce, to_batch
from acrosense.engines.dataflow import ADDRESS, Batches, Piece, Remote, Shared, Step, Value, is_uri
from acrosense.engines.hadoop import HadoopPath, unglob
from acrosense.engines.spark_input import Contents, inputs, list_remote
from acrosense.engines.spark_session import Monitor, plain_failures, relayed, spark_session
from acrosense.engines.spark_work import SparkWork
from acrosense.errors import InputError
from acrosense.records import Progress

Run = Callable[[Batches], Batches]

_PACKED = pa.schema({"batch": pa.binary()})
_PARTITION_BYTES = 64 << 20
_HEADER_BYTES = 4096
_SQL = {
    "spark.sql.execution.arrow.useLargeVarTypes": "false",
    "spark.sql.files.maxRecordsPerFile": "0",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.parquet.columnarReaderBatchSize": "1024",
    "spark.sql.sources.parallelPartitionDiscovery.threshold": "5000",
}


class SparkEngine:
    keeps_order = False

    def __init__(self, session: Any, master: str | None, workers: int | None, progress: Progress) -> None:
        self._start, self._progress = partial(spark_session, session, master, workers), progress
        self._copies: dict[str, Path] = {}

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            exits.enter_context(plain_failures())
            # A session of our own on the same cluster, so that the caller's settings stay as they are.
            self.session = exits.enter_context(self._start()).newSession()
            for name, value in _SQL.items():
                self.session.conf.set(name, value)
            self._default_is_local = HadoopPath(self.session, ".").local is not None
            self.monitor = Monitor(self.session, self._progress)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._exits.__exit__(*exception)

    def remote_files(self, path: str) -> list[Remote] | None:
        return None if path == "-" or self._is_here(path) else list_remote(self.session, path)

    def path(self, name: str) -> HadoopPath:
        return HadoopPath(self.session, f"file:{Path(name).absolute()}" if self._is_here(name) else name)

    def local_copy(self, out: str) -> Path:
        path = self.path(out)
        if path.local is None and out not in self._copies:
            copy = self._copies[out] = _lasting_folder() / path.name
            if path.is_folder():
                copy.mkdir()
            elif path.exists():
                copy.write_bytes(path.head(_HEADER_BYTES))
        return path.local or self._copies[out]

    def map(self, pieces: Iterable[Piece], step: Step) -> "SparkRows":
        sources = ((it.frame, partial(_read, it.contents, step)) for it in inputs(self.session, pieces))
        return SparkRows(self, sources, step)

    def work(self, out: str) -> AbstractContextManager[SparkWork]:
        return SparkWork(self.path(out), out, self.local_copy(out), self._keep).held()

    def share(self, value: Value) -> Shared[Value]:
        shared = self.session.sparkContext.broadcast(value)
        self._exits.callback(shared.destroy)
        return shared

    def share_file(self, path: str) -> Shared[Path]:
        source = self.path(path)
        if not source.exists() or source.is_folder():
            raise InputError(path, "no such file", remedy="check the path")
        # A session knows a file by its name for good, so each copy has a new one.
        copy = _lasting_folder() / f"{os.urandom(4).hex()}{''.join(Path(source.name).suffixes)}"
        source.download(copy)
        self.session.sparkContext.addFile(str(copy))
        return _SparkFile(copy.name)

    def meanwhile(self, call: Callable[[], Value]) -> Callable[[], Value]:
        threads = ThreadPoolExecutor(1)
        self._exits.callback(threads.shutdown, wait=False)
        return threads.submit(call).result

    def apply(self, frame: DataFrame, run: Run, schema: pa.Schema) -> DataFrame:
        return frame.mapInArrow(partial(relayed, self.monitor.messages, run), from_arrow_schema(schema))

    def work_out(self, frame: DataFrame, stage: str) -> int:
        """Compute a frame now and hold it on the executors' disks. Gives its number of rows."""
        self._exits.callback(frame.persist(StorageLevel.DISK_ONLY).unpersist)
        with self.monitor.stage(stage):
            return frame.count()

    def _is_here(self, path: str) -> bool:
        return self._default_is_local and not is_uri(path)

    def _keep(self, work: SparkWork, pieces: Iterable[Piece], step: Step) -> "SparkTable":
        schema = pa.schema([*step.schema, ("row", pa.int64()), ("shard", pa.string())])
        for source in inputs(self.session, pieces):
            rows = self.apply(source.frame, partial(_addressed, source.contents, step, schema), schema)
            # With version 2, each task publishes its own files, and so a killed job keeps what it finished.
            options = {"compression": "zstd", "mapreduce.fileoutputcommitter.algorithm.version": "2"}
            with self.monitor.stage(step.name):
                if source.spread:
                    rows.drop("shard").write.options(**options).parquet(str(work.draft))
                    work.draft.replace(work.shards / f"shard={source.spread}")
                else:
                    rows.write.options(**options).parquet(str(work.shards), "append", "shard")
        if work.wanted - work.written():
            remedy = "put the output on a file system that all of the cluster shares"
            raise InputError(work.folder, "the executors' work did not arrive here", remedy=remedy)
        frame = self.session.read.schema(from_arrow_schema(schema)).parquet(unglob(str(work.shards)))
        stale = sql.col("shard").isin(sorted(work.finished - work.wanted))
        partitions = max(
            2 * self.session.sparkContext.defaultParallelism, work.shards.size() // _PARTITION_BYTES
        )
        return SparkTable(self, frame.where(sql.col("row").isNotNull() & ~stale), partitions)


class SparkRows:
    """Frames, each with the function that is still to run over it."""

    def __init__(
        self, engine: SparkEngine, sources: Iterable[tuple[DataFrame, Run]], step: Step, partitions: int = 200
    ) -> None:
        self._engine, self._sources, self.step, self._partitions = engine, sources, step, partitions

    def frame(self) -> DataFrame:
        return reduce(DataFrame.union, (self._engine.apply(*it, self.step.schema) for it in self._sources))

    def shuffle(self, order: Sequence[str], step: Step) -> "SparkRows":
        shuffled = self.frame().repartition(self._partitions, order[0]).sortWithinPartitions(*order)
        return SparkRows(self._engine, [(shuffled, step.run)], step, self._partitions)

    def hold(self) -> "SparkTable":
        frame = self.frame()
        self._engine.work_out(frame, self.step.name)
        return SparkTable(self._engine, frame, self._partitions)

    def stream(self) -> Batches:
        for source, run in self._sources:
            packed = self._engine.apply(source, partial(_packed, run, self.step.schema), _PACKED)
            # Computed first, because the iterator alone would run one partition at a time.
            if self._engine.work_out(packed, self.step.name):
                for (data,) in packed.toLocalIterator():
                    yield pa.ipc.read_record_batch(pa.py_buffer(data), self.step.schema)
            packed.unpersist()

    def save(self, out: str, header: bytes = b"") -> None:
        target = self._engine.path(out)
        if target.is_folder() and not all(
            name.startswith(("part-", "_", ".")) for name in target.matches("*")
        ):
            raise InputError(out, "holds files that Spark did not write", remedy="choose another output path")
        draft = target.sibling(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            draft.make_folder()
            for source, run in self._sources:
                writer = self._engine.apply(source, partial(_headed, header, run), self.step.schema).write
                with self._engine.monitor.stage(self.step.name):
                    writer.save(str(draft), "text" if self.step.schema == LINES else "parquet", "append")
            draft.replace(target)
        finally:
            draft.delete()


class SparkTable:
    def __init__(self, engine: SparkEngine, frame: DataFrame, partitions: int) -> None:
        self._engine, self._frame, self._partitions = engine, frame, partitions

    def scan(self, columns: Sequence[str], step: Step) -> SparkRows:
        return SparkRows(self._engine, [(self._frame.select(*columns), step.run)], step, self._partitions)

    def without(self, rows: Any) -> "SparkTable":
        addresses = rows.frame()
        if not self._engine.work_out(addresses, rows.step.name):
            return self
        return SparkTable(self._engine, self._frame.join(addresses, list(ADDRESS), "anti"), self._partitions)


class _SparkFile(NamedTuple):
    name: str

    @property
    def value(self) -> Path:
        return Path(SparkFiles.get(self.name))


def _lasting_folder() -> Path:
    """For files that the caller or the session still needs after the job."""
    folder = mkdtemp(prefix="acrosense-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _read(contents: Callable[[Batches], Contents], step: Step, batches: Batches) -> Batches:
    return step.run(content for _, content in contents(batches))


def _addressed(
    contents: Callable[[Batches], Contents], step: Step, schema: pa.Schema, batches: Batches
) -> Batches:
    """A piece's rows with their addresses, after an empty row that shows that the piece was done."""
    task = TaskContext.get()
    row = task.partitionId() << 33 if task else 0
    for key, content in contents(batches):
        yield to_batch([[None] * (len(schema) - 1) + [key]], schema)
        for batch in step.run(iter([content])):
            rows = np.arange(row, row := row + len(batch))
            yield pa.record_batch([*batch.columns, rows, pa.repeat(key, len(rows))], schema=schema)


def _packed(run: Run, schema: pa.Schema, batches: Batches) -> Batches:
    """Whole batches as values: Spark would hand the driver their rows one at a time."""
    for batch in coalesce((batch.cast(schema) for batch in run(batches)), 1 << 20):
        yield to_batch([(batch.serialize().to_pybytes(),)], _PACKED)


def _headed(header: bytes, run: Run, batches: Batches) -> Batches:
    if header:
        yield to_batch([(header.removesuffix(b"\n"),)], LINES)
    yield from run(batches)
