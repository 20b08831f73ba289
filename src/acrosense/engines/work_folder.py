"""OUT.work/ on this machine's file system: whose it is, and who may write in it."""

import errno
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from acrosense.errors import InputError

MARK = "acrosense"  # A file that marks the folder as ours, so that nobody's own files are cleared away.
LOCAL_SHARDS, SPARK_SHARDS = "shards", "spark"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def holding(out: str) -> Iterator[Path]:
    """Make and lock OUT.work/. The system drops the lock if the process is killed."""
    folder = Path(f"{out}.work")
    try:
        folder.mkdir(exist_ok=True)
        names = os.listdir(folder)  # noqa: PTH208
        if names and MARK not in names:
            raise not_ours(folder)
        (folder / MARK).touch()
    except OSError as error:
        raise InputError(
            out, f"cannot make {folder} ({error.strerror})", remedy="choose another path"
        ) from error
    try:
        lock = FileLock(folder / "lock", blocking=False).acquire()
    except Timeout:
        raise busy(out) from None
    with lock:
        for draft in folder.parent.glob(f".{glob.escape(Path(out).name)}.{'[0-9a-f]' * 8}.tmp"):
            draft.unlink()  # Left by a run that was killed as it wrote the output.
        yield folder.absolute()


def not_ours(folder: object) -> InputError:
    return InputError(
        str(folder), "holds files that are not acrosense's", remedy="choose another output path"
    )


def busy(out: str, remedy: str = "wait for it, or choose another output path") -> InputError:
    return InputError(out, "another run is writing this output", remedy=remedy)


@contextmanager
def clear_errors(place: str) -> Iterator[None]:
    """Say where a full disk was met, which the system's error does not."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        cause = f"out of disk space ({os.strerror(error.errno)})"
        raise InputError(place, cause, remedy="free some and run the same command again") from error
