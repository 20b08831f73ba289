"""A large file as parts that separate processes can read. The parts' documents are the file's own."""

from collections.abc import Iterator
from pathlib import Path

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import formats
from acrosense.readers.source import OnBad, Source, count_lines, opened
from acrosense.records import Document, Record

# A part of a compressed file inflates all that lies before it, so many parts would cost more than they save.
_COMPRESSED_PARTS = 32


class Part(Record, frozen=True):
    """A whole file, or its content from byte `start` to `end`. `size` is its share of the file on disk."""

    path: str
    size: int
    start: int = 0
    end: int | None = None
    first_line: int = 1


def split(path: PathLike, size: int) -> list[Part]:
    """Parts of about `size` bytes on disk. A file that cannot be cut, or is bad, is one part."""
    file = Path(path)
    whole = Part(str(file), file.stat().st_size if file.is_file() else 0)
    if whole.size <= size:
        return [whole]
    try:
        with opened(file) as source:
            if formats.detect(source) != "json_lines" or source.wide_encoding():
                return [whole]
            count = -(-whole.size // size)
            return _cut(source, whole, min(count, _COMPRESSED_PARTS) if source.is_compressed else count)
    except InputError:
        return [whole]  # Reading it reports the fault, after the records that come before it.


def read_part(part: Part, text_column: str | None = None, on_bad: OnBad | None = None) -> Iterator[Document]:
    """The documents of a part, as `read_stream` gives them."""
    with opened(part.path, text_column, on_bad) as source:
        reader = formats.reader(source)
        if part.end is not None:
            source.narrow_to(part.start, part.end, part.first_line)
        yield from reader(source)


def _cut(source: Source, whole: Part, count: int) -> list[Part]:
    line_starts, position, line = [(0, 1)], 0, 1
    for chunk in source.chunks():
        line += count_lines(chunk)
        if cut := chunk.rfind(b"\n") + 1:
            line_starts.append((position + cut, line))
        position += len(chunk)
    count = min(count, len(line_starts))
    starts = [line_starts[number * len(line_starts) // count] for number in range(count)]
    ends = [start for start, _ in starts[1:]] + [position]
    return [
        Part(whole.path, whole.size * (end - start) // position, start, end, line)
        for (start, line), end in zip(starts, ends, strict=True)
        if end > start
    ]
