# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""A text as hashed terms, and the context that it gives a short form.

A term is a 24-bit hash of a word's first eight characters, without case or a plural s. Its lowest bit
says that the word has two capitals (ALL, not all). Numbers have one of two terms. Inventories store
terms, so any change to the hash needs a new format version.

A context is an array of 32-bit cells: the number of words, then `term << 8 | count` for each word of the
passage, then `term << 8 | side` for each neighbour of the short form.
"""

from array import array
from collections.abc import Sequence
from typing import Any

import cython

from acrosense.records import Definition

STEM = cython.declare(cython.int, 8)
PASSAGE = cython.declare(cython.int, 400)  # words in a context, at most
ANCHORS = cython.declare(cython.int, 8)  # uses of the short form that count, at most
NEIGHBOURS = cython.declare(cython.int, 3)  # words on each side of a use
NEARBY = cython.declare(cython.uint, 0)
LEFT = cython.declare(cython.uint, 1)
RIGHT = cython.declare(cython.uint, 2)
NUMBER = cython.declare(cython.uint, 1)
RATIO = cython.declare(cython.uint, 2)  # one digit before a point: HR 1.4 is not HR 72

ZERO = array("I", [0])

_FOLDED = cython.declare(cython.uint[128])  # each ASCII letter or digit in lower case, and 0 for the rest
for _code in range(128):
    _FOLDED[_code] = ord(chr(_code).lower()) * chr(_code).isalnum()


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mix(state: cython.uint, code: cython.uint) -> cython.uint:
    """A step of FNV-1a in 31 bits."""
    return ((state ^ code) * 16777619) & 0x7FFFFFFF


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _term(state: cython.uint, capitals: cython.bint) -> cython.uint:
    return (((state ^ (state >> 15)) * 739982445) & 0x7FFFFFFF) >> 8 << 1 | capitals


@cython.final
@cython.cclass
class _Bag:
    """A context being gathered. A rare clash in `places` lists a term twice, which does no harm."""

    cells: cython.uint[473]  # 1 + PASSAGE + ANCHORS * (2 * NEIGHBOURS + 3)
    places: cython.ushort[1024]  # from a term to its cell
    size: cython.Py_ssize_t

    def __init__(self) -> None:
        if not cython.compiled:
            self.cells, self.places = [0] * 473, [0] * 1024
        self.size = 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_word(self, term: cython.uint) -> cython.void:
        slot: cython.Py_ssize_t = (term >> 1) & 1023
        cell: cython.Py_ssize_t = self.places[slot]
        if cell and self.cells[cell] >> 8 == term:
            if self.cells[cell] & 255 < 255:
                self.cells[cell] += 1
        elif self.size <= PASSAGE:
            self.places[slot] = self.size
            self.cells[self.size] = term << 8 | 1
            self.size += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def close_words(self) -> cython.void:
        self.cells[0] = self.size - 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_neighbour(self, term: cython.uint, side: cython.uint) -> cython.void:
        cell: cython.Py_ssize_t
        for cell in range(1 + self.cells[0], self.size):
            if self.cells[cell] == term << 8 | side:
                return
        self.cells[self.size] = term << 8 | side
        self.size += 1

    @cython.cfunc
    def packed(self) -> object:
        packed = ZERO * self.size
        cells: cython.uint[::1] = packed
        cell: cython.Py_ssize_t
        for cell in range(self.size):
            cells[cell] = self.cells[cell]
        return packed


@cython.final
@cython.cclass
class Words:
    """The runs of letters and digits in a text. `cells` holds each one's term, start and end."""

    text = cython.declare(str, visibility="readonly")
    count = cython.declare(cython.Py_ssize_t, visibility="readonly")
    cells = cython.declare(object, visibility="readonly")
    _cells: cython.uint[::1]

    def __init__(self, text: str) -> None:
        self.text = text
        self.cells = ZERO * (3 * (len(text) // 2 + 1))
        self._cells = self.cells
        self.count = 0
        at: cython.Py_ssize_t = 0
        size: cython.Py_ssize_t = len(text)
        while at < size:
            at = self._read_word(text, at, size) + 1

    @cython.cfunc
    @cython.inline
    def _read_word(self, text: str, start: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Store the word at `start`, if there is one, and return where it ends."""
        state: cython.uint = 18652613
        before: cython.uint = state
        code: cython.uint = 0
        capitals: cython.int = 0
        digits: cython.Py_ssize_t = 0
        character: cython.Py_UCS4
        end: cython.Py_ssize_t = start
        while end < size:
            character = text[end]
            code = ord(character)
            if code < 128:
                # No branch on the kind of character, which a processor could not foresee.
                capitals += _FOLDED[code] > code
                code = _FOLDED[code]
                if not code:
                    break
                digits += code < 97
            elif not character.isalnum():
                break
            elif character.isupper():
                code = ord(text[end : end + 1].lower()[0])
                capitals += 1
            mixed: cython.uint = _mix(state, code)
            before = state
            state = mixed if end - start < STEM else state
            end += 1
        length: cython.Py_ssize_t = end - start
        if length:
            if 3 <= length <= STEM and text[end - 1] == "s" and (length > 3 or capitals > 1):
                state = before
            cell: cython.Py_ssize_t = 3 * self.count
            self._cells[cell] = NUMBER if digits == length else _term(state, capitals > 1)
            if digits == length == 1 and end + 1 < size and text[end] == "." and text[end + 1].isdigit():
                self._cells[cell] = RATIO
            self._cells[cell + 1] = start
            self._cells[cell + 2] = end
            self.count += 1
        return end

    @cython.ccall
    def index_at(self, offset: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many words start before an offset."""
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = self.count
        while low < high:
            middle: cython.Py_ssize_t = (low + high) >> 1
            start: cython.Py_ssize_t = self._cells[3 * middle + 1]
            if start < offset:
                low = middle + 1
            else:
                high = middle
        return low

    def terms(self) -> list[int]:
        return self.cells[: 3 * self.count : 3].tolist()

    def spelling(self, term: cython.uint, spans: Sequence[tuple[int, int]]) -> str:
        """A word with this term from the context of these spans, or ""."""
        word: cython.Py_ssize_t
        for start, _ in spans[:ANCHORS]:
            centre: cython.Py_ssize_t = self.index_at(start)
            for word in range(max(0, centre - PASSAGE), min(self.count, centre + 2 * PASSAGE)):
                if self._cells[3 * word] == term:
                    return self.text[self._cells[3 * word + 1] : self._cells[3 * word + 2]]
        return ""

    def context(self, spans: Sequence[tuple[int, int]] = ()) -> Any:
        """The context of a short form used at these sorted spans, whose own words are left out.

        In a long text it is the passages round the first uses. With no spans it is the text's start.
        """
        bag: _Bag = _Bag()
        firsts = cython.declare(cython.Py_ssize_t[8])
        lasts = cython.declare(cython.Py_ssize_t[8])
        uses: cython.Py_ssize_t = min(len(spans), ANCHORS)
        use: cython.Py_ssize_t
        for use in range(uses):
            firsts[use], lasts[use] = self.index_at(spans[use][0]), self.index_at(spans[use][1])
        reach: cython.Py_ssize_t = PASSAGE
        if uses and self.count > PASSAGE:
            reach = PASSAGE // (2 * uses)
        done: cython.Py_ssize_t = 0
        for use in range(uses):
            self._add_words(bag, max(done, firsts[use] - reach), firsts[use])
            done = min(lasts[use] + reach, firsts[use + 1] if use + 1 < uses else self.count)
            self._add_words(bag, lasts[use], done)
        if not uses:
            self._add_words(bag, 0, min(self.count, PASSAGE))
        bag.close_words()
        for use in range(uses):
            self._add_neighbours(bag, firsts[use], lasts[use])
            self._add_following_mark(bag, spans[use][1])
        return bag.packed()

    @cython.cfunc
    def _add_words(self, bag: _Bag, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.void:
        word: cython.Py_ssize_t
        for word in range(first, last):
            bag.add_word(self._cells[3 * word])

    @cython.cfunc
    def _add_neighbours(self, bag: _Bag, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.void:
        word: cython.Py_ssize_t
        for word in range(max(0, first - NEIGHBOURS), first):
            bag.add_neighbour(self._cells[3 * word], NEARBY)
        for word in range(last, min(self.count, last + NEIGHBOURS)):
            bag.add_neighbour(self._cells[3 * word], NEARBY)
        if first > 0:
            bag.add_neighbour(self._cells[3 * first - 3], LEFT)
        if last < self.count:
            bag.add_neighbour(self._cells[3 * last], RIGHT)

    @cython.cfunc
    def _add_following_mark(self, bag: _Bag, at: cython.Py_ssize_t) -> cython.void:
        """A sign such as = or + after a short form says much about its sense."""
        text: str = self.text
        if 0 <= at < len(text) and text[at] == " ":
            at += 1
        if 0 <= at < len(text):
            character: cython.Py_UCS4 = text[at]
            if character in "=+-:</":
                bag.add_neighbour(_term(_mix(0, ord(character)), False), RIGHT)


def masked_spans(text: str, definition: Definition) -> list[tuple[int, int]]:
    """The span of a whole definition, among those of its short form's other uses nearby."""
    short: str = definition.short
    first: cython.Py_ssize_t = min(definition.long_start, definition.short_start)
    last: cython.Py_ssize_t = max(definition.long_end, definition.short_end)
    spans = [(first, last + (text[last : last + 1] in (")", "]")))]
    limit: cython.Py_ssize_t = min(len(text), last + 20 * PASSAGE)
    at: cython.Py_ssize_t = text.find(short, max(0, first - PASSAGE), limit)
    while at >= 0 and len(spans) < ANCHORS:
        end: cython.Py_ssize_t = at + max(1, len(short))
        end += text[end : end + 1] == "s"
        if (end <= first or at >= last) and not (
            text[at - 1 : at].isalnum() or text[end : end + 1].isalnum()
        ):
            spans.append((at, end))
        at = text.find(short, end, limit)
    spans.sort()
    return spans
