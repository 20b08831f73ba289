"""The local shuffle: rows are spilled to files by the hash of their key, and read back sorted."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from acrosense.engines.batches import coalesce
from acrosense.engines.dataflow import Batches

BUCKETS = 4096
SORT_BYTES = 48 << 20  # What a process sorts in memory. A larger partition is merged from sorted runs.
MERGE_BYTES = 256 << 10


def write_batches(batches: Iterable[pa.RecordBatch], folder: Path) -> Path | None:
    """Write a new file in `folder`, unless there are no batches."""
    batches = iter(batches)
    if (first := next(batches, None)) is None:
        return None
    path = folder / os.urandom(8).hex()
    with pa.OSFile(str(path), "wb") as file, pa.ipc.new_stream(file, first.schema) as writer:
        writer.write_batch(first)
        for batch in batches:
            writer.write_batch(batch)
    return path


def drain(path: Path) -> Batches:
    """Read a file of `write_batches`, and then delete it."""
    with pa.OSFile(str(path)) as file:
        yield from pa.ipc.open_stream(file)
    path.unlink()


def no_sizes() -> NDArray[np.float64]:
    return np.zeros(BUCKETS)


def scatter(batches: Batches, key: str, folder: Path) -> tuple[list[Path], NDArray[np.float64]]:
    """Spill rows in order of bucket. Gives the files, and about how many bytes each bucket has in them."""
    files, sizes = [], no_sizes()
    for batch in coalesce(batches, SORT_BYTES):
        keys = batch[key].cast(pa.binary()).to_pylist()
        buckets = np.fromiter(map(crc32, keys), np.int64, len(keys)) % BUCKETS
        order = buckets.argsort()
        sizes += np.bincount(buckets, minlength=BUCKETS) * (batch.nbytes / len(batch))
        numbered = batch.take(order).append_column("bucket", pa.array(buckets[order].astype(np.int16)))
        files.append(write_batches([numbered], folder))
    return [file for file in files if file], sizes


def partitions(sizes: NDArray[np.float64], least: int) -> list[range]:
    """Runs of buckets of about equal weight: `least` of them, or more if they would not sort in memory."""
    total = sizes.cumsum()
    count = max(least, int(total[-1] * 1.25 / SORT_BYTES) + 1)
    ends = sorted({*map(int, total.searchsorted(total[-1] * np.arange(1, count) / count)), 0, BUCKETS})
    return list(map(range, ends, ends[1:]))


def gather(files: Sequence[Path], buckets: range, order: Sequence[str], folder: Path) -> Batches:
    """The rows of some buckets, sorted."""
    keys = [(column, "ascending") for column in order]
    runs: list[Path | None] = []
    unread = list(files)
    for batch in coalesce((_read_buckets(unread.pop(), buckets) for _ in files), SORT_BYTES):
        if not runs and not unread:
            yield batch.sort_by(keys)
            return
        rows = max(1, len(batch) * MERGE_BYTES // batch.nbytes)
        runs.append(write_batches(pa.table(batch.sort_by(keys)).to_batches(rows), folder))
    yield from _merge([drain(run) for run in runs if run], order)


def _read_buckets(path: Path, buckets: range) -> pa.RecordBatch:
    with pa.memory_map(str(path)) as file:
        batch = pa.ipc.open_stream(file).read_next_batch()
        start, end = (
            batch["bucket"].to_numpy().searchsorted(np.array([buckets.start, buckets.stop], np.int16))
        )
        # A copy, so that the file is unmapped at once.
        return batch.drop_columns("bucket").take(np.arange(start, end))


def _merge(runs: list[Iterator[pa.RecordBatch]], order: Sequence[str]) -> Batches:
    """Merge sorted runs a batch at a time: no row to come sorts before the least of the heads' last rows."""

    def key(batch: pa.RecordBatch, row: int) -> list[Any]:
        return [batch[column][row].as_py() for column in order]

    heads = {run: next(run) for run in runs}
    while heads:
        bound = min(key(head, len(head) - 1) for head in heads.values())
        ready = []
        for run, head in list(heads.items()):
            cut = bisect_right(range(len(head)), bound, key=partial(key, head))
            ready.append(head.slice(0, cut))
            heads[run] = head.slice(cut) if cut < len(head) else next(run, None)
            if heads[run] is None:
                del heads[run]
        yield pa.concat_batches(ready).sort_by([(column, "ascending") for column in order])
