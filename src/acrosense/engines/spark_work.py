"""OUT.work/ as Spark's executors write it: a folder of Parquet for each finished piece."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from acrosense.engines.dataflow import Piece, Step, Table
from acrosense.engines.hadoop import HadoopPath
from acrosense.engines.work_folder import LOCAL_SHARDS, MARK, SPARK_SHARDS, busy, holding, not_ours

Keep = Callable[["SparkWork", Iterable[Piece], Step], Table]

_LEASE_SECONDS = 60


class SparkWork:
    def __init__(self, out: HadoopPath, name: str, local_copy: Path, keep: Keep) -> None:
        self._out, self._local_copy, self._keep = out, local_copy, keep
        self._root = out.sibling(out.name + ".work")
        self.folder = f"{name}.work" if out.local else str(self._root)
        self.shards, self.draft = self._root / SPARK_SHARDS, self._root / "draft"
        self.finished: set[str] = set()
        self.wanted: set[str] = set()

    @contextmanager
    def held(self) -> Iterator["SparkWork"]:
        with holding(str(self._out.local)) if self._out.local else _leasing(self._root, str(self._out)):
            self.draft.delete()
            (self.shards / "_temporary").delete()
            self.shards.make_folder()
            self.finished = self.written()
            yield self

    def written(self) -> set[str]:
        """A task moves each file into place whole, as it ends."""
        files = self.shards.matches("shard=*/*.parquet")
        return {file.removeprefix("shard=").partition("/")[0] for file in files}

    def keep(self, pieces: Iterable[Piece], step: Step) -> Table:
        return self._keep(self, self._unfinished(pieces), step)

    def finish(self) -> int:
        if not self._out.local:
            self.draft.upload(self._local_copy)
            self.draft.replace(self._out)
        for key in self.finished - self.wanted:
            (self.shards / f"shard={key}").delete()
        (self._root / LOCAL_SHARDS).delete()
        return self._root.size()

    def _unfinished(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for piece in pieces:
            self.wanted.add(piece.key)
            if piece.key not in self.finished:
                yield piece


@contextmanager
def _leasing(folder: HadoopPath, out: str) -> Iterator[None]:
    """Hadoop has no lock that dies with its holder. So each run keeps a file fresh, and looks for others."""
    if folder.matches("*") and not (folder / MARK).exists():
        raise not_ours(folder)
    (folder / MARK).touch()
    lease, ended = folder / f"lease-{os.urandom(4).hex()}", threading.Event()

    def renew() -> None:
        while not ended.wait(_LEASE_SECONDS / 6):
            lease.touch()

    lease.touch()
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        leases = folder.matches("lease-*")
        now = leases.pop(lease.name)  # The file system's own clock.
        for name, renewed in leases.items():
            if now - renewed < _LEASE_SECONDS * 1000:
                raise busy(out, "wait for it to end, or for a minute if it was killed")
            (folder / name).delete()
        yield
    finally:
        ended.set()
        renewer.join()
        lease.delete()
