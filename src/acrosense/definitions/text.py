# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""A text as bytes of the finder's alphabet, one a character, and the steps that read it.

A position is an offset plus MARGIN. The margins hold a line end and then bytes of no kind, at which
every run stops, so that code may look a few characters past either end. Runs are also cut at a
fixed length, which keeps the finder's time linear in the text.
"""

import cython

from acrosense.definitions import characters

if not cython.compiled:
    from acrosense.definitions.characters import LETTER, LOWER, MARGIN, WORD
    from acrosense.definitions.roles import LEGAL_FORM

KINDS = [characters.kind_of(code) for code in range(256)]
SMALL = [characters.small_of(code) for code in range(256)]

_LONGEST_RUN = cython.declare(cython.int, 80)
_BEFORE = cython.declare(bytes, b"\n".rjust(MARGIN, b"\0"))
_AFTER = cython.declare(bytes, b"\n".ljust(MARGIN, b"\0"))
_FOLDED = cython.declare(bytearray, bytearray(0x20000))  # Filled as characters are met.


@cython.cfunc
def _fold(source: str) -> bytes:
    if source.isascii():
        return b"".join((_BEFORE, source.encode("ascii"), _AFTER))
    folded = bytearray(len(source))
    out: cython.p_uchar = folded
    at: cython.Py_ssize_t
    character: cython.Py_UCS4
    for at, character in enumerate(source):  # Free of branches and calls, so that it can be vectorised.
        out[at] = min(cython.cast(cython.int, ord(character)), 128)
    at = folded.find(128)
    while at >= 0:
        point: cython.int = min(cython.cast(cython.int, ord(source[at])), 0x1FFFF)
        if not _FOLDED[point]:
            _FOLDED[point] = characters.fold(chr(point))
        folded[at] = _FOLDED[point]
        at = at + 1 if at + 1 < len(folded) and folded[at + 1] == 128 else folded.find(128, at + 1)
    return b"".join((_BEFORE, folded, _AFTER))


def word_key(word: str) -> int:
    """The hash by which a word is looked up, whatever its case and accents."""
    text: Text = Text()
    text.chars = _fold(word)
    text.read_word(MARGIN + len(word))
    return text.key


class Vocabulary:
    """The roles of a language's words, and the masks by which the scan spots its cues."""

    def __init__(self, word_roles: dict[str, int], masks: list[int], blends: bool) -> None:
        if len(word_roles) > 1500:
            raise ValueError("a language pack, with those that it borrows, holds at most 1,500 words")
        self.keys, self.roles, self.masks, self.blends = [0] * 2048, [0] * 2048, masks, blends
        self.has_legal_forms = bool([role for role in word_roles.values() if role & LEGAL_FORM])
        for word, role in word_roles.items():
            key: cython.uint = word_key(word)
            slot = key >> 20
            while self.roles[slot]:
                slot = (slot + 1) & 2047
            self.keys[slot], self.roles[slot] = key, role

    def role(self, key: cython.uint) -> cython.int:
        slot = key >> 20
        while self.keys[slot] != key and self.roles[slot]:
            slot = (slot + 1) & 2047
        return self.roles[slot]


class Text:
    def open(self, source: str, vocabulary: Vocabulary) -> cython.int:
        self.source, self.chars, self.end = source, _fold(source), MARGIN + len(source)
        self.vocabulary, self.state = vocabulary, 0
        return 0

    def skip(self, at: cython.int, kinds: cython.int) -> cython.int:
        """The end of the run of such characters that starts at `at`."""
        limit = at + _LONGEST_RUN
        while KINDS[self.chars[at]] & kinds and at < limit:
            at += 1
        return at

    def skip_back(self, at: cython.int, kinds: cython.int) -> cython.int:
        """The start of the run of such characters that ends at `at`."""
        limit = at - _LONGEST_RUN
        while KINDS[self.chars[at - 1]] & kinds and at > limit:
            at -= 1
        return at

    def seek(self, at: cython.int, limit: cython.int, kinds: cython.int) -> cython.int:
        """Where the next such character is, or else `limit`."""
        limit = min(limit, self.end)
        while at < limit and not KINDS[self.chars[at]] & kinds:
            at += 1
        return at

    def seek_back(self, at: cython.int, limit: cython.int, kinds: cython.int) -> cython.int:
        """Where the last such character before `at` ends, or else `limit`."""
        limit = max(limit, MARGIN)
        while at > limit and not KINDS[self.chars[at - 1]] & kinds:
            at -= 1
        return at

    def kinds_between(self, start: cython.int, end: cython.int) -> cython.int:
        kinds = 0
        for at in range(start, end):
            kinds |= KINDS[self.chars[at]]
        return kinds

    def read_word(self, end: cython.int) -> cython.int:
        """The start of the word that ends at `end`. It leaves its hash in `key` and its kinds in `kinds`."""
        start: cython.Py_ssize_t = end
        limit: cython.Py_ssize_t = end - _LONGEST_RUN
        key: cython.uint = 0
        kinds: cython.int = 0
        code: cython.Py_ssize_t = self.chars[start - 1]
        while KINDS[code] & WORD and start > limit:
            kinds |= KINDS[code]
            key = (key * 33 + SMALL[code]) & 0x7FFFFFFF
            start -= 1
            code = self.chars[start - 1]
        self.key, self.kinds = (key * 0x2C1B3C6D) & 0x7FFFFFFF, kinds
        return start

    def role(self, end: cython.int) -> cython.int:
        """The role of the word that ends at `end`."""
        self.read_word(end)
        return self.vocabulary.role(self.key)

    def next_trigger(self, at: cython.int) -> cython.int:
        """The next place that may join two forms. `state` has a 0 in each lane that matched.

        The line end in the margin is such a place, so the search always stops.
        """
        chars, vocabulary, state = self.chars, self.vocabulary, self.state
        place: cython.Py_ssize_t = at
        while True:  # Two characters a turn, so that the second need not wait for the first.
            first, second = vocabulary.masks[chars[place]], vocabulary.masks[chars[place + 1]]
            between, state = state >> 12 | first, state >> 24 | (first >> 12 | second)
            if ~(between & state) & 0xFFF:
                self.state = between if ~between & 0xFFF else state
                return place + (between & 0xFFF == 0xFFF)
            place += 2

    def vote(self, markers: Vocabulary, languages: cython.int) -> cython.int:
        """The language whose marker words lead, counting from 1, or 0 when they are too few.

        A long text is read backwards from two thirds of its length, away from titles and references.
        """
        votes = cython.declare(cython.int[64])
        for language in range(languages + 1):
            votes[language] = 0
        enough = min(3 + self.end // 2000, 30)
        end = self.end + 1 if self.end < 1000 else self.skip_back(self.end // 3 * 2, WORD)
        limit, leader = max(MARGIN, end - 600 * enough), 0
        words: cython.int = 0
        while end > limit and votes[leader] < enough:
            end = self.read_word(
                end - 1 if KINDS[self.chars[end - 2]] & WORD else self.seek_back(end, limit, WORD)
            )
            words += self.kinds & LETTER != 0
            language = markers.role(self.key)
            votes[language] += language != 0 and (self.kinds == LOWER or self.end < 200)
            if votes[language] > votes[leader]:
                leader = language
        return leader if votes[leader] * 16 >= words else 0
