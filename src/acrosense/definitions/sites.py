# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""A site: something that looks like a short form, and the side on which its long form would stand."""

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
        self.uppers = self.lowers = self.digits = self.spaces = self.joiners = self.letter_set = 0
        dots: cython.int = 0
        for at in range(start, end):
            code = text.code(at)
            kind = KINDS[code]
            if kind & WORD:
                self.uppers += kind == UPPER
                self.lowers += kind == LOWER
                self.digits += kind == DIGIT
                self.letter_set |= 1 << SMALL[code] % 31
            elif kind == SPACE:
                self.spaces += text.kind(at - 1) != SPACE
            elif kind & (JOINER | OPEN | CLOSE) or code == ord(",") or code == ord("'") or code == ord("_"):
                self.joiners += 1
                dots += code == ord(".")
            else:
                return False
        if dots == 1 and text.char(end - 1) == "." and (self.pattern != BRACKET or not self.lowers):
            end, self.joiners = end - 1, self.joiners - 1
        self.start, self.end = start, end
        opens_well: cython.bint = text.kind(start) & (LETTER | DIGIT) != 0 or text.char(start) == "["
        return opens_well and self.uppers + self.lowers > 0 and self.spaces <= 2 + dots

    def take_token_before(self, end: cython.int) -> cython.bint:
        text = self.text
        start = text.skip_back(end, WORD | JOINER)
        for at in range(end - 2, start - 1, -1):
            if _is_double_hyphen(text, at):
                return self.take(at + 2, end)
        return self.take(start, end)

    def take_token_after(self, start: cython.int) -> cython.bint:
        text = self.text
        end = text.skip(start, WORD | JOINER)
        for at in range(start, end - 1):
            if _is_double_hyphen(text, at):
                return self.take(start, at)
        return self.take(start, end - (text.char(end - 1) in "-/"))

    def is_acronym(self) -> cython.bint:
        """Whether the form's capitals set it apart from an ordinary word."""
        if self.uppers != 1:
            return self.uppers > 1
        return self.digits > 0 or self.text.kind(self.start) != UPPER

    def has_letter(self, at: cython.int) -> cython.bint:
        """Whether the short form may hold the character at `at`. It errs towards yes."""
        return self.letter_set >> SMALL[self.text.code(at)] % 31 & 1 != 0


class Sink:
    """What the scan hands each site to."""

    def consider(self, site: Site) -> cython.int:
        raise NotImplementedError


@cython.cfunc
@cython.exceptval(check=False)
def _is_double_hyphen(text: Text, at: cython.int) -> cython.bint:
    return text.code(at) == ord("-") and text.code(at + 1) == ord("-")


def follower(text: Text, at: cython.int) -> cython.int:
    """What comes after the form that ends at `at`."""
    after = text.skip(at, SPACE | QUOTE)
    character = text.char(after)
    if text.kind(after) == CLOSE:
        return AT_BRACKET
    if after == text.size or character == "|" or _breaks_line(text, at, after):
        return AT_LINE
    if character in ":=#":
        number = _number_at(text, text.skip(after + 1, SPACE))
        return number if number else AT_OTHER
    if text.kind(after) == DIGIT:
        return _number_at(text, after)
    return AT_WORD if text.kind(after) & LETTER else _punctuation(character)


def leader(text: Text, at: cython.int) -> cython.int:
    """What comes before the form that starts at `at`. A list's bullet counts as the start of a line."""
    before = text.skip_back(at, SPACE | QUOTE)
    character = text.char(before - 1)
    if before == 0 or character == "|" or _breaks_line(text, before, at):
        return AT_LINE
    if character in "-+[#>.)":
        marker = text.skip_back(before - 1, DIGIT | QUOTE)
        indent = text.skip_back(marker, SPACE)
        if indent == 0 or _breaks_line(text, indent, marker):
            return AT_LINE
    if text.kind(before - 1) == OPEN:
        return AT_BRACKET
    return AT_WORD if text.kind(before - 1) & WORD else _punctuation(character)


@cython.cfunc
@cython.exceptval(check=False)
def _punctuation(character: cython.Py_UCS4) -> cython.int:
    if character in ";:":
        return AT_SEMICOLON
    if character in ".!?":
        return AT_STOP
    return AT_COMMA if character in ",-\xfe" else AT_OTHER


@cython.cfunc
@cython.exceptval(check=False)
def _breaks_line(text: Text, start: cython.int, end: cython.int) -> cython.bint:
    while start < end and text.char(start) not in "\n\r\t":
        start += 1
    return start < end


@cython.cfunc
@cython.exceptval(check=False)
def _number_at(text: Text, at: cython.int) -> cython.int:
    """Tell a year and a database identifier from other numbers. 0 when there is no number."""
    digits = text.skip(at, DIGIT) - at
    if digits == 4 and ((text.char(at) == "2" and text.char(at + 1) == "0") or text.char(at + 1) == "9"):
        return AT_YEAR
    if digits >= 3 or (digits and text.skip(at, DIGIT | JOINER) - at >= 7 and _dots(text, at) >= 3):
        return AT_IDENTIFIER
    return AT_NUMBER if digits else 0


@cython.cfunc
@cython.exceptval(check=False)
def _dots(text: Text, at: cython.int) -> cython.int:
    dots: cython.int = 0
    for place in range(at, text.skip(at, DIGIT | JOINER) - 1):
        dots += text.char(place) == "."
    return dots


def edge_before(text: Text, at: cython.int) -> cython.int:
    """Where the words before `at` end, passing over quotes, emphasis, a link's target and a reference."""
    end = text.skip_back(at, SPACE | QUOTE)
    if text.kind(end - 1) != CLOSE:
        return end
    opener = text.seek_back(end - 1, max(0, end - 200), OPEN | CLOSE) - 1
    if text.kind(opener) != OPEN:
        return end
    if text.char(opener - 1) == "]":
        return text.skip_back(opener - 1, QUOTE)
    numbered: cython.bint = (
        text.seek(opener, end, DIGIT) < end and text.seek(opener, end, LOWER | MARK) == end
    )
    if numbered and (text.kind(opener - 1) == SPACE or text.char(opener) == "["):
        return text.skip_back(opener, SPACE | QUOTE)
    return end
