"""Writing a file so that readers see the old one or the new one, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from acrosense.errors import InputError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(target: PathLike) -> Iterator[Path]:
    """Yield a path beside `target` to write to. It replaces `target` only if the block succeeds."""
    final = Path(target).resolve()
    draft = final.with_name(f".{final.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(
            target, f"cannot write here ({error.strerror})", remedy="choose another path"
        ) from error
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)
