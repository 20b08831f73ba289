"""A document's text as it is drawn out of markup, with the place of each piece and what is not prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from acrosense.readers.non_prose import Region, find_non_prose
from acrosense.records import Document, Markup, Place

# The gaps between pieces of text, weakest first.
SPACE, CELL, LINE, PARAGRAPH = _GAPS = " ", "\t", "\n", "\n\n"

_EMPTY_CELLS = 1000  # No more are kept in a run.
_LOOK_AHEAD = 2000
_WORDS = re.compile(r"\S+(?: \S+)*")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]")
_NOTE_MARK = re.compile(r"[\d,–-]*\d|[a-h](?:,?[a-h]){0,3}")


class TextBuilder:
    """Collapses white space, so that the only tabs and line breaks are those asked for with `gap`.

    Set `line` and `column`, or `page`, or `paragraph`, to say where the next text stands in its file.
    """

    def __init__(self) -> None:
        self.line: int | None = None
        self.column = 1
        self.page: int | None = None
        self.paragraph: int | None = None
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._places: list[Place] = []
        self._regions: list[Region] = []
        self._non_prose_depth = self._row_depth = self._cells = 0
        self._in_region = False

    def write(self, text: str) -> None:
        end = 0
        for words in _WORDS.finditer(text):
            if words.start() > end:
                self.gap(SPACE)
            self._append(words[0], self.column + words.start())
            end = words.end()
        if end < len(text):
            self.gap(SPACE)

    def write_raised(self, text: str) -> None:
        """Write a superscript. A note mark is kept off a word (COPD¹²), but a power stays on (R², cm³)."""
        if power_and_marks := re.fullmatch(r"(\d)([a-h]{1,4})", text):
            self.write(power_and_marks[1])
            text = power_and_marks[2]
        before = "".join(self._pieces[-3:])[-3:]
        is_mark = _NOTE_MARK.fullmatch(text.strip()) is not None
        opens_note = is_mark and text.isalpha() and bool(self._gap)
        if is_mark and len(before) == 3 and (before.isalnum() if text.isalpha() else before.isalpha()):
            self.gap(SPACE)
        self.write("™" if text == "TM" else text + SPACE * opens_note)

    def gap(self, gap: str) -> None:
        """Part the next text from the last. Inside a table row, any gap is a space."""
        gap = SPACE if self._row_depth else gap
        if not self._gap or (self._gap in _GAPS and _GAPS.index(gap) > _GAPS.index(self._gap)):
            self._gap = gap

    def start_row(self) -> None:
        self.gap(LINE)
        self._row_depth += 1
        if self._row_depth == 1:
            self._cells = 0

    def start_cell(self) -> None:
        if self._row_depth == 1 and self._cells:
            self._gap = self._gap[:_EMPTY_CELLS].strip(SPACE) + CELL
        self.gap(SPACE)
        self._cells += 1

    def end_row(self) -> None:
        self._row_depth -= 1
        if not self._row_depth:
            self._gap = self._gap.strip(SPACE + CELL)
        self.gap(LINE)

    def start_non_prose(self) -> None:
        self._non_prose_depth += 1

    def end_non_prose(self) -> None:
        self._non_prose_depth -= 1

    @contextmanager
    def non_prose(self, applies: bool = True) -> Iterator[None]:
        self._non_prose_depth += applies
        yield
        self._non_prose_depth -= applies

    def document(self, identifier: str, year: int | None = None, url: str | None = None) -> Document:
        text = "".join(self._pieces)
        return Document(text, identifier, year, url, tuple(self._places), find_non_prose(text, self._regions))

    def _append(self, words: str, column: int) -> None:
        if not words.isprintable() and not (words := _INVISIBLE.sub("", words)):
            return
        gap, self._gap = self._gap if self._length else "", ""
        start = self._length + len(gap)
        self._pieces.append(gap + words)
        self._length = start + len(words)
        self._mark(Place(start, self.line, column if self.line else 1, self.page, self.paragraph), gap)
        if self._non_prose_depth:
            self._regions.append((self._regions.pop()[0] if self._in_region else start, self._length))
        self._in_region = bool(self._non_prose_depth)

    def _mark(self, place: Place, gap: str) -> None:
        """Keep `place` unless it follows from the one before."""
        if self._places:
            last = self._places[-1]
            in_step = LINE not in gap and place.column - last.column == place.offset - last.offset
            if (last.line, last.page, last.paragraph) == (place.line, place.page, place.paragraph) and (
                in_step or place.line is None
            ):
                return
        self._places.append(place)


class SourceBuilder(TextBuilder):
    """A TextBuilder for a text file with markup, whose pieces are given by their offsets in `source`."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.original = source
        self.source = re.sub(r"\r\n?", "\n", source)
        self.cursor, self.end = 0, len(self.source)
        self.line_starts = [
            0,
            *(found.end() for found in re.finditer("\n", self.source)),
            len(self.source) + 1,
        ]

    def marked_up(self, identifier: str, language: Literal["markdown", "latex"]) -> Document:
        """The document, with the source that a rewrite puts its edits into."""
        return replace(self.document(identifier), markup=Markup(language, self.original))

    def find(self, piece: str) -> int:
        """Where `piece` next stands, for parsers that do not say. Failing that, the `cursor` as it is."""
        start = self.source.find(piece, self.cursor, min(self.end, self.cursor + len(piece) + _LOOK_AHEAD))
        if start < 0:
            return min(self.cursor, len(self.source))
        self.cursor = start + len(piece)
        return start

    def put(self, text: str, offset: int) -> None:
        """Write `text` in place of what stands at `offset`."""
        self.line = bisect_right(self.line_starts, offset)
        self.column = offset - self.line_starts[self.line - 1] + 1
        self.write(text)

    def put_row(self, *cells: tuple[str, int]) -> None:
        """Write a table row of (text, offset) cells, such as an entry of an abbreviation list."""
        self.start_row()
        for text, offset in cells:
            self.start_cell()
            self.put(text, offset)
        self.end_row()

    def copy(self, start: int, end: int, line_break: str = SPACE) -> None:
        """Write the source from `start` to `end`."""
        for number, line in enumerate(self.source[start:end].split("\n")):
            if number:
                self.gap(line_break)
            self.put(line, start)
            start += len(line) + 1
