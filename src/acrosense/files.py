"""Writing a file so that readers see the old one or the new one, never a part."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from acrosense.errors import InputError

PathLike = str | os.PathLike[str]

# These names may lead to a file that the shell holds open, and goes on writing to.
_STANDARD = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
_NUMBERED = re.compile(r"/(?:dev|proc/self)/fd/(\d{1,9})")


def check_holds(target: PathLike, kind: str, is_kind: Callable[[Path], bool]) -> None:
    """Refuse an output path that holds anything but `kind`, such as "an inventory", or nothing at all."""
    path = Path(target)
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_kind(path))):
        raise InputError(target, f"exists and is not {kind}", remedy="choose another output path")


@contextmanager
def replacing(target: PathLike) -> Iterator[Path]:
    """Yield a path beside `target` to write to. It replaces `target` only if the block succeeds."""
    if Path(target).is_dir() or is_stream(Path(target)):
        what = "a folder" if Path(target).is_dir() else "a device or a pipe"
        raise InputError(target, f"is {what}", remedy="name a file to write")
    final = Path(target).resolve()
    draft = final.with_name(f".{final.name}.{os.urandom(4).hex()}.tmp")
    try:
        # A private file stays private, also while it is being written.
        draft.touch(0o600 if final.exists() else 0o666, exist_ok=False)
    except OSError as error:
        raise InputError(
            target, f"cannot write here ({error.strerror})", remedy="choose another path"
        ) from error
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(target: PathLike) -> Iterator[IO[bytes]]:
    """As `replacing`, but yield an open file. A device or a pipe is written to directly."""
    if is_stream(Path(target)):
        descriptor = _descriptor(target)
        with open(target if descriptor is None else os.dup(descriptor), "wb") as stream:  # noqa: PTH123
            yield stream
    else:
        with replacing(target) as draft, draft.open("wb") as file:
            yield file


def is_stream(path: Path) -> bool:
    """Whether a path is a device, a pipe, or a name for a file that only this process holds open."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file() and not path.is_dir())


def _descriptor(path: PathLike) -> int | None:
    numbered = _NUMBERED.fullmatch(os.fspath(path))
    return int(numbered[1]) if numbered else _STANDARD.get(os.fspath(path))
