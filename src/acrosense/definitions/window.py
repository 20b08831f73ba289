# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The words among which a long form is sought, and the gaps between them."""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import BREAK, CLOSE, DIGIT, LETTER, LOWER, OPEN, SPACE, UPPER, WORD
    from acrosense.definitions.text import KINDS, SMALL, Text

# What a gap holds. GLUE is punctuation inside a token (2,4-D). SUFFIX precedes the tail of a word:
# a possessive s, or the part after a line-end hyphen. No long form reaches across END.
BLANK, HYPHEN, SLASH, GLUE, SUFFIX, QUOTES, BRACKETS, PAUSE, DOT, LINE, END = [1 << bit for bit in range(11)]
SMALL_WORD, CAPITALISED, CAPITALS, MIXED, NUMBER = range(5)

_MOST_WORDS = cython.declare(cython.int, 30)
_WIDEST = cython.declare(cython.int, 600)
_WIDEST_GAP = cython.declare(cython.int, 60)


class Window:
    """Words are runs of letters and digits, numbered from the right. `gaps[word]` is the gap to its left."""

    def __init__(self, text: Text) -> None:
        self.text = text
        if not cython.compiled:
            self.starts, self.ends, self.roles, self.gaps = [0] * 32, [0] * 32, [0] * 32, [0] * 32
            self.depths, self.shapes, self.initials, self.keys = [0] * 32, [0] * 32, [0] * 32, [0] * 32

    def open_before(self, edge: cython.int, floor: cython.int) -> cython.void:
        """Start an empty window that grows leftwards from `edge`, as far as `floor`."""
        self.size, self.floor = 0, max(floor, edge - _WIDEST)
        self.cursor = self.text.seek_back(edge, max(self.floor, edge - 6), WORD)
        self.last_gap = self.read_gap(self.cursor, edge)
        self.depth = self.closed
        self.complete = self.opened > 0 or self.last_gap & (END | PAUSE) != 0

    def open_after(self, edge: cython.int, words: cython.int, bracketed: cython.bint) -> cython.void:
        """Fill the window with up to so many words from `edge` on."""
        text = self.text
        start, end, depth, gap = edge, edge, 0, END
        for _ in range(min(words, _MOST_WORDS - 1)):
            end = text.skip(start, WORD)
            start = text.seek(end, min(text.size, end + _WIDEST_GAP), WORD)
            gap = self.read_gap(end, start)
            new_entry: cython.bint = gap & LINE != 0 and not bracketed and text.kind(start) != LOWER
            if (
                gap & END
                or new_entry
                or self.closed > depth
                or not text.kind(start) & WORD
                or start > edge + 400
            ):
                gap |= END
                break
            depth += self.opened - self.closed
        self.open_before(end, edge)
        self.last_gap, self.depth = gap, 0
        while self.grow():
            pass

    def grow(self) -> cython.bint:
        """Add the next word to the left, if there is one."""
        text, word = self.text, self.size
        if self.complete or word == _MOST_WORDS:
            return False
        end = self.cursor
        start = text.read_word(end)
        if start == end or start < self.floor:
            self.complete = True
            return False
        first = text.codes[start & 1023]
        self.starts[word], self.ends[word], self.keys[word] = start, end, text.key
        self.initials[word], self.depths[word] = SMALL[first], self.depth
        self.roles[word] = text.vocabulary.role(text.key)
        self.shapes[word] = _shape(KINDS[first], text.kinds)
        if self.shapes[word] == CAPITALS and end - start > 1:
            self.roles[word] &= ~0xFF
        self.cursor = text.seek_back(start, max(self.floor, start - _WIDEST_GAP), WORD)
        gap = self.read_gap(self.cursor, start)
        if self.opened > self.depth or self.cursor == self.floor or not text.kind(self.cursor - 1) & WORD:
            gap |= END
        self.depth += self.closed - self.opened
        self.gaps[word], self.size, self.complete = gap, word + 1, gap & END != 0
        return True

    def read_gap(self, start: cython.int, end: cython.int) -> cython.int:
        """What lies between two words. The unpaired brackets are left in `opened` and `closed`."""
        text = self.text
        self.opened = self.closed = 0
        if end - start == 1 and text.code(start) == ord(" "):
            return BLANK
        gap = 0
        lines: cython.int = 0
        for at in range(start, end):
            character = text.char(at)
            gap |= _gap_of(character)
            lines += character == "\n"
            if character in "([{":
                self.opened += 1
            elif character in ")]}" and self.opened:
                self.opened -= 1
            elif character in ")]}":
                self.closed += 1
        if lines > 1 or (
            lines and text.kind(end - 1) == SPACE and text.char(text.skip_back(end, SPACE) - 1) in "*+"
        ):
            return gap | END
        return _in_context(text, start, end, gap)

    def span_start(self, word: cython.int) -> cython.int:
        """Where a long form that opens with this word starts, or -1 if that would split a bracket."""
        start = self.starts[word]
        if self.depths[word] == 0:
            return start
        if self.depths[word] != 1 or self.text.kind(start - 1) != OPEN:
            return -1
        closer = self.text.seek(start, self.ends[0], CLOSE)
        return -1 if self.text.kind(closer + 1) & (SPACE | BREAK) else start - 1  # (S)-ketamine

    def span_end(self, word: cython.int) -> cython.int:
        """Where a long form that closes with this word ends, or -1 if that would split a bracket."""
        text = self.text
        end: cython.int = self.ends[word] + (text.char(self.ends[word]) == "+")
        depth, at = 0, text.seek(self.starts[self.size - 1], end, OPEN | CLOSE)
        while at < end:
            depth += 1 if text.kind(at) == OPEN else -1
            at = text.seek(at + 1, end, OPEN | CLOSE)
        if depth == 0:
            return end
        return end + 1 if depth == 1 and text.kind(end) == CLOSE else -1

    def gap_after(self, word: cython.int) -> cython.int:
        return self.gaps[word - 1] if word else self.last_gap


@cython.cfunc
@cython.exceptval(check=False)
def _shape(first: cython.int, kinds: cython.int) -> cython.int:
    if kinds & DIGIT:
        return MIXED if kinds & LETTER else NUMBER
    if not kinds & UPPER:
        return SMALL_WORD
    if not kinds & LOWER:
        return CAPITALS
    return CAPITALISED if first == UPPER else MIXED


@cython.cfunc
@cython.exceptval(check=False)
def _gap_of(character: cython.Py_UCS4) -> cython.int:
    if character in " \r\f\v":
        return BLANK
    if character in "\n\t":
        return BLANK | LINE
    if character == "-":
        return HYPHEN
    if character in "/+&":
        return SLASH
    if character in ",:":
        return PAUSE
    if character == ".":
        return DOT
    if character in "([{)]}":
        return BRACKETS
    if character in "\"'*_`":
        return QUOTES
    return GLUE if character in "%@" else END


@cython.cfunc
@cython.exceptval(check=False)
def _in_context(text: Text, start: cython.int, end: cython.int, gap: cython.int) -> cython.int:
    """Settle what a gap's punctuation means from the words on its two sides."""
    if (
        gap & QUOTES
        and text.char(end - 1) == "'"
        and text.char(end) in "sS"
        and not text.kind(end + 1) & WORD
    ):
        return SUFFIX
    if gap == HYPHEN | BLANK | LINE and text.char(start) == "-" and text.kind(end) == LOWER:
        return SUFFIX
    if gap & (HYPHEN | LINE) == HYPHEN | LINE and text.char(start) != "-":
        return gap | END
    if gap & (PAUSE | DOT) and not gap & BLANK and end < text.size and text.kind(end) & WORD:
        run_on: cython.bint = (
            gap & DOT != 0 and text.kind(end) == UPPER and text.skip_back(start, LOWER) < start - 2
        )
        return gap | END if run_on else gap & ~(PAUSE | DOT) | GLUE
    if gap & DOT and gap & BLANK and text.kind(end) & (UPPER | DIGIT):
        word = text.skip_back(start, WORD)
        initial: cython.bint = start - word <= 2 and text.kind(word) == UPPER and text.char(start) == "."
        return gap if initial and not gap & LINE else gap | END
    return gap
