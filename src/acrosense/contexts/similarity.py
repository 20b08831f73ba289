# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The features by which the calibrator judges each candidate sense against a context."""

from array import array
from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.libc.math import log, sqrt  # type: ignore[import-not-found]

from acrosense.contexts.profiles import DIMENSIONS, HEAD

SIMILARITIES = ("words", "neighbours", "topic", "name_topic", "name_coverage")
FEATURES = (
    *SIMILARITIES,
    *(f"{name}_lead" for name in SIMILARITIES),
    "shared_words",
    "rarest_shared_word",
    "name_complete",
    "name_weight",
    "agreement",
    "centroid_size",
    "context_size",
    "count",
    "share",
)

_BLANK = (0.0,) * len(FEATURES)
_HEAD = cython.declare(cython.Py_ssize_t, HEAD)
_DIMENSIONS = cython.declare(cython.Py_ssize_t, DIMENSIONS)
_SIMILARITIES = cython.declare(cython.Py_ssize_t, len(SIMILARITIES))
_SLOTS = cython.declare(cython.Py_ssize_t, 1024)


@cython.final
@cython.cclass
class _Profiles:
    """A cursor over profiles laid end to end."""

    cells: cython.const[cython.uint][::1]
    octets: cython.const[cython.uchar][::1]
    start: cython.Py_ssize_t
    words: cython.Py_ssize_t
    neighbours: cython.Py_ssize_t
    end: cython.Py_ssize_t

    def __init__(self, data: bytes) -> None:
        self.cells, self.octets, self.end = memoryview(data).cast("I"), data, 0

    @cython.cfunc
    def advance(self) -> cython.void:
        self.start = self.end
        self.words = self.start + _HEAD
        if self.words <= self.cells.shape[0]:
            self.neighbours = self.words + self.cells[self.start]
            self.end = self.neighbours + self.cells[self.start + 1]
        if not self.words <= self.neighbours <= self.end <= self.cells.shape[0]:
            raise ValueError("a profile is cut short")


@cython.final
@cython.cclass
class _Context:
    """One profile, indexed for comparing with many."""

    profile: _Profiles
    slots: cython.uint[::1]
    words_length: cython.double
    neighbours_length: cython.double
    shared: cython.int  # of the last comparison: how many terms matched,
    rarest: cython.uint  # the greatest weight among them,
    covered: cython.double  # and the matched share of the other profile's weight
    total: cython.double

    def __init__(self, data: bytes) -> None:
        self.profile = _Profiles(data)
        self.profile.advance()
        if self.profile.end >= _SLOTS:
            raise ValueError("a context is too long")
        self.slots = memoryview(bytearray(4 * _SLOTS)).cast("I")
        self.words_length = self._index(self.profile.words, self.profile.neighbours)
        self.neighbours_length = self._index(self.profile.neighbours, self.profile.end)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _index(self, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.double:
        squares: cython.double = 1
        at: cython.Py_ssize_t
        for at in range(first, last):
            cell: cython.uint = self.profile.cells[at]
            if cell & 255:
                self.slots[self._slot(cell >> 8)] = cell
                squares += (cell & 255) * (cell & 255)
        return sqrt(squares)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _slot(self, term: cython.uint) -> cython.Py_ssize_t:
        slot: cython.Py_ssize_t = (term >> 1) & (_SLOTS - 1)
        while self.slots[slot] and self.slots[slot] >> 8 != term:
            slot = (slot + 1) & (_SLOTS - 1)
        return slot

    @cython.cfunc
    @cython.exceptval(check=False)
    def along(self, other: _Profiles, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.double:
        """The length of this context in the direction of a range of the other's terms."""
        product: cython.longlong = 0
        squares: cython.longlong = 1
        matched: cython.longlong = 0
        total: cython.longlong = 1
        self.shared, self.rarest = 0, 0
        at: cython.Py_ssize_t
        for at in range(first, last):
            theirs: cython.uint = other.cells[at] & 255
            ours: cython.uint = self.slots[self._slot(other.cells[at] >> 8)] & 255
            squares += theirs * theirs
            total += theirs
            if ours:
                product += ours * theirs
                matched += theirs
                self.shared += 1
                self.rarest = max(self.rarest, ours)
        self.total = total
        self.covered = (matched + (matched > 0)) / self.total
        return product / sqrt(squares)

    @cython.cfunc
    @cython.exceptval(check=False)
    def topic_cosine(self, other: _Profiles) -> cython.double:
        product: cython.int = 0
        our_squares: cython.int = 1
        their_squares: cython.int = 1
        first: cython.Py_ssize_t = 4 * (other.start + 3)
        axis: cython.Py_ssize_t
        for axis in range(_DIMENSIONS):
            ours: cython.short = (self.profile.octets[12 + axis] ^ 128) - 128
            theirs: cython.short = (other.octets[first + axis] ^ 128) - 128
            product += ours * theirs
            our_squares += ours * ours
            their_squares += theirs * theirs
        return product / (sqrt(our_squares) * sqrt(their_squares))


def features(
    profile: bytes, centroids: bytes, names: bytes, counts: Sequence[int], extra: Sequence[float]
) -> Any:
    """An array of doubles with a row for each candidate: FEATURES, then `extra`.

    `centroids` and `names` hold a profile for each of `counts`. A `_lead` is over the best other candidate.
    """
    context: _Context = _Context(profile)
    centroid: _Profiles = _Profiles(centroids)
    name: _Profiles = _Profiles(names)
    result = array("d", (*_BLANK, *extra))
    width: cython.Py_ssize_t = len(result)
    result *= len(counts)
    rows: cython.double[::1] = result
    total: cython.double = sum(counts) + 1
    context_size: cython.double = log(1 + context.profile.neighbours - context.profile.words)
    candidate: cython.Py_ssize_t
    for candidate in range(len(counts)):
        centroid.advance()
        name.advance()
        count: cython.double = counts[candidate]
        at: cython.Py_ssize_t = candidate * width
        rest: cython.Py_ssize_t = at + 2 * _SIMILARITIES
        # Cosines of sparse vectors crowd near 0, and their roots do not.
        rows[at] = sqrt(context.along(centroid, centroid.words, centroid.neighbours) / context.words_length)
        rows[rest], rows[rest + 1] = log(1 + context.shared), log(1 + context.rarest)
        rows[at + 1] = sqrt(
            context.along(centroid, centroid.neighbours, centroid.end) / context.neighbours_length
        )
        rows[at + 2], rows[at + 3] = context.topic_cosine(centroid), context.topic_cosine(name)
        context.along(name, name.words, name.neighbours)
        rows[at + 4] = context.covered
        rows[rest + 2], rows[rest + 3] = context.covered == 1, log(context.total)
        rows[rest + 4] = centroid.cells[centroid.start + 2] / 1000.0
        rows[rest + 5], rows[rest + 6] = log(1 + centroid.neighbours - centroid.words), context_size
        rows[rest + 7], rows[rest + 8] = log(1 + min(count, 3000)), max(-8, log((count + 1) / total))
    similarity: cython.Py_ssize_t
    for similarity in range(_SIMILARITIES):
        _write_leads(rows, similarity, width)
    return result


@cython.cfunc
def _write_leads(
    rows: cython.double[::1], column: cython.Py_ssize_t, width: cython.Py_ssize_t
) -> cython.void:
    best: cython.double = 0
    second: cython.double = 0
    at: cython.Py_ssize_t = column
    while at < rows.shape[0]:
        best, second = max(best, rows[at]), max(second, min(best, rows[at]))
        at += width
    at = column
    while at < rows.shape[0]:
        rows[at + _SIMILARITIES] = rows[at] - (second if rows[at] == best else best)
        at += width
