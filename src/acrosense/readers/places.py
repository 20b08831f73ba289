"""From offsets in a document's text to places in its file."""

from bisect import bisect_right
from collections.abc import Iterable

from acrosense.records import Document, Place

_FILE_START = Place(0, line=1)


def locate(document: Document, offsets: Iterable[int]) -> list[Place]:
    """The place of each offset: its line and column, or its page or paragraph where the file has no lines."""
    offsets = list(offsets)
    starts = [place.offset for place in document.places]
    known: dict[int, Place] = {}
    last = _FILE_START
    for offset in sorted(set(offsets)):
        index = max(bisect_right(starts, offset) - 1, 0)
        if starts and (not known or starts[index] > last.offset):
            last = document.places[index]
        known[offset] = last = advance(last, document.text, offset)
    return [known[offset] for offset in offsets]


def advance(place: Place, text: str, offset: int) -> Place:
    """The place of `offset`, given that `text` is the file's own from `place` up to there."""
    start = place.offset
    if place.line is None or offset <= start:
        return Place(offset, place.line, place.column, place.page, place.paragraph)
    end = offset - text.startswith("\r\n", offset - 1)
    last_break = max(text.rfind("\n", start, end), text.rfind("\r", start, end))
    if last_break < 0:
        return Place(offset, place.line, place.column + offset - start, place.page, place.paragraph)
    breaks = text.count("\n", start, end) + text.count("\r", start, end) - text.count("\r\n", start, end)
    return Place(offset, place.line + breaks, offset - last_break, place.page, place.paragraph)
