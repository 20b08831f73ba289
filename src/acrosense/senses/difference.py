# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""What is left of two long forms when the words that correspond are paired off."""

import cython
from rapidfuzz.distance import Indel, Prefix

from acrosense.senses.forms import PLAIN, Form, Word
from acrosense.senses.lexicon import LOWER
from acrosense.senses.wording import SUFFIXES

MOST_WORDS = 30  # A side's unpaired words are the bits of one integer.

_LIKENESS = cython.declare(cython.double, 0.62)
_JOINT_LIKENESS = cython.declare(cython.double, 0.85)
_LONG_STEM = 9  # Words that start with this many letters in common are related, whatever follows.
_LONGEST_NESTED = 6
_ORDINARY = 9  # The commonness of an everyday word.

_similarity = Indel.normalized_similarity
_common_prefix = Prefix.similarity


@cython.final
@cython.cclass
class _Side:
    """One long form, and which of its words are still free."""

    texts: tuple[str, ...]
    words: tuple[Word, ...]
    size: cython.int
    free: cython.int

    def __init__(self, form: Form) -> None:
        self.texts, self.words = form.texts, form.words
        self.size = min(len(form.texts), MOST_WORDS)
        self.free = (1 << self.size) - 1

    @cython.cfunc
    def has(self, position: cython.int) -> cython.bint:
        return self.free >> position & 1 == 1

    @cython.cfunc
    def take(self, start: cython.int, end: cython.int) -> cython.void:
        self.free &= ~((1 << end) - (1 << start))

    @cython.cfunc
    def left(self) -> list[Word]:
        i: cython.int  # noqa: F842 (it types the comprehension's counter)
        return [self.words[i] for i in range(self.size) if self.has(i)]


class Difference:
    """Two forms, of which `a` has the shorter key, and the letters of their short form, if it is known.

    `a_rest` and `b_rest` are the words that the other form lacks, run together. Of those words, `a_extra`
    and `b_extra` have no counterpart at all: no respelling, synonym or nested abbreviation. `a_free` and
    `b_free` have a bit for the position of each.
    """

    def __init__(self, one: Form, other: Form, short: str) -> None:
        if (len(one.key), one.key) > (len(other.key), other.key):
            one, other = other, one
        self.a, self.b, self.short = one, other, short
        a: _Side = _Side(one)
        b: _Side = _Side(other)
        self.shared: list[Word] = []
        self.swaps = _pair_equal_words(a, b, self.shared)
        _pair_compounds(a, b, self.shared)
        _pair_compounds(b, a, self.shared)
        self.a_rest = "".join([word.text for word in a.left()])
        self.b_rest = "".join([word.text for word in b.left()])
        self.synonyms = _pair_synonyms(a, b)
        self.respelt: list[tuple[Word, Word]] = []  # The most alike come first.
        self.regrouped = _pair_like_words(a, b, self.respelt)
        self.nested = _pair_nested(a, b) + _pair_nested(b, a)
        self.a_extra, self.b_extra, self.a_free, self.b_free = a.left(), b.left(), a.free, b.free


def share_stem(x: str, y: str) -> bool:
    """Whether two words differ only by suffixes, as tomography and tomographic."""
    common: cython.int = _common_prefix(x, y)
    cut: cython.int
    for cut in range(max(4, common - 3), common + 1):
        if x[cut:] in SUFFIXES and y[cut:] in SUFFIXES:
            return True
    return common >= _LONG_STEM


@cython.cfunc
def _pair_equal_words(a: _Side, b: _Side, shared: list[Word]) -> cython.int:
    """Returns how many of the words are out of order."""
    i: cython.int
    j: cython.int
    last: cython.int = -1
    swaps: cython.int = 0
    for i in range(a.size):
        text: str = a.texts[i]
        found: cython.int = -1
        for j in range(b.size):
            if b.has(j) and text == b.texts[j]:
                found = j
                if j > last:
                    break
        if found >= 0:
            a.take(i, i + 1)
            b.take(found, found + 1)
            shared.append(a.words[i])
            swaps += found < last
            last = found
    return swaps


@cython.cfunc
def _pair_compounds(one: _Side, other: _Side, shared: list[Word]) -> cython.void:
    """Pair a word with the words that spell it: herpesvirus, herpes virus."""
    i: cython.int
    start: cython.int
    for i in range(one.size):
        text: str = one.texts[i]
        for start in range(other.size):
            if one.has(i) and other.has(start) and text.startswith(other.texts[start]):
                joined: str = other.texts[start]
                end: cython.int = start + 1
                while len(joined) < len(text) and other.has(end):
                    joined += other.texts[end]
                    end += 1
                if joined == text:
                    one.take(i, i + 1)
                    other.take(start, end)
                    shared.append(one.words[i])


@cython.cfunc
def _pair_synonyms(a: _Side, b: _Side) -> cython.int:
    i: cython.int
    j: cython.int
    pairs: cython.int = 0
    for i in range(a.size):
        if a.has(i) and a.words[i].synonyms:
            for j in range(b.size):
                if a.has(i) and b.has(j) and a.words[i].synonyms & b.words[j].synonyms:
                    a.take(i, i + 1)
                    b.take(j, j + 1)
                    pairs += 1
    return pairs


@cython.cfunc
def _pair_like_words(a: _Side, b: _Side, respelt: list[tuple[Word, Word]]) -> cython.int:
    """Pair words that are spelt nearly alike, best first. Returns how many pairs were one word with two."""
    i: cython.int
    j: cython.int
    m: cython.int
    n: cython.int
    options = []
    for i in range(a.size):
        for j in range(b.size):
            if a.has(i) and b.has(j):
                likeness: cython.double = _likeness(a.words[i], b.words[j])
                if likeness >= _LIKENESS:
                    options.append((-likeness, i, 1, j, 1))
                if (likeness := _joint_likeness(a, i, b.texts[j])) >= _JOINT_LIKENESS:
                    options.append((-likeness, i, 2, j, 1))
                if (likeness := _joint_likeness(b, j, a.texts[i])) >= _JOINT_LIKENESS:
                    options.append((-likeness, i, 1, j, 2))
    options.sort()
    regrouped: cython.int = 0
    for _, i, m, j, n in options:
        if a.has(i) and a.has(i + m - 1) and b.has(j) and b.has(j + n - 1):
            a.take(i, i + m)
            b.take(j, j + n)
            if m == n:
                respelt.append((a.words[i], b.words[j]))
            else:
                regrouped += 1
    return regrouped


@cython.cfunc
def _likeness(x: Word, y: Word) -> cython.double:
    if x.kind != PLAIN or y.kind != PLAIN:
        return 0.0
    likeness: cython.double = _similarity(x.text, y.text)
    return _LIKENESS if likeness < _LIKENESS and _common_prefix(x.text, y.text) >= 4 else likeness


@cython.cfunc
def _joint_likeness(side: _Side, position: cython.int, text: str) -> cython.double:
    """How like `text` the free words at `position` and after it are when joined."""
    if not side.has(position + 1):
        return 0.0
    first: str = side.texts[position]
    second: str = side.texts[position + 1]
    if abs(len(first) + len(second) - len(text)) >= min(len(first), len(second)):
        return 0.0
    return _similarity(first + second, text)


@cython.cfunc
def _pair_nested(one: _Side, other: _Side) -> list[Word]:
    """Pair abbreviations with the words that they stand for: BP, blood pressure."""
    i: cython.int
    start: cython.int
    nested = []
    for i in range(one.size):
        text: str = one.texts[i]
        if one.has(i) and len(text) <= _LONGEST_NESTED and text.isalpha():
            for start in range(other.size):
                end: cython.int = _abbreviated_until(text, 0, other, start)
                # An ordinary word, such as "map", counts only if each of its letters is an initial.
                if end and (end - start == len(text) or not _is_ordinary(one.words[i])):
                    one.take(i, i + 1)
                    other.take(start, end)
                    nested.append(one.words[i])
                    break
    return nested


@cython.cfunc
def _is_ordinary(word: Word) -> cython.bint:
    return len(word.text) > 2 and word.case == LOWER and word.commonness >= _ORDINARY


@cython.cfunc
def _abbreviated_until(letters: str, done: cython.int, side: _Side, position: cython.int) -> cython.int:
    """The end of the run of free words, from `position`, that `letters[done:]` abbreviates, or 0."""
    if not side.has(position):
        return 0
    text: str = side.texts[position]
    at: cython.int = 1 if text[0] == letters[done] else 0
    while at:
        done += 1
        if done == len(letters):
            return position + 1
        end: cython.int = _abbreviated_until(letters, done, side, position + 1)
        if end:
            return end
        at = text.find(letters[done], at) + 1
    return 0
