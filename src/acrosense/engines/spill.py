"""The local shuffle: rows are spilled to files in order of key, and read back a range of keys at a time."""

import os
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from acrosense.engines.batches import coalesce
from acrosense.engines.dataflow import Batches

SORT_BYTES = 48 << 20  # What a process sorts in memory. A larger partition is merged from sorted runs.
MERGE_BYTES = 256 << 10
_SAMPLED_KEYS = 64  # From each file.
_SLICE_BYTES = 128 << 10  # To read less than this from each file costs more than it saves by sharing.
_FEWEST_EACH, _MOST_EACH = 2, 16  # Partitions for each worker, so that none waits long for the last.

KeyRange = tuple[Any, Any]  # From one key and up to another, where None is no bound.


def write_batches(batches: Iterable[pa.RecordBatch], folder: Path) -> Path | None:
    """Write a new file in `folder`, unless there are no batches."""
    batches = iter(batches)
    if (first := next(batches, None)) is None:
        return None
    path = folder / os.urandom(8).hex()
    with pa.OSFile(os.fsencode(path), "wb") as file, pa.ipc.new_stream(file, first.schema) as writer:
        writer.write_batch(first)
        for batch in batches:
            writer.write_batch(batch)
    return path


def drain(path: Path) -> Batches:
    """Read a file of `write_batches`, and then delete it."""
    with pa.OSFile(os.fsencode(path)) as file:
        yield from pa.ipc.open_stream(file)
    path.unlink()


def scatter(batches: Batches, key: str, folder: Path) -> tuple[list[Path], Counter[Any]]:
    """Spill rows in order of key. Gives the files, and some keys with the bytes that each stands for."""
    files, weights = [], Counter[Any]()
    for batch in coalesce(batches, SORT_BYTES):
        rows = np.linspace(0, len(batch) - 1, _SAMPLED_KEYS, dtype=int)
        weight = batch.nbytes // _SAMPLED_KEYS + 1
        for sampled in batch[key].take(rows).to_pylist():
            weights[sampled] += weight
        files.append(write_batches([batch.sort_by(key)], folder))
    return [file for file in files if file], weights


def partitions(weights: Mapping[Any, int], files: int, workers: int) -> list[KeyRange]:
    """Ranges of about equal weight, in order: enough to share out, each small enough to sort in memory."""
    keys = sorted(weights)
    ends = np.cumsum([weights[key] for key in keys])
    total = int(ends[-1])
    shared = min(max(total // (files * _SLICE_BYTES), workers * _FEWEST_EACH), workers * _MOST_EACH)
    count = max(shared if workers > 1 else 1, int(total * 1.5 / SORT_BYTES) + 1)
    cuts = sorted(set(ends.searchsorted(total * np.arange(1, count) / count).tolist()) - {0})
    return list(pairwise([None, *(keys[cut] for cut in cuts), None]))


def gather(files: Sequence[Path], wanted: KeyRange, order: Sequence[str], folder: Path) -> Batches:
    """The rows with the `wanted` keys, sorted."""
    keys = [(column, "ascending") for column in order]
    runs: list[Path | None] = []
    unread = list(files)
    for batch in coalesce((_read_range(unread.pop(), order[0], wanted) for _ in files), SORT_BYTES):
        if not runs and not unread:
            yield batch.sort_by(keys)
            return
        rows = max(1, len(batch) * MERGE_BYTES // batch.nbytes)
        runs.append(write_batches(pa.table(batch.sort_by(keys)).to_batches(rows), folder))
    yield from _merge([drain(run) for run in runs if run], order)


def _read_range(path: Path, key: str, wanted: KeyRange) -> pa.RecordBatch:
    with pa.memory_map(os.fsencode(path)) as file:
        batch = pa.ipc.open_stream(file).read_next_batch()
        start, end = (
            edge if bound is None else bisect_left(batch[key], bound, key=lambda value: value.as_py())
            for bound, edge in zip(wanted, (0, len(batch)), strict=True)
        )
        return batch.take(np.arange(start, end))  # A copy, so that the file is unmapped at once.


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
