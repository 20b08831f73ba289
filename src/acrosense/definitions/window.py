# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The words among which a long form is sought, and the gaps between them."""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import (
        BREAK,
        CLOSE,
        DIGIT,
        LETTER,
        LOWER,
        MARGIN,
        OPEN,
        SPACE,
        UPPER,
        WORD,
    )
    from acrosense.definitions.text import KINDS, SMALL, Text

    # What a gap holds. GLUE is punctuation inside a token (2,4-D). SUFFIX precedes the tail of a word:
    # a possessive s, or the part after a line-end hyphen. No long form reaches across END.
    BLANK, HYPHEN, SLASH, GLUE, SUFFIX, QUOTES, BRACKETS, PAUSE, DOT, LINE, END = [
        1 << bit for bit in range(11)
    ]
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
        self.size, self.floor = 0, max(floor, MARGIN, edge - _WIDEST)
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
            start = text.seek(end, end + _WIDEST_GAP, WORD)
            gap = self.read_gap(end, start)
            new_entry: cython.bint = gap & LINE != 0 and not bracketed and KINDS[text.chars[start]] != LOWER
            if (
                gap & END
                or new_entry
                or self.closed > depth
                or not KINDS[text.chars[start]] & WORD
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
        first = text.chars[start]
        self.starts[word], self.ends[word], self.keys[word] = start, end, text.key
        self.initials[word], self.depths[word] = SMALL[first], self.depth
        self.roles[word] = text.vocabulary.role(text.key)
        self.shapes[word] = _shape(KINDS[first], text.kinds)
        if self.shapes[word] == CAPITALS and (end - start > 1 or not _is_article(text, start)):
            self.roles[word] &= ~0xFF  # The OR of "OR gate" and the A of "vitamin A" are no function words.
        if word == 0 and end - start > 3 and text.chars[end - 1] == ord("s"):
            text.read_word(end - 1)
            self.keys[word] = text.key  # The corpus counts pool a long form with its plural.
        self.size = word + 1
        if text.chars[start - 1] in b" -" and KINDS[text.chars[start - 2]] & WORD and start > self.floor + 1:
            self.cursor, self.gaps[word] = start - 1, BLANK if text.chars[start - 1] == ord(" ") else HYPHEN
            return True
        self.cursor = text.seek_back(start, max(self.floor, start - _WIDEST_GAP), WORD)
        gap = self.read_gap(self.cursor, start)
        at_floor: cython.bint = self.cursor == self.floor or not KINDS[text.chars[self.cursor - 1]] & WORD
        self.complete = at_floor or self.opened > self.depth or gap & END != 0
        self.gaps[word] = gap | END if self.complete else gap
        self.depth += self.closed - self.opened
        return True

    def read_gap(self, start: cython.int, end: cython.int) -> cython.int:
        """What lies between two words. The unpaired brackets are left in `opened` and `closed`."""
        text = self.text
        self.opened = self.closed = 0
        if end == start:
            return 0
        gap = 0
        lines: cython.int = 0
        for at in range(start, end):
            character = text.chars[at]
            gap |= _gap_of(character)
            lines += character == ord("\n")
            if character in b"([{":
                self.opened += 1
            elif character in b")]}" and self.opened:
                self.opened -= 1
            elif character in b")]}":
                self.closed += 1
        if lines > 1 or (
            lines
            and KINDS[text.chars[end - 1]] == SPACE
            and text.chars[text.skip_back(end, SPACE) - 1] in b"*+"
        ):
            return gap | END
        return _in_context(text, start, end, gap)

    def span_start(self, word: cython.int) -> cython.int:
        """Where a long form that opens with this word starts, or -1 if that would split a bracket."""
        start = self.starts[word]
        if self.depths[word] == 0:
            quoted: cython.bint = self.gaps[word] & QUOTES != 0 and self.text.chars[start - 1] == ord('"')
            return start - (quoted and self.text.chars.count(b'"', start, self.ends[0]) % 2 == 1)
        if self.depths[word] != 1 or KINDS[self.text.chars[start - 1]] != OPEN:
            return -1
        closer = self.text.seek(start, self.ends[0], CLOSE)
        return -1 if KINDS[self.text.chars[closer + 1]] & (SPACE | BREAK) else start - 1  # (S)-ketamine

    def span_end(self, word: cython.int) -> cython.int:
        """Where a long form that closes with this word ends, or -1 if that would split a bracket."""
        text = self.text
        end: cython.int = self.ends[word] + (text.chars[self.ends[word]] == ord("+"))
        depth, at = 0, text.seek(self.starts[self.size - 1], end, OPEN | CLOSE)
        while at < end:
            depth += 1 if KINDS[text.chars[at]] == OPEN else -1
            at = text.seek(at + 1, end, OPEN | CLOSE)
        if depth == 0:
            return end
        return end + 1 if depth == 1 and KINDS[text.chars[end]] == CLOSE else -1

    def holds(self, word: cython.int, start: cython.int, end: cython.int) -> cython.bint:
        """Whether a word is written exactly as the text from `start` to `end`."""
        at = self.starts[word]
        if self.ends[word] - at != end - start:
            return False
        while start < end and self.text.chars[at] == self.text.chars[start]:
            at, start = at + 1, start + 1
        return start == end

    def gap_after(self, word: cython.int) -> cython.int:
        return self.gaps[word - 1] if word else self.last_gap


@cython.cfunc
@cython.exceptval(check=False)
def _is_article(text: Text, letter: cython.int) -> cython.bint:
    """Whether a lone capital is so only because it opens a sentence."""
    return text.chars[letter + 1] == ord(" ") and text.chars[text.skip_back(letter, SPACE) - 1] in b".:!?\0"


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
def _gap_of(character: cython.int) -> cython.int:
    if character in b" \r\f\v":
        return BLANK
    if character in b"\n\t":
        return BLANK | LINE
    if character == ord("-"):
        return HYPHEN
    if character in b"/+&":
        return SLASH
    if character in b",:":
        return PAUSE
    if character == ord("."):
        return DOT
    if character in b"([{)]}":
        return BRACKETS
    if character in b"\"'*_`":
        return QUOTES
    return GLUE if character in b"%@" else END


@cython.cfunc
@cython.exceptval(check=False)
def _in_context(text: Text, start: cython.int, end: cython.int, gap: cython.int) -> cython.int:
    """Settle what a gap's punctuation means from the words on its two sides."""
    if (
        gap & QUOTES
        and text.chars[end - 1] == ord("'")
        and text.chars[end] in b"sS"
        and not KINDS[text.chars[end + 1]] & WORD
    ):
        return SUFFIX
    if gap == QUOTES and text.chars[start - 1] in b"lLd" and not KINDS[text.chars[start - 2]] & WORD:
        return BLANK  # An elided article: l'Agence.
    if gap == HYPHEN | BLANK | LINE and text.chars[start] == ord("-") and KINDS[text.chars[end]] == LOWER:
        return SUFFIX
    if gap & (HYPHEN | LINE) == HYPHEN | LINE and text.chars[start] != ord("-"):
        return gap | END
    if gap & (PAUSE | DOT) and not gap & BLANK and end < text.end and KINDS[text.chars[end]] & WORD:
        run_on: cython.bint = (
            gap & DOT != 0 and KINDS[text.chars[end]] == UPPER and text.skip_back(start, LOWER) < start - 2
        )
        return gap | END if run_on else gap & ~(PAUSE | DOT) | GLUE
    if gap == PAUSE | BLANK and KINDS[text.chars[start - 1]] == DIGIT and text.chars[end + 1] == ord("-"):
        return GLUE if KINDS[text.chars[end]] == DIGIT else gap  # 1, 3-diol
    if gap & DOT and gap & BLANK and KINDS[text.chars[end]] & (UPPER | DIGIT):
        word = text.skip_back(start, WORD)
        initial: cython.bint = (
            start - word <= 2 and KINDS[text.chars[word]] == UPPER and text.chars[start] == ord(".")
        )
        return gap if initial and not gap & LINE else gap | END
    return gap
