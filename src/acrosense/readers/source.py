"""An input as every format sees it: decompressed, within the limits, and able to say where a fault is."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import IO

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import compression, limits
from acrosense.readers.decoding import decode, detect_encoding

OnBad = Callable[[InputError], None]

STDIN = "stdin"
_NOT_ASCII, _CONTINUATIONS = bytes(range(0x80, 0x100)), bytes(range(0x80, 0xC0))


def count_lines(data: bytes) -> int:
    return len(data) - len(data.replace(b"\n", b""))  # Four times as fast as bytes.count.


def format_suffix(name: str) -> str:
    """The extension that names the format: ".xml" for "a.XML.gz"."""
    path = PurePath(name.lower())
    return (PurePath(path.stem) if path.suffix in compression.SUFFIXES else path).suffix


class Source:
    """A file that is read once, from start to end. `head` is its first chunk, to tell the format by."""

    def __init__(
        self,
        file: IO[bytes],
        name: str,
        text_column: str | None = None,
        on_bad: OnBad | None = None,
        on_read: Callable[[int], None] | None = None,
    ) -> None:
        self.file, self.text_column, self.on_bad = file, text_column, on_bad
        self.name = os.fsencode(name).decode(errors="replace")
        self.suffix = format_suffix(name)
        self.first_line = 1
        self.is_compressed, self._rest = compression.read_chunks(file, self.name, on_read)
        self.head = next(self._rest, b"")

    def error(self, cause: str, line: int | None = None, remedy: str | None = None) -> InputError:
        return InputError(self.name, cause, f"line {line}" if line else None, remedy)

    def reject(self, error: InputError) -> None:
        """Report a bad record. Returns only if the caller wants to go on to the next."""
        if self.on_bad is None:
            raise error
        self.on_bad(error)

    def first_byte(self) -> bytes:
        """The first character that is not white space, if it is ASCII, in any of the encodings."""
        return self.head[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]

    def chunks(self) -> Iterator[bytes]:
        return chain([self.head], self._rest)

    def whole(self) -> bytes:
        return self._join(self.chunks())

    def seekable(self) -> IO[bytes]:
        """The content as a file that can seek: the file itself where that is possible."""
        if self.is_compressed or not self.file.seekable():
            return io.BytesIO(self.whole())
        self.file.seek(0)
        return self.file

    def text(self) -> str:
        """The whole text, with its line ends as they are."""
        return self.decode(self._join(self.text_chunks()), self.first_line)

    def blocks(self) -> Iterator[bytes]:
        """Runs of whole lines, in an encoding that extends ASCII."""
        pending: list[bytes | memoryview] = []
        size = 0
        for chunk in self.text_chunks():
            # A final CR may be half of a CR LF.
            if cut := chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1:
                yield b"".join([*pending, memoryview(chunk)[:cut]])
                pending, size = [], 0
            pending.append(chunk[cut:])
            size += len(chunk) - cut
            self.check_size(size, "a line")
        if size:
            yield b"".join(pending)

    def lines(self) -> Iterator[str]:
        """The lines, each with its own line end."""
        number = self.first_line
        for block in self.blocks():
            lines = io.StringIO(self.decode(block, number), newline="").readlines()
            number += len(lines)
            yield from lines

    def decoded_chunks(self) -> Iterator[str]:
        """The text in pieces, for formats whose lines may be of any length."""
        rest, line = b"", self.first_line
        for chunk in self.text_chunks():
            data = rest + chunk
            # The last character may be incomplete, so it waits for the next chunk.
            tail = data[-64:]
            cut = len(data) - len(tail) + len(tail.rstrip(_NOT_ASCII) or tail.rstrip(_CONTINUATIONS)[:-1])
            rest = data[cut:]
            yield self.decode(data[:cut], line)
            line += count_lines(data)
        yield self.decode(rest, line)

    def decode(self, data: bytes, first_line: int) -> str:
        try:
            text = decode(data)
        except UnicodeDecodeError as error:
            fault = error.start
        else:
            if (fault := data.find(b"\0")) < 0:
                return text
        line = first_line + data.count(b"\n", 0, fault)
        raise self.error(f"byte 0x{data[fault]:02X} is not text", line, "save the file as UTF-8 text")

    def narrow_to(self, start: int, end: int, first_line: int) -> None:
        """Keep only the bytes from `start` to `end`, which begin on line `first_line`."""
        if self.is_compressed:
            self._rest = _between(self.chunks(), start, end)
        else:
            self.file.seek(start)
            self._rest = _between(iter(partial(self.file.read, compression.CHUNK), b""), 0, end - start)
        self.head, self.first_line = next(self._rest, b""), first_line

    def wide_encoding(self) -> str | None:
        """The encoding if it is UTF-16 or UTF-32, whose bytes cannot be searched for ASCII."""
        if b"\0" not in self.head and not self.head.startswith((codecs.BOM_LE, codecs.BOM_BE)):
            return None
        encoding = (detect_encoding(self.head) or "").lower()
        return encoding if encoding.startswith(("utf-16", "utf-32")) else None

    def check_size(self, size: int, what: str) -> None:
        if size > limits.DOCUMENT_BYTES:
            raise self.error(
                f"{what} is larger than the limit of {limits.megabytes(limits.DOCUMENT_BYTES)}",
                remedy="split it into smaller documents, such as one a line of JSON Lines",
            )

    def text_chunks(self) -> Iterator[bytes]:
        """The chunks without a byte order mark, in an encoding that extends ASCII."""
        if (encoding := self.wide_encoding()) is None:
            yield self.head.removeprefix(codecs.BOM_UTF8)
            yield from self._rest
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(self.chunks(), encoding))
        except UnicodeError as error:
            raise self.error(f"the {encoding.upper()} text is damaged or cut short") from error

    def _join(self, chunks: Iterator[bytes]) -> bytes:
        whole = io.BytesIO()
        for chunk in chunks:
            self.check_size(whole.tell() + len(chunk), "the content")
            whole.write(chunk)
        return whole.getvalue()


@contextmanager
def opened(
    path: PathLike,
    text_column: str | None = None,
    on_bad: OnBad | None = None,
    on_read: Callable[[int], None] | None = None,
) -> Iterator[Source]:
    """The Source of a file, or of standard input for "-"."""
    name = os.fspath(path)
    if name == "-":
        yield Source(sys.stdin.buffer if sys.stdin else io.BytesIO(), STDIN, text_column, on_bad, on_read)
        return
    try:
        file = open(name, "rb")  # noqa: PTH123, SIM115
    except OSError as error:
        raise InputError(
            name, (error.strerror or "cannot be opened").lower(), remedy="check the path"
        ) from error
    with file:
        yield Source(file, name, text_column, on_bad, on_read)


def _between(chunks: Iterator[bytes], start: int, end: int) -> Iterator[bytes]:
    position = 0
    for chunk in chunks:
        if piece := chunk[max(start - position, 0) : end - position]:
            yield piece
        position += len(chunk)
        if position >= end:
            return
