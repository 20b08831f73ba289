# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Reading a text as folded characters and words, without copying it.

Every position is allowed: outside the text stands a line end. Every run is cut at a fixed length,
which keeps the finder's time linear in the text.
"""

import cython

from acrosense.definitions import characters, roles

LOWER, UPPER, DIGIT, MARK = characters.LOWER, characters.UPPER, characters.DIGIT, characters.MARK
SPACE, QUOTE, OPEN, CLOSE = characters.SPACE, characters.QUOTE, characters.OPEN, characters.CLOSE
BREAK, JOINER, LETTER, WORD = characters.BREAK, characters.JOINER, characters.LETTER, characters.WORD
COPULA, ALTERNATIVE, NAMING, EXPLICIT = roles.COPULA, roles.ALTERNATIVE, roles.NAMING, roles.EXPLICIT
CUE, STOP, LINK, FILLER = roles.CUE, roles.STOP, roles.LINK, roles.FILLER
NEEDS_FILLER, NUMERAL_SHIFT = roles.NEEDS_FILLER, roles.NUMERAL_SHIFT

KINDS = [characters.kind_of(code) for code in range(256)]
SMALL = [characters.small_of(code) for code in range(256)]

_LONGEST_RUN = cython.declare(cython.int, 80)
_CHARACTERS = cython.declare(str, bytes(range(256)).decode("latin-1"))
_FOLDED = cython.declare(bytearray, bytearray(0x20000))  # Filled as characters are met.


@cython.cfunc
@cython.exceptval(check=False)
def _fold(point: cython.int) -> cython.int:
    if point >= 0x20000:
        return ord("~")
    if not _FOLDED[point]:
        _FOLDED[point] = characters.fold(chr(point))
    return _FOLDED[point]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _code(source: str, at: cython.int) -> cython.int:
    point: cython.int = ord(source[at])
    return point if point < 128 else _fold(point)


def word_key(word: str) -> int:
    """The hash by which a word is looked up, whatever its case and accents."""
    text: Text = Text()
    text.source, text.size = word, len(word)
    text.read_word(len(word))
    return text.key


class Vocabulary:
    """The roles of a language's words, and the masks by which the scan spots its cues."""

    def __init__(self, word_roles: dict[str, int], masks: list[int], blends: bool) -> None:
        if len(word_roles) > 1500:
            raise ValueError("a language pack, with those that it borrows, holds at most 1,500 words")
        self.keys, self.roles, self.masks, self.blends = [0] * 2048, [0] * 2048, masks, blends
        for word, role in word_roles.items():
            key: cython.uint = word_key(word)
            slot = key >> 20
            while self.roles[slot]:
                slot = (slot + 1) & 2047
            self.keys[slot], self.roles[slot] = key, role

    def role(self, key: cython.uint) -> cython.int:
        slot = key >> 20
        while self.roles[slot] and self.keys[slot] != key:
            slot = (slot + 1) & 2047
        return self.roles[slot]


class Text:
    def __init__(self) -> None:
        if not cython.compiled:
            self.codes = [0] * 1024

    def open(self, source: str, vocabulary: Vocabulary) -> cython.void:
        self.source, self.size, self.vocabulary = source, len(source), vocabulary
        self.state = 0

    def code(self, at: cython.int) -> cython.int:
        return _code(self.source, at) if 0 <= at < self.size else ord("\n")

    def char(self, at: cython.int) -> cython.Py_UCS4:
        return _CHARACTERS[self.code(at)]

    def kind(self, at: cython.int) -> cython.int:
        return KINDS[self.code(at)]

    def skip(self, at: cython.int, kinds: cython.int) -> cython.int:
        """The end of the run of such characters that starts at `at`."""
        limit = min(self.size, at + _LONGEST_RUN)
        while at < limit and self.kind(at) & kinds:
            at += 1
        return at

    def skip_back(self, at: cython.int, kinds: cython.int) -> cython.int:
        """The start of the run of such characters that ends at `at`."""
        limit = max(0, at - _LONGEST_RUN)
        while at > limit and self.kind(at - 1) & kinds:
            at -= 1
        return at

    def seek(self, at: cython.int, limit: cython.int, kinds: cython.int) -> cython.int:
        """Where the next such character is, or else `limit`."""
        while at < limit and not self.kind(at) & kinds:
            at += 1
        return at

    def seek_back(self, at: cython.int, limit: cython.int, kinds: cython.int) -> cython.int:
        """Where the last such character before `at` ends, or else `limit`."""
        while at > limit and not self.kind(at - 1) & kinds:
            at -= 1
        return at

    def read_word(self, end: cython.int) -> cython.int:
        """The start of the word that ends at `end`.

        Its hash is left in `key`, the kinds of its characters in `kinds`, and each character in
        `codes`, at its position modulo 1024.
        """
        source, start, limit = self.source, end, max(0, end - _LONGEST_RUN)
        key: cython.uint = 0
        kinds = 0
        while limit < start <= self.size:
            code = _code(source, start - 1)
            if not KINDS[code] & WORD:
                break
            start -= 1
            kinds |= KINDS[code]
            self.codes[start & 1023] = code
            if code != 255:
                key = (key * 131 + SMALL[code]) & 0x7FFFFFFF
        self.key, self.kinds = (key * 0x2C1B3C6D) & 0x7FFFFFFF, kinds
        return start

    def role(self, end: cython.int) -> cython.int:
        """The role of the word that ends at `end`."""
        self.read_word(end)
        return self.vocabulary.role(self.key)

    def next_trigger(self, at: cython.int) -> cython.int:
        """The next place that may join two forms, or the size. `state` has a 0 in each lane that matched."""
        source, vocabulary, state = self.source, self.vocabulary, self.state
        for place in range(at, self.size):
            state = state >> 12 | vocabulary.masks[_code(source, place)]
            if state & 0xFFF != 0xFFF:
                self.state = state
                return place
        return self.size

    def vote(self, markers: Vocabulary, languages: cython.int) -> cython.int:
        """The language whose marker words lead, counting from 1, or 0 when they are too few.

        A long text is read backwards from two thirds of its length, away from titles and references.
        """
        votes = cython.declare(cython.int[64])
        for language in range(languages + 1):
            votes[language] = 0
        enough = min(4 + self.size // 1000, 30)
        end = self.size if self.size < 1000 else self.size // 3 * 2
        limit, leader = max(0, end - 500 * enough), 0
        words: cython.int = 0
        while end > limit and votes[leader] < enough:
            end = self.read_word(self.seek_back(end, limit, WORD))
            words += self.kinds & LETTER != 0
            language = markers.role(self.key)
            votes[language] += language != 0
            if votes[language] > votes[leader]:
                leader = language
        return leader if votes[leader] * 16 >= words else 0
