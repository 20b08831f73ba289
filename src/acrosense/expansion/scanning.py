# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The places in a text that may hold a short form: those that are known, and those shaped like one."""

from collections.abc import Sequence

import cython

LONGEST = cython.declare(cython.Py_ssize_t, 40)  # characters in a short form
_SEED = cython.declare(cython.uint, 5381)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _in_word(character: cython.Py_UCS4) -> cython.bint:
    if character < "\x80":
        return "a" <= character <= "z" or "A" <= character <= "Z" or "0" <= character <= "9"
    return character.isalnum()


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_capital(character: cython.Py_UCS4) -> cython.bint:
    return "A" <= character <= "Z" or (character >= "\x80" and character.isupper())


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _at(text: str, offset: cython.Py_ssize_t) -> cython.Py_UCS4:
    """The character at an offset, or a line end outside the text."""
    if 0 <= offset < len(text):
        return text[offset]
    return "\n"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _hashed(state: cython.uint, character: cython.Py_UCS4) -> cython.uint:
    code: cython.uint = ord(character)
    return ((state ^ code) * 16777619) & 0x7FFFFFFF


@cython.final
@cython.cclass
class Forms:
    """A set of short forms. A bitmap of their beginnings rules out most words with no look-up.

    It also holds the forms of `base`, which many small sets can share.
    """

    forms: frozenset  # type: ignore[type-arg]
    base: frozenset  # type: ignore[type-arg]
    marks: cython.uchar[::1]
    mask: cython.uint

    def __init__(self, forms: object, base: object = None) -> None:
        self.forms = frozenset(forms)  # type: ignore[call-overload]
        size: cython.Py_ssize_t = 1 << min(22, max(8, len(self.forms).bit_length() + 3))
        self.base, marks = frozenset(), bytearray(size)
        if base is not None:
            shared: Forms = base  # type: ignore[assignment]
            # Repeating a bitmap gives that of the same forms under a wider mask.
            self.base, marks = shared.forms, bytearray(shared.marks) * max(1, size // len(shared.marks))
        self.marks, self.mask = marks, len(marks) - 1
        form: str
        at: cython.Py_ssize_t
        for form in self.forms:
            state: cython.uint = _SEED
            for at in range(len(form)):
                state = _hashed(state, form[at])
                if not _in_word(_at(form, at + 1)) or not _in_word(form[at]):
                    self.marks[(state >> 8) & self.mask] |= 1 << (state & 7)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def may_begin(self, state: cython.uint) -> cython.bint:
        return self.marks[(state >> 8) & self.mask] >> (state & 7) & 1

    @cython.cfunc
    def holds(self, form: str) -> cython.bint:
        return form in self.forms or form in self.base

    @cython.cfunc
    def longest(self, text: str, start: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> tuple:  # type: ignore[type-arg]
        """The end of the longest form or plural of one that starts here, and that form; or (0, "")."""
        found = (0, "")
        state: cython.uint = _SEED
        at: cython.Py_ssize_t
        for at in range(start, min(limit, start + LONGEST)):
            state = _hashed(state, text[at])
            if _in_word(_at(text, at + 1)):
                continue
            if self.may_begin(state) and self.holds(text[start : at + 1]):
                found = (at + 1, text[start : at + 1])
            elif text[at] == "s" and _takes_plural(text, start, at) and self.holds(text[start:at]):
                found = (at + 1, text[start:at])
            if not self.may_begin(state):
                break
        return found


@cython.cfunc
@cython.exceptval(check=False)
def _capitals(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at in range(start, end):
        count += _is_capital(text[at])
    return count


@cython.cfunc
@cython.exceptval(check=False)
def _takes_plural(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """SNP, mAb and siRNA do. Ra does not, as Ras is another word."""
    return end - start >= 2 and (_capitals(text, start + 1, end) > 0 or "0" <= text[end - 1] <= "9")


@cython.cfunc
@cython.exceptval(check=False)
def _word_end(text: str, at: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while at < limit and _in_word(text[at]):
        at += 1
    return at


@cython.cfunc
@cython.exceptval(check=False)
def _compound_end(text: str, end: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Past the joined parts that belong to a short form: -L1, -19, -PCR and &D, but not -positive."""
    while end + 1 < limit and text[end] in "-&":
        part: cython.Py_ssize_t = _word_end(text, end + 1, limit)
        length: cython.Py_ssize_t = part - end - 1
        numeric: cython.bint = "0" <= text[end + 1] <= "9" and length <= 3
        if not length or not (numeric or 2 * _capitals(text, end + 1, part) >= length):
            break
        end = part
    return end


@cython.cfunc
@cython.exceptval(check=False)
def _dotted_end(text: str, start: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """The end of two or more dotted capitals, as in U.S.A., or 0."""
    end: cython.Py_ssize_t = start
    while end + 1 < min(limit, start + LONGEST) and _is_capital(text[end]) and text[end + 1] == ".":
        end += 2
    return end if end - start >= 4 and not _in_word(_at(text, end)) else 0


@cython.cfunc
@cython.exceptval(check=False)
def _opens_address(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Whether a word begins a URL, a DOI, an e-mail address or a name in a program."""
    after: cython.Py_UCS4 = _at(text, end)
    if after == ":":
        return _at(text, end + 1) == "/"
    if after == ".":
        return end - start == 3 and text[start] == "w" and text[start + 1] == "w"
    if after == "/":
        return _at(text, start - 1) == "." and _at(text, start - 2) == "0" and end - start >= 4
    return after == "@" or (after == "_" and _in_word(_at(text, end + 1)))


@cython.cfunc
@cython.exceptval(check=False)
def _beside_capitals(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Whether the word before or after looks shouted too."""
    before: cython.Py_ssize_t = start - 2 - (_at(text, start - 2) == ",")
    after: cython.Py_ssize_t = end + 1 + (_at(text, end) == ",")
    return (_at(text, start - 1) in " -" and _is_capital(_at(text, before))) or (
        _at(text, after - 1) in " -" and _is_capital(_at(text, after)) and not _at(text, after + 1).islower()
    )


def scan(
    text: str, defined: Sequence[tuple[int, int]], own: Forms, known: Forms
) -> list[tuple[int, int, str, bool]]:
    """(start, end, form, whether capitals stand beside it) for each place, in order and without overlap.

    `defined` holds the sorted spans of the short forms in definitions, which are taken as they are.
    `own` forms come before `known` ones. A plural has its singular as its form, where that is listed.
    """
    hits: list[tuple[int, int, str, bool]] = []
    at: cython.Py_ssize_t = 0
    for start, end in defined:
        if at <= start < end <= len(text):
            _scan_between(hits, text, at, start, own, known)
            hits.append((start, end, text[start:end], False))
            at = end
    _scan_between(hits, text, at, len(text), own, known)
    return hits


@cython.cfunc
def _scan_between(
    hits: list,  # type: ignore[type-arg]
    text: str,
    at: cython.Py_ssize_t,
    limit: cython.Py_ssize_t,
    own: Forms,
    known: Forms,
) -> cython.void:
    while at < limit:
        start: cython.Py_ssize_t = at
        state: cython.uint = _SEED
        stem: cython.uint = _SEED
        capitals: cython.Py_ssize_t = 0
        while at < limit and _in_word(text[at]):
            stem, state = state, _hashed(state, text[at])
            capitals += _is_capital(text[at])
            at += 1
        if at == start:
            at += 1
        elif _at(text, at) != " " and _opens_address(text, start, at):
            while at < limit and not text[at].isspace():
                at += 1
        elif (
            capitals > 1
            or own.may_begin(state)
            or known.may_begin(state)
            or (text[at - 1] == "s" and (own.may_begin(stem) or known.may_begin(stem)))
            or (capitals and at - start == 1)
        ):
            at = _take(hits, text, start, at, limit, own, known)


@cython.cfunc
def _take(
    hits: list,  # type: ignore[type-arg]
    text: str,
    start: cython.Py_ssize_t,
    word_end: cython.Py_ssize_t,
    limit: cython.Py_ssize_t,
    own: Forms,
    known: Forms,
) -> cython.Py_ssize_t:
    """Add the short form that starts with this word, if any, and return where to go on."""
    end: cython.Py_ssize_t
    known_end: cython.Py_ssize_t
    end, form = own.longest(text, start, limit)
    known_end, known_form = known.longest(text, start, limit)
    # With PD defined, PD-L1 is still a short form of its own, but PD-related and PD-2 are not.
    if not end or (known_end > end + 1 and _capitals(text, end, known_end) > 0):
        end, form = known_end, known_form
        whole: cython.Py_ssize_t = _dotted_end(text, start, limit)
        if not whole:
            whole = _compound_end(text, max(end, word_end), min(limit, start + LONGEST))
            if _capitals(text, start, max(end, word_end)) < 2 and _at(text, word_end) != "&":
                whole = 0
        if whole > end and not _has_own_part(text, max(end, word_end), whole, own):
            end, form = whole, text[start:whole]
        elif not end and _capitals(text, start, word_end) > 1:
            end, form = word_end, text[start:word_end]
    if not end or _in_word(_at(text, end)):
        return word_end
    hits.append((start, end, form, _beside_capitals(text, start, end)))
    return end


@cython.cfunc
def _has_own_part(text: str, first: cython.Py_ssize_t, last: cython.Py_ssize_t, own: Forms) -> cython.bint:
    at: cython.Py_ssize_t
    for at in range(first, last):  # noqa: SIM110  (a generator would not compile to a C loop)
        if text[at] == "-" and own.longest(text, at + 1, last)[0] > at + 2:
            return True
    return False
