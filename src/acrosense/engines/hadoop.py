"""Paths in Hadoop's file layer: HDFS, object stores, or whatever else the cluster is set up for."""

import re
from pathlib import Path
from typing import Any, Self

from pyspark.sql import SparkSession

from acrosense.errors import InputError


class HadoopPath:
    """A path with no scheme is on the default file system, as everywhere in Spark."""

    def __init__(self, session: SparkSession, path: Any) -> None:
        self._session = session
        self._java_path = session._jvm.org.apache.hadoop.fs.Path  # type: ignore[union-attr]
        given = self._java_path(path) if isinstance(path, str) else path
        self._files = given.getFileSystem(session._jsc.hadoopConfiguration())
        self._path = self._files.makeQualified(given)

    def __str__(self) -> str:
        return str(self._path.toString())

    def __truediv__(self, name: str) -> Self:
        return type(self)(self._session, self._java_path(self._path, name))

    def sibling(self, name: str) -> Self:
        return type(self)(self._session, self._java_path(self._path.getParent(), name))

    @property
    def name(self) -> str:
        return str(self._path.getName())

    @property
    def local(self) -> Path | None:
        """The same path on this machine, if that is where it is."""
        uri = self._path.toUri()
        return Path(uri.getPath()) if uri.getScheme() == "file" else None

    def exists(self) -> bool:
        return bool(self._files.exists(self._path))

    def is_folder(self) -> bool:
        return bool(self._files.isDirectory(self._path))

    def matches(self, pattern: str) -> dict[str, int]:
        """The paths below this one that match a glob, relative to it, with their times in milliseconds."""
        found = self._files.globStatus(self._java_path(f"{unglob(str(self))}/{pattern}")) or ()
        depth = pattern.count("/") + 1
        return {
            "/".join(it.getPath().toString().split("/")[-depth:]): it.getModificationTime() for it in found
        }

    def size(self) -> int:
        return int(self._files.getContentSummary(self._path).getLength())

    def head(self, size: int) -> bytes:
        stream = self._files.open(self._path)
        try:
            return bytes(stream.readNBytes(size))
        finally:
            stream.close()

    def make_folder(self) -> None:
        self._files.mkdirs(self._path)

    def touch(self) -> None:
        self._files.create(self._path, True).close()

    def delete(self) -> None:
        self._files.delete(self._path, True)

    def upload(self, file: Path) -> None:
        self._files.copyFromLocalFile(False, True, self._java_path(f"file:{file}"), self._path)

    def download(self, file: Path) -> None:
        self._files.copyToLocalFile(False, self._path, self._java_path(f"file:{file}"), True)

    def replace(self, target: Self) -> None:
        """Rename over `target`. Hadoop will not, so the old one steps aside until the new one is in place."""
        aside = self.sibling(self.name + ".old")
        aside.delete()
        had_old = target.exists() and self._files.rename(target._path, aside._path)
        if target.exists() or not self._files.rename(self._path, target._path):
            if had_old:
                self._files.rename(aside._path, target._path)
            raise InputError(str(target), "cannot be replaced", remedy="check its permissions")
        aside.delete()


def unglob(uri: str) -> str:
    """Spark takes every path for a pattern."""
    return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", uri)
