# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""The places in a text that may hold a short form: those that are known, and those shaped like one."""

from collections.abc import Collection

import cython

from acrosense.contexts.terms import Words

LONGEST = cython.declare(cython.Py_ssize_t, 40)  # characters in a short form
_NOTHING: frozenset = frozenset()
SPACED = cython.declare(cython.int, 16)  # marks a beginning of forms that hold a space


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _at(text: str, offset: cython.Py_ssize_t) -> cython.Py_UCS4:
    """The character at an offset, or a line end outside the text."""
    if 0 <= offset < len(text):
        return text[offset]
    return "\n"


@cython.cfunc
@cython.exceptval(check=False)
def _capitals(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at in range(start, end):
        character: cython.Py_UCS4 = text[at]
        count += character.isupper()
    return count


@cython.final
@cython.cclass
class Forms:
    """A set of short forms, with a table that rules out most words with no look-up.

    For each first word, the table has two bytes: how many words its forms can have, and a bit for each of
    their lengths.

    The set also holds the forms of `base`, which many small sets can share.
    """

    forms: frozenset
    base: frozenset
    lengths: bytearray
    mask: cython.uint

    def __init__(self, forms: Collection[str], base: object = None) -> None:
        self.forms, self.base = frozenset(forms), _NOTHING
        size: cython.Py_ssize_t = 1 << min(21, max(9, len(forms).bit_length() + 3))
        if base is None:
            self.lengths = bytearray(size)
        else:
            shared: Forms = base
            # Repeating a table gives that of the same forms under a wider mask.
            self.base, self.lengths = shared.forms, shared.lengths * max(1, size // len(shared.lengths))
        self.mask = len(self.lengths) - 1
        if forms:
            self._index(forms)

    @cython.cfunc
    def _index(self, forms: object) -> cython.void:
        words = Words("\n".join(forms))  # type: ignore[arg-type]
        cells: cython.uint[::1] = words.cells
        count: cython.Py_ssize_t = words.count
        word: cython.Py_ssize_t = 0
        end: cython.Py_ssize_t = -1
        form: str
        for form in forms:
            end += 1 + len(form)
            first: cython.Py_ssize_t = word
            while word < count and cells[3 * word + 1] < end:
                word += 1
            if word > first:
                slot: cython.Py_ssize_t = self.slot(cells[3 * first], form[0])
                held: cython.int = self.lengths[slot]
                self.lengths[slot] = (
                    max(held & 15, min(word - first, 8)) | held & SPACED | SPACED * (" " in form)
                )
                self.lengths[slot + 1] |= 1 << (len(form) & 7)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def slot(self, term: cython.uint, initial: cython.Py_UCS4) -> cython.Py_ssize_t:
        code: cython.uint = ord(initial)
        return (term + 6 * code) << 1 & self.mask

    @cython.cfunc
    def holds(self, form: str) -> cython.bint:
        return form in self.forms or form in self.base


@cython.final
@cython.cclass
class Scanner:
    """Steps through a text's places in order. `own` forms come before `known` ones.

    A place's form is its text, or the singular of that where it is listed.
    """

    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    form: str
    text: str
    cells: cython.uint[::1]
    count: cython.Py_ssize_t
    word: cython.Py_ssize_t
    limit: cython.Py_ssize_t
    own: Forms
    known: Forms

    def __init__(self, words: object, own: Forms, known: Forms) -> None:
        self.text, self.cells, self.count = words.text, words.cells, words.count
        self.own, self.known, self.form = own, known, ""
        self.word = self.start = self.end = self.limit = 0

    def between(self, first: cython.Py_ssize_t, limit: cython.Py_ssize_t) -> list[tuple[int, int, str, bool]]:
        """(start, end, form, whether capitals stand beside it) for each place. Ranges must come in order."""
        hits = []
        self.limit = min(limit, len(self.text))
        while self.word < self.count and self._end_of(self.word) <= self.limit:
            term: cython.uint = self.cells[3 * self.word]
            self.start, self.end = self.cells[3 * self.word + 1], self._end_of(self.word)
            if self.start < first:
                pass
            elif _at(self.text, self.end) != " " and self._opens_address():
                first = self.end
                while first < self.limit and not _at(self.text, first).isspace():
                    first += 1
            elif self._may_begin(term) and self._match():
                first = self.end
                if not self._names_a_file():
                    hits.append((self.start, self.end, self.form, self._beside_capitals()))
            self.word += 1
        return hits

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _end_of(self, word: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.cells[3 * word + 2]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _may_begin(self, term: cython.uint) -> cython.bint:
        initial: cython.Py_UCS4 = self.text[self.start]
        if (
            self.own.lengths[self.own.slot(term, initial)]
            or self.known.lengths[self.known.slot(term, initial)]
        ):
            return True
        if self.end - self.start == 1:
            return _at(self.text, self.end) in ".&" and initial.isupper()  # U.S. and R&D
        return term & 1 == 1 and term != 1  # It has two capitals, and is no number.

    @cython.cfunc
    def _match(self) -> cython.bint:
        """Set `end` and `form` to the short form that starts with this word, if there is one."""
        text: str = self.text
        word_end: cython.Py_ssize_t = self.end
        own_end: cython.Py_ssize_t = self._longest(self.own, self.word, 0)
        own_form: str = self.form
        self.end = self._longest(self.known, self.word, own_end + 1 if own_end else 0)
        # With PD defined, PD-L1 is still a short form of its own, but PD-related and PD-2 are not.
        if own_end and not (self.end and _capitals(text, own_end, self.end)):
            self.end, self.form = own_end, own_form
            return True
        shaped: cython.bint = _capitals(text, self.start, max(self.end, word_end)) > 1
        whole: cython.Py_ssize_t = self._dotted_end()
        if not whole and (shaped or _at(text, word_end) == "&"):
            whole = self._compound_end(max(self.end, word_end))
        if whole > self.end and (shaped or whole > word_end):
            self.end, self.form = whole, text[self.start : whole]
        return self.end > 0

    @cython.cfunc
    def _longest(
        self, forms: Forms, first: cython.Py_ssize_t, beyond: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The end, past `beyond`, of the longest form or plural from a word on, or 0. Sets `form`."""
        text: str = self.text
        start: cython.Py_ssize_t = self.cells[3 * first + 1]
        slot: cython.Py_ssize_t = forms.slot(self.cells[3 * first], text[start])
        held: cython.int = forms.lengths[slot]
        sizes: cython.int = forms.lengths[slot + 1]
        words: cython.Py_ssize_t = min(held & 15, 1)
        while words < min(held & 15, self.count - first):
            if not held & SPACED and _at(text, self.cells[3 * (first + words) + 1] - 1) == " ":
                break
            words += 1
        last: cython.Py_ssize_t
        for last in range(first + words - 1, first - 1, -1):
            end: cython.Py_ssize_t = self._end_of(last)
            if end > min(self.limit, start + LONGEST) or end <= beyond:
                continue
            marked: cython.Py_ssize_t = end  # past the marks that may end a form, as in q.d. and C++
            while marked < min(self.limit, end + 2) and _at(text, marked) in ".+#)]":
                marked += 1
            marked -= marked > end and _at(text, marked).isalnum()
            stop: cython.Py_ssize_t
            for stop in range(marked, end - 1, -1):
                if sizes >> ((stop - start) & 7) & 1:
                    self.form = text[start:stop]
                    # One word with two capitals is taken even if unknown, so it need not be looked up.
                    shaped: cython.bint = stop == end and last == first and self.cells[3 * first] & 1
                    if (shaped and forms is self.known and text[start].isalpha()) or forms.holds(self.form):
                        return stop
            # SNP, mAb and siRNA take a plural. Ra does not, as Ras is another word.
            if (
                text[end - 1] == "s"
                and sizes >> ((end - 1 - start) & 7) & 1
                and _capitals(text, start + 1, end)
            ):
                self.form = text[start : end - 1]
                if forms.holds(self.form):
                    return end
        return 0

    @cython.cfunc
    def _compound_end(self, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Past the joined parts that belong to a short form: -L1, -19, -PCR and &D, but not -positive.

        A compound with a part that the text defines falls apart.
        """
        whole: cython.Py_ssize_t = end
        form: str = self.form
        word: cython.Py_ssize_t
        for word in range(self.word + 1, self.count):
            start: cython.Py_ssize_t = self.cells[3 * word + 1]
            length: cython.Py_ssize_t = self._end_of(word) - start
            if start < end:
                continue
            if start != whole + 1 or _at(self.text, whole) not in "-&":
                break
            numeric: cython.bint = _at(self.text, start).isdigit() and length <= 3
            if start + length > min(self.limit, self.start + LONGEST):
                break
            if not numeric and 2 * _capitals(self.text, start, start + length) < length:
                break
            if length > 1 and self._longest(self.own, word, 0):
                whole = end
                break
            whole = start + length
        self.form = form
        return whole

    @cython.cfunc
    @cython.exceptval(check=False)
    def _dotted_end(self) -> cython.Py_ssize_t:
        """The end of two or more dotted capitals, as in U.S.A., or 0."""
        end: cython.Py_ssize_t = self.start
        while end + 1 < min(self.limit, self.start + LONGEST):
            if _at(self.text, end + 1) != "." or not _at(self.text, end).isupper():
                break
            end += 2
        return end if end - self.start >= 4 and not _at(self.text, end).isalnum() else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _opens_address(self) -> cython.bint:
        """Whether this word begins a URL, a DOI, an e-mail address or a name in a program."""
        text: str = self.text
        after: cython.Py_UCS4 = _at(text, self.end)
        if after == ":":
            return _at(text, self.end + 1) == "/"
        if after == ".":
            return self.end - self.start == 3 and text[self.start] == "w" and text[self.start + 1] == "w"
        if after == "/":
            return (
                _at(text, self.start - 1) == "."
                and _at(text, self.start - 2) == "0"
                and self.end - self.start >= 4
            )
        return after == "@" or (after == "_" and _at(text, self.end + 1).isalnum())

    @cython.cfunc
    @cython.exceptval(check=False)
    def _names_a_file(self) -> cython.bint:
        text: str = self.text
        return (
            _at(text, self.end) == "."
            and _at(text, self.end + 1).islower()
            and _at(text, self.end + 2).islower()
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _beside_capitals(self) -> cython.bint:
        """Whether the word before or after looks shouted too."""
        text: str = self.text
        before: cython.Py_ssize_t = self.start - 2 - (_at(text, self.start - 2) == ",")
        after: cython.Py_ssize_t = self.end + 1 + (_at(text, self.end) == ",")
        if _at(text, self.start - 1) in " -" and _at(text, before).isupper():
            return True
        return (
            _at(text, after - 1) in " -" and _at(text, after).isupper() and not _at(text, after + 1).islower()
        )
