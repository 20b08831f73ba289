"""The local engine's kept rows: compressed Arrow files, each with the rows of some whole pieces."""

import os
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from acrosense.engines.batches import coalesce
from acrosense.engines.dataflow import Batches, Piece, Step
from acrosense.errors import InputError
from acrosense.files import replacing

SUFFIX = ".shard"
_BATCH_BYTES = 4 << 20


def write_shard(folder: Path, pieces: Sequence[Piece], step: Step) -> Path:
    def batches() -> Batches:
        for piece in pieces:
            for batch in step.run(iter([piece.content])):
                yield batch.append_column("piece", pa.array([piece.key] * len(batch), pa.string()))

    schema = step.schema.append(pa.field("piece", pa.string()))
    return _write(folder, batches(), schema, [piece.key for piece in pieces])


def write_plain(batches: Batches, folder: Path, schema: pa.Schema) -> Path:
    """A shard for this run alone, and so not worth compressing or flushing to disk."""
    shard = folder / os.urandom(8).hex()
    with pa.OSFile(os.fsencode(shard), "wb") as file, pa.ipc.new_file(file, schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
    return shard


def shard_keys(shard: Path) -> list[str]:
    """The keys of the pieces in a shard, or none if it is damaged."""
    try:
        with pa.OSFile(os.fsencode(shard)) as file:
            keys: list[str] = pa.ipc.open_file(file).schema.metadata[b"pieces"].decode().split()
            return keys
    except (pa.ArrowException, OSError):
        return []


def trim_shard(shard: Path, keys: Set[str]) -> Path:
    """Replace a shard by one with only some of its pieces."""
    wanted = pa.array(keys)
    with pa.OSFile(os.fsencode(shard)) as file:
        reader = pa.ipc.open_file(file)
        batches = map(reader.get_batch, range(reader.num_record_batches))
        kept = (batch.filter(pc.is_in(batch["piece"], wanted)) for batch in batches)
        trimmed = _write(shard.parent, kept, reader.schema, keys)
    shard.unlink()
    return trimmed


def list_rows(addresses: Batches, folder: Path) -> dict[str, Path]:
    """For each shard that the addresses name, a file of its row numbers."""
    lists: dict[str, Path] = {}
    for batch in coalesce(addresses, _BATCH_BYTES):
        shards, rows = batch["shard"].dictionary_encode(), batch["row"].to_numpy()
        numbers = shards.indices.to_numpy()
        groups = np.split(rows[numbers.argsort()], np.bincount(numbers).cumsum()[:-1])
        for shard, group in zip(shards.dictionary.to_pylist(), groups, strict=True):
            with lists.setdefault(shard, folder / os.urandom(8).hex()).open("ab") as file:
                file.write(group.tobytes())
    return lists


def read_shard(shard: Path, columns: Sequence[str], omitted: Sequence[Path]) -> Batches:
    """Some columns of a shard, less the rows in the `omitted` files of `list_rows`."""
    left_out = np.concatenate([np.fromfile(path, np.int64) for path in omitted]) if omitted else None
    start = 0
    for batch in _read(shard, columns):
        rows = np.arange(start, start := start + len(batch))
        batch = batch.append_column("shard", pa.repeat(shard.name, len(rows)))
        batch = batch.append_column("row", pa.array(rows)).select(columns)
        yield batch if left_out is None else batch.filter(pa.array(np.isin(rows, left_out, invert=True)))


def _read(shard: Path, columns: Sequence[str]) -> Batches:
    try:
        with pa.OSFile(os.fsencode(shard)) as file:
            fields = [
                number for number, name in enumerate(pa.ipc.open_file(file).schema.names) if name in columns
            ]
            options = pa.ipc.IpcReadOptions(included_fields=fields, use_threads=False)
            reader = pa.ipc.open_file(file, options=options)
            yield from map(reader.get_batch, range(reader.num_record_batches))
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(shard, f"this saved work is damaged ({error})", remedy="delete it") from error


def _write(folder: Path, batches: Iterable[pa.RecordBatch], schema: pa.Schema, keys: Iterable[str]) -> Path:
    shard = folder / (os.urandom(8).hex() + SUFFIX)
    schema = schema.with_metadata({"pieces": " ".join(keys)})
    options = pa.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 1), use_threads=False)
    with (
        replacing(shard) as draft,
        pa.OSFile(os.fsencode(draft), "wb") as file,
        pa.ipc.new_file(file, schema, options=options) as writer,
    ):
        for batch in coalesce(batches, _BATCH_BYTES):
            writer.write_batch(batch)
    return shard
