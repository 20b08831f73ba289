# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment"
"""Features F1 to F8 of a short form and a run of words (Abidin et al., section 4)."""

import cython
import numpy as np
from cython.cimports.libc.math import log2  # type: ignore[import-untyped]
from numpy.typing import NDArray

from acrosense.definitions.eight_features.short_forms import MAX_LETTERS, ShortForm
from acrosense.definitions.eight_features.windows import Words

_SLOTS = cython.declare(cython.Py_ssize_t, 16)  # A power of two.


def features(words: Words, forms: list[ShortForm], pairs: NDArray[np.int64]) -> NDArray[np.float64]:
    """A row a feature and a column a pair, for pairs as `windows.k_grams` gives them.

    Of a short form's two readings, the one with the higher F8 counts.
    """
    result = np.empty((8, len(pairs)))
    out: cython.double[:, ::1] = result.data
    rows: cython.longlong[:, ::1] = pairs.data
    pair: _Pair = _Pair(words)
    size: cython.Py_ssize_t = len(pairs)
    start: cython.Py_ssize_t = 0
    row: cython.Py_ssize_t
    while start < size:
        stop: cython.Py_ssize_t = start + 1
        while stop < size and rows[stop, 3] == rows[start, 3]:
            stop += 1
        initialism, _, readings = forms[rows[start, 3]]
        replace: cython.bint = True
        for letters, length in readings:
            pair.set_short(letters, length, initialism)
            for row in range(start, stop):
                pair.set_long(rows[row, 1], rows[row, 2])
                pair.write(out, row, replace)
            replace = False
        start = stop
    return result


@cython.final
@cython.cclass
class _Pair:
    """One reading of a short form against the words `first` to `last`, of which there is at least one."""

    text: cython.uint[::1]
    starts: cython.longlong[::1]
    ends: cython.longlong[::1]
    capitalised: cython.uchar[::1]
    function: cython.uchar[::1]
    letters: cython.uint[::1]
    size: cython.Py_ssize_t
    length: cython.Py_ssize_t
    initialism: cython.bint
    first: cython.Py_ssize_t
    last: cython.Py_ssize_t
    content_words: cython.Py_ssize_t
    best: cython.longlong[::1]
    pieces: cython.longlong[:, ::1]
    piece_words: cython.longlong[::1]

    def __init__(self, words: Words) -> None:
        self.text = words.lowered.data
        self.letters = np.zeros(MAX_LETTERS, np.uint32).data
        self.starts = words.starts.data
        self.ends = words.ends.data
        self.capitalised = words.capitalised.data
        self.function = words.function.data
        self.best = np.zeros(MAX_LETTERS + 1, np.int64).data
        self.pieces = np.zeros((_SLOTS, MAX_LETTERS), np.int64).data
        self.piece_words = np.zeros(_SLOTS, np.int64).data

    @cython.cfunc
    def set_short(self, letters: str, length: cython.Py_ssize_t, initialism: cython.bint) -> cython.void:
        self.size = len(letters)
        at: cython.Py_ssize_t
        for at in range(self.size):
            self.letters[at] = ord(letters[at])
        for at in range(_SLOTS):
            self.piece_words[at] = -1
        self.length = length
        self.initialism = initialism

    @cython.cfunc
    def set_long(self, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.void:
        self.first = first
        self.last = last
        self.content_words = 0
        word: cython.Py_ssize_t
        for word in range(first, last + 1):
            self.content_words += 1 - self.function[word]

    @cython.cfunc
    def write(self, out: cython.double[:, ::1], row: cython.Py_ssize_t, replace: cython.bint) -> cython.void:
        f1: cython.double = self.length_balance()
        f2: cython.double = self.title_case()
        f3: cython.double = self.match_weight()
        f4: cython.double = self.ends_match()
        f5: cython.double = self.content_share()
        f6: cython.double = self.letters_in_order()
        f7: cython.double = 1.0 if f6 == 1.0 else 0.0
        f8: cython.double = (f1 + f2 + f3 + f4 + f5 + f6 + f7) / 7
        if replace or f8 > out[7, row]:
            out[0, row] = f1
            out[1, row] = f2
            out[2, row] = f3
            out[3, row] = f4
            out[4, row] = f5
            out[5, row] = f6
            out[6, row] = f7
            out[7, row] = f8

    @cython.cfunc
    def length_balance(self) -> cython.double:
        """F1, equation 2: the entropy of the two lengths, which is 1 when they are equal."""
        if self.content_words == 0:
            return 0.0
        share: cython.double = self.length / (self.length + self.content_words)
        return -(share * log2(share) + (1 - share) * log2(1 - share))

    @cython.cfunc
    def title_case(self) -> cython.double:
        """F2, equation 3. As in the authors' own values, a word with no capital counts a half."""
        halves: cython.Py_ssize_t = 0
        word: cython.Py_ssize_t
        for word in range(self.first, self.last + 1):
            if not self.function[word]:
                halves += 1 + self.capitalised[word]
        return halves / (2 * self.content_words) if halves else 0.0

    @cython.cfunc
    def match_weight(self) -> cython.double:
        """F3, equation 4, at the best alignment in which each word gives one piece of the short form.

        A match is a letter in a piece. A mismatch is any other letter, or a content word with no piece,
        which weighs as much as a piece of average length.
        """
        # best[n] is the top weight, in units of 1 / L_A, of the words so far against the first n letters.
        best: cython.longlong[::1] = self.best
        word: cython.Py_ssize_t
        at: cython.Py_ssize_t
        taken: cython.Py_ssize_t
        for at in range(self.size + 1):
            best[at] = -at * self.length
        for word in range(self.first, self.last + 1):
            for at in range(self.size, -1, -1):
                before: cython.longlong = best[at]
                if not self.function[word]:
                    best[at] = before - self.size
                for taken in range(1, self.piece(word, at) + 1):
                    best[at + taken] = max(best[at + taken], before + taken * self.length)
            for at in range(self.size):
                best[at + 1] = max(best[at + 1], best[at] - self.length)
        return best[self.size] / (self.size * self.length)

    @cython.cfunc
    def ends_match(self) -> cython.double:
        """F4: a half if the first word gives the first piece, and a half if the last gives the last."""
        opening: cython.double = 0.5 if self.piece(self.first, 0) else 0.0
        at: cython.Py_ssize_t
        for at in range(self.size):
            if at + self.piece(self.last, at) == self.size:
                return opening + 0.5
        return opening

    @cython.cfunc
    def content_share(self) -> cython.double:
        """F5, equation 5."""
        return self.content_words / (self.last - self.first + 1)

    @cython.cfunc
    def letters_in_order(self) -> cython.double:
        """F6, equation 6: each letter is sought after the one found last, and skipped if it is not there."""
        start: cython.Py_ssize_t = self.starts[self.first]
        end: cython.Py_ssize_t = self.ends[self.last]
        found: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(self.size):
            place: cython.Py_ssize_t = self.seek(at, start, end)
            if place < end:
                found += 1
                start = place + 1
        return found / self.size

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def piece(self, word: cython.Py_ssize_t, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """`measure_piece`, remembered, as the k-grams of a window share their words."""
        slot: cython.Py_ssize_t = word & (_SLOTS - 1)
        letter: cython.Py_ssize_t
        if self.piece_words[slot] != word:
            self.piece_words[slot] = word
            for letter in range(self.size):
                self.pieces[slot, letter] = self.measure_piece(word, letter)
        return self.pieces[slot, at] if at < self.size else 0

    @cython.cfunc
    def measure_piece(self, word: cython.Py_ssize_t, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many of the short form's letters, from `at` on, a word can give.

        To an initialism it gives its initial. To a blend it gives its initial and later letters in order
        (Pemilihan: pil), or a run of two or more from anywhere (hamil: mil).
        """
        start: cython.Py_ssize_t = self.starts[word]
        end: cython.Py_ssize_t = self.ends[word]
        if self.initialism:
            return 1 if self.same(at, start) else 0
        longest: cython.Py_ssize_t = 0
        place: cython.Py_ssize_t = self.seek(at, start, end)
        if place == start:
            while place < end:
                longest += 1
                place = self.seek(at + longest, place + 1, end) if at + longest < self.size else end
            place = start
        while place < end:
            run: cython.Py_ssize_t = 1
            while at + run < self.size and place + run < end and self.same(at + run, place + run):
                run += 1
            if run >= 2:
                longest = max(longest, run)
            place = self.seek(at, place + 1, end)
        return longest

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def seek(
        self, at: cython.Py_ssize_t, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Where the short form's letter `at` first stands between `start` and `end`; `end` if nowhere."""
        while start < end and not self.same(at, start):
            start += 1
        return start

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def same(self, at: cython.Py_ssize_t, place: cython.Py_ssize_t) -> cython.bint:
        return self.letters[at] == self.text[place]
