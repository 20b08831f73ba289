"""Which pieces the local engine has already done, and the clearing away of what is stale."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from acrosense.engines.dataflow import Piece, Step, Table
from acrosense.engines.shards import SUFFIX, shard_keys, trim_shard
from acrosense.engines.work_folder import LOCAL_SHARDS, SPARK_SHARDS, holding

Keep = Callable[["LocalWork", Iterable[Piece], Step], Table]


class LocalWork:
    def __init__(self, out: str, folder: Path, keep: Keep) -> None:
        self.folder, self._keep = f"{out}.work", keep
        self.shards, self.scratch = folder / LOCAL_SHARDS, folder / "spill"
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.shards.mkdir(exist_ok=True)
        self.scratch.mkdir(exist_ok=True)
        for draft in self.shards.glob(".*"):
            draft.unlink()
        self._found = {shard: set(shard_keys(shard)) for shard in sorted(self.shards.glob("*" + SUFFIX))}
        self.finished: set[str] = set().union(*self._found.values())
        self._wanted: set[str] = set()
        self._stale: list[Path] = []

    @classmethod
    @contextmanager
    def held(cls, out: str, keep: Keep) -> Iterator[Self]:
        with holding(out) as folder:
            work = cls(out, folder, keep)
            try:
                yield work
            finally:
                shutil.rmtree(work.scratch, ignore_errors=True)

    def keep(self, pieces: Iterable[Piece], step: Step) -> Table:
        return self._keep(self, pieces, step)

    def unfinished(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for piece in pieces:
            if piece.key in self.finished:
                self._wanted.add(piece.key)
            else:
                yield piece

    def reusable(self) -> Iterator[Path]:
        """Earlier shards that hold the finished pieces, once each. Call when `unfinished` has run out."""
        for shard, keys in self._found.items():
            if wanted := keys & self._wanted:
                self._wanted -= wanted
                yield shard if wanted == keys else trim_shard(shard, wanted)
            else:
                self._stale.append(shard)  # Kept until the end: the run may be a slip, and be interrupted.

    def size(self) -> int:
        return sum(shard.stat().st_size for shard in self.shards.iterdir())

    def finish(self) -> int:
        for shard in self._stale:
            shard.unlink()
        shutil.rmtree(self.shards.with_name(SPARK_SHARDS), ignore_errors=True)
        return self.size()
