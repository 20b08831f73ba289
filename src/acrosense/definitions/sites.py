# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""A site: something that looks like a short form, and the side on which its long form would stand."""

from __future__ import annotations

import cython

if not cython.compiled:
    from acrosense.definitions.characters import (
        CLOSE,
        DIGIT,
        JOINER,
        LETTER,
        LOWER,
        MARK,
        OPEN,
        QUOTE,
        SPACE,
        UPPER,
        WORD,
    )
    from acrosense.definitions.roles import CUE, FILLER, NEEDS_FILLER
    from acrosense.definitions.text import KINDS, SMALL, Text

    # What joins the two forms.
    BRACKET, CUED, COLON, DASH, COMMA, QUOTED, SPACED = range(7)
    # What a form borders on, from the firmest boundary to none.
    AT_BRACKET, AT_LINE, AT_SEMICOLON, AT_STOP, AT_COMMA, AT_OTHER = range(6)
    AT_WORD, AT_NUMBER, AT_YEAR, AT_IDENTIFIER = range(6, 10)

_LONGEST_SHORT = cython.declare(cython.int, 30)


class Site:
    """The short form is `start` to `end`. The long form ends at `edge` if `long_first`, else starts there.

    In a bracket, `part` counts the items before the short form, and `partial` says that the
    form is only a piece of its item, or stands a word away from the bracket.
    """

    def __init__(self, text: Text) -> None:
        self.text = text
        self.edge, self.long_first = 0, True

    def begin(self, pattern: cython.int, cue: cython.int) -> cython.void:
        self.pattern, self.cue, self.part, self.bracket, self.partial = pattern, cue, 0, -1, False

    def take(self, start: cython.int, end: cython.int) -> cython.bint:
        """Make this span the short form, if it has the shape of one."""
        text = self.text
        if not 0 < end - start <= _LONGEST_SHORT:
            return False
        uppers: cython.int = 0
        lowers: cython.int = 0
        digits: cython.int = 0
        dots: cython.int = 0
        letter_set: cython.ulonglong = 0
        self.spaces = self.joiners = 0
        for at in range(start, end):
            code = text.chars[at]
            kind = KINDS[code]
            if kind & WORD:
                uppers += kind == UPPER
                lowers += kind == LOWER
                digits += kind == DIGIT
                letter_set |= cython.cast(cython.ulonglong, 1) << (SMALL[code] & 63)
            elif kind == SPACE:
                self.spaces += KINDS[text.chars[at - 1]] != SPACE
            elif kind & (JOINER | OPEN | CLOSE) or code in b",'_":
                self.joiners += 1
                dots += code == ord(".")
            else:
                return False
        if dots == 1 and text.chars[end - 1] == ord(".") and (self.pattern != BRACKET or not lowers):
            end, self.joiners = end - 1, self.joiners - 1
        self.start, self.end, self.letter_set = start, end, letter_set
        self.uppers, self.lowers, self.digits = uppers, lowers, digits
        if not KINDS[text.chars[start]] & (LETTER | DIGIT) and text.chars[start] != ord("["):
            return False
        return uppers + lowers > 0 and self.spaces <= 2 + dots

    def take_token_before(self, end: cython.int) -> cython.bint:
        text = self.text
        start = end
        while KINDS[text.chars[start - 1]] & (WORD | JOINER) and start >= end - _LONGEST_SHORT:
            if _is_double_hyphen(text, start - 2):
                break
            start -= 1
        return self.take(start, end)

    def take_token_after(self, start: cython.int) -> cython.bint:
        text = self.text
        end = start
        while KINDS[text.chars[end]] & (WORD | JOINER) and end <= start + _LONGEST_SHORT:
            if _is_double_hyphen(text, end):
                break
            end += 1
        return self.take(start, end - (text.chars[end - 1] in b"-/"))

    def offer(self, sink: Sink, edge: cython.int, long_first: cython.bint) -> cython.int:
        self.edge, self.long_first = edge, long_first
        return sink.consider(self)

    def is_acronym(self) -> cython.bint:
        """Whether the form's capitals set it apart from an ordinary word."""
        if self.uppers != 1:
            return self.uppers > 1
        return self.digits > 0 or KINDS[self.text.chars[self.start]] != UPPER

    def has_letter(self, at: cython.int) -> cython.bint:
        """Whether the short form may hold the character at `at`. It errs towards yes."""
        return self.letter_set >> (SMALL[self.text.chars[at]] & 63) & 1 != 0


class Sink:
    """What the scan hands each site to."""

    def consider(self, site: Site) -> cython.int:
        raise NotImplementedError


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_double_hyphen(text: Text, at: cython.int) -> cython.bint:
    return text.chars[at] == ord("-") and text.chars[at + 1] == ord("-")


def follower(text: Text, at: cython.int) -> cython.int:
    """What comes after the form that ends at `at`."""
    after = text.skip(at, SPACE | QUOTE)
    character = text.chars[after]
    if KINDS[text.chars[after]] == CLOSE:
        return AT_BRACKET
    if character == ord("|") or _breaks_line(text, at, after):
        return AT_LINE
    if character in b":=#":
        number = _number_at(text, text.skip(after + 1, SPACE))
        return number if number else AT_OTHER
    if KINDS[text.chars[after]] == DIGIT:
        return _number_at(text, after)
    return AT_WORD if KINDS[text.chars[after]] & LETTER else _punctuation(character)


def leader(text: Text, at: cython.int) -> cython.int:
    """What comes before the form that starts at `at`. A list's bullet counts as the start of a line."""
    before = text.skip_back(at, SPACE | QUOTE)
    character = text.chars[before - 1]
    if character == ord("|") or _breaks_line(text, before, at):
        return AT_LINE
    if character in b"-+[#>.)":
        marker = text.skip_back(before - 1, DIGIT | QUOTE)
        indent = text.skip_back(marker, SPACE)
        if _breaks_line(text, indent, marker):
            return AT_LINE
    if KINDS[text.chars[before - 1]] == OPEN:
        return AT_BRACKET
    return AT_WORD if KINDS[text.chars[before - 1]] & WORD else _punctuation(character)


@cython.cfunc
@cython.exceptval(check=False)
def _punctuation(character: cython.int) -> cython.int:
    if character in b";:":
        return AT_SEMICOLON
    if character in b".!?":
        return AT_STOP
    return AT_COMMA if character in b",-\x1e" else AT_OTHER


@cython.cfunc
@cython.exceptval(check=False)
def _breaks_line(text: Text, start: cython.int, end: cython.int) -> cython.bint:
    while start < end and text.chars[start] not in b"\n\r\t":
        start += 1
    return start < end


@cython.cfunc
@cython.exceptval(check=False)
def _number_at(text: Text, at: cython.int) -> cython.int:
    """Tell a year and a database identifier from other numbers. 0 when there is no number."""
    digits = text.skip(at, DIGIT) - at
    if digits == 4 and (
        (text.chars[at] == ord("2") and text.chars[at + 1] == ord("0")) or text.chars[at + 1] == ord("9")
    ):
        return AT_YEAR
    if digits >= 3 or (digits and text.skip(at, DIGIT | JOINER) - at >= 7 and _dots(text, at) >= 3):
        return AT_IDENTIFIER
    return AT_NUMBER if digits else 0


@cython.cfunc
@cython.exceptval(check=False)
def _dots(text: Text, at: cython.int) -> cython.int:
    dots: cython.int = 0
    for place in range(at, text.skip(at, DIGIT | JOINER) - 1):
        dots += text.chars[place] == ord(".")
    return dots


def edge_before(text: Text, at: cython.int) -> cython.int:
    """Where the words before `at` end, passing over quotes, emphasis, a link's target and a reference."""
    end = text.skip_back(at, SPACE | QUOTE)
    if KINDS[text.chars[end - 1]] != CLOSE:
        return end
    opener = text.seek_back(end - 1, end - 200, OPEN | CLOSE) - 1
    if KINDS[text.chars[opener]] != OPEN:
        return end
    if text.chars[opener - 1] == ord("]"):
        return text.skip_back(opener - 1, QUOTE)
    numbered: cython.bint = (
        text.seek(opener, end, DIGIT) < end and text.seek(opener, end, LOWER | MARK) == end
    )
    if numbered and (KINDS[text.chars[opener - 1]] == SPACE or text.chars[opener] == ord("[")):
        return text.skip_back(opener, SPACE | QUOTE)
    return end


def cue_strength(text: Text, end: cython.int) -> cython.int:
    """How strong a cue the word that ends here is, or 0."""
    role = text.role(end)
    if not text.kinds & LOWER:
        return 0
    if role & NEEDS_FILLER and not text.role(text.skip(text.skip(end, SPACE), WORD)) & FILLER:
        return 0
    return role & CUE
