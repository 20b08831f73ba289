"""A file's bytes in chunks, inflated if they are compressed, and refused if they inflate too far."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, cast

from acrosense.errors import InputError
from acrosense.readers import limits

SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")

CHUNK = 1 << 18
_SIP = 1 << 15  # The most that a codec gets at once, so that the count is close to what it has used.
_AGAIN = "download or copy it again"
_COMPRESSION = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|P\x2a\x4d\x18)"
)


def read_chunks(
    file: IO[bytes], name: str, on_read: Callable[[int], None] | None
) -> tuple[bool, Iterator[bytes]]:
    """Whether the file is compressed, and its content. `on_read` is told the bytes read so far."""
    stored = _CountedFile(file, on_read)
    if magic := _COMPRESSION.match(stored.start):
        return True, _within_limit(_inflate(stored, name, magic.lastgroup), stored, name)
    if not stored.start and name.lower().endswith(SUFFIXES):
        raise InputError(name, "the compressed file is empty", remedy=_AGAIN)
    return False, iter(partial(stored.take, CHUNK), b"")


def check_inflation(name: str, size: int, stored: int) -> None:
    if size > limits.DOCUMENT_BYTES and size > limits.INFLATION * stored:
        limit = f"{limits.megabytes(limits.DOCUMENT_BYTES)} and {limits.INFLATION} times its size"
        raise InputError(
            name, f"it inflates past the limit of {limit}", remedy="store it uncompressed if you trust it"
        )


def _inflate(stored: "_CountedFile", name: str, codec: str | None) -> Iterator[bytes]:
    from xopen import xopen

    try:
        with xopen(cast(IO[bytes], stored), "rb", threads=0, format=codec) as inflated:
            yield from iter(partial(inflated.read, CHUNK), b"")
    except Exception as error:  # Each codec has error classes of its own.
        fault = "cut short" if isinstance(error, EOFError) else f"damaged ({error})"
        raise InputError(name, f"the compressed file is {fault}", f"byte {stored.count}", _AGAIN) from error


def _within_limit(chunks: Iterator[bytes], stored: "_CountedFile", name: str) -> Iterator[bytes]:
    """Chunks are held back while the file looks like a bomb, so that no time goes into parsing one."""
    size, held = 0, []
    for chunk in chunks:
        size += len(chunk)
        check_inflation(name, size, stored.count)
        held.append(chunk)
        if size <= limits.INFLATION * stored.count:
            yield from held
            held = []
    yield from held


class _CountedFile(io.RawIOBase):
    """A stream that counts what is read from it and shows its `start`, even if it cannot seek."""

    def __init__(self, file: IO[bytes], on_read: Callable[[int], None] | None) -> None:
        self._file, self._on_read, self.count = file, on_read, 0
        self.start = self._unread = self._fill(16)

    def readable(self) -> bool:
        return True

    def take(self, size: int) -> bytes:
        data, self._unread = (
            self._unread[:size] + self._fill(size - len(self._unread[:size])),
            self._unread[size:],
        )
        self.count += len(data)
        if self._on_read:
            self._on_read(self.count)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.take(min(len(buffer), _SIP))
        buffer[: len(data)] = data
        return len(data)

    def _fill(self, size: int) -> bytes:
        """`size` bytes, or fewer at the end. A terminal signals its end only once, so never ask again."""
        data = self._file.read(size)
        while len(data) < size:
            if isinstance(self._file, io.BufferedReader) or not (more := self._file.read(size - len(data))):
                self._file = io.BytesIO()
                break
            data += more
        return data
