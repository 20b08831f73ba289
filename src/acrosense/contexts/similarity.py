# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""The features by which the calibrator judges each candidate sense against a context."""

from array import array
from typing import Any

import cython
from cython.cimports.libc.math import log, sqrt  # type: ignore[import-untyped]

from acrosense.contexts.profiles import HEAD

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

_BLANK = array("d", [0])
_HEAD = cython.declare(cython.Py_ssize_t, HEAD)
_SIMILARITIES = cython.declare(cython.Py_ssize_t, len(SIMILARITIES))


@cython.final
@cython.cclass
class _Profiles:
    """A cursor over profiles laid end to end."""

    cells: cython.const[cython.uint][::1]
    start: cython.Py_ssize_t
    words: cython.Py_ssize_t
    neighbours: cython.Py_ssize_t
    end: cython.Py_ssize_t

    def __init__(self, cells: Any) -> None:
        self.cells, self.end = cells, 0

    @cython.cfunc
    def advance(self) -> cython.void:
        self.start = self.end
        self.words = self.start + _HEAD
        if self.words <= len(self.cells):
            self.neighbours = self.words + self.cells[self.start]
            self.end = self.neighbours + self.cells[self.start + 1]
        if not self.words <= self.neighbours <= self.end <= len(self.cells):
            raise ValueError("a profile is cut short")

    @cython.cfunc
    @cython.exceptval(check=False)
    def read_topic(self, topic: cython.p_short) -> cython.double:
        """Unpack the topic vector, its axes in an order that suits the processor, and return its length."""
        squares: cython.int = 1
        cell: cython.Py_ssize_t
        axis: cython.Py_ssize_t
        for axis in range(4):
            for cell in range(16):
                byte: cython.int = self.cells[self.start + 3 + cell] >> 8 * axis & 255
                topic[16 * axis + cell] = (byte ^ 128) - 128
        for axis in range(64):
            squares += topic[axis] * topic[axis]
        return sqrt(squares)


@cython.final
@cython.cclass
class _Context:
    """One profile, indexed for comparing with many."""

    profile: _Profiles
    slots: cython.uint[4096]  # Of two terms that clash here, the lighter is lost.
    topic: cython.short[64]
    topic_length: cython.double
    words_length: cython.double
    neighbours_length: cython.double
    shared: cython.int  # of the last comparison: how many terms matched,
    rarest: cython.uint  # the greatest weight among them,
    covered: cython.double  # and the matched share of the other profile's weight
    total: cython.double

    def __init__(self, cells: Any) -> None:
        if not cython.compiled:
            self.slots, self.topic = [0] * 4096, [0] * 64
        self.profile = _Profiles(cells)
        self.profile.advance()
        self.words_length = self._index(self.profile.words, self.profile.neighbours)
        self.neighbours_length = self._index(self.profile.neighbours, self.profile.end)
        self.topic_length = self.profile.read_topic(self.topic)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _index(self, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.double:
        squares: cython.longlong = 1
        at: cython.Py_ssize_t
        for at in range(first, last):
            cell: cython.uint = self.profile.cells[at]
            held: cython.uint = self.slots[cell >> 9 & 4095]
            self.slots[cell >> 9 & 4095] = cell if cell & 255 > held & 255 else held
            squares += (cell & 255) * (cell & 255)
        return sqrt(squares)

    @cython.cfunc
    @cython.exceptval(check=False)
    def along(self, other: _Profiles, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.double:
        """The length of this context in the direction of a range of the other's terms."""
        product: cython.longlong = 0
        squares: cython.longlong = 1
        matched: cython.longlong = 0
        total: cython.longlong = 1
        shared: cython.int = 0
        rarest: cython.uint = 0
        at: cython.Py_ssize_t
        for at in range(first, last):
            cell: cython.uint = other.cells[at]
            held: cython.uint = self.slots[cell >> 9 & 4095]
            theirs: cython.uint = cell & 255
            ours: cython.uint = (held & 255) * (held ^ cell < 256)
            squares += theirs * theirs
            total += theirs
            product += ours * theirs
            matched += theirs * (ours > 0)
            shared += ours > 0
            rarest = max(rarest, ours)
        self.shared, self.rarest, self.total = shared, rarest, total
        self.covered = (matched + (matched > 0)) / self.total
        return product / sqrt(squares)

    @cython.cfunc
    @cython.exceptval(check=False)
    def topic_cosine(self, other: _Profiles) -> cython.double:
        topic = cython.declare(cython.short[64])
        length: cython.double = other.read_topic(topic)
        product: cython.int = 0
        axis: cython.Py_ssize_t
        for axis in range(64):
            product += self.topic[axis] * topic[axis]
        return product / (self.topic_length * length)


def features(profile: Any, centroids: Any, names: Any, counts: list[int], extra: tuple[float, ...]) -> Any:
    """An array of doubles with a row for each candidate: FEATURES, then `extra`.

    `centroids` and `names` are arrays with a profile for each of `counts`. A `_lead` is over the best
    other candidate.
    """
    context: _Context = _Context(profile)
    centroid: _Profiles = _Profiles(centroids)
    name: _Profiles = _Profiles(names)
    own: cython.Py_ssize_t = len(FEATURES)
    width: cython.Py_ssize_t = own + len(extra)
    result = _BLANK * (width * len(counts))
    rows: cython.double[::1] = result
    column: cython.Py_ssize_t
    at: cython.Py_ssize_t
    for column in range(width - own):
        value: cython.double = extra[column]
        for at in range(len(counts)):
            rows[at * width + own + column] = value
    total: cython.double = sum(counts) + 1
    context_size: cython.double = log(1 + context.profile.neighbours - context.profile.words)
    candidate: cython.Py_ssize_t
    for candidate in range(len(counts)):
        centroid.advance()
        name.advance()
        count: cython.double = counts[candidate]
        at = candidate * width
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
    while at < len(rows):  # type: ignore[arg-type]
        best, second = max(best, rows[at]), max(second, min(best, rows[at]))
        at += width
    at = column
    while at < len(rows):  # type: ignore[arg-type]
        rows[at + _SIMILARITIES] = rows[at] - (second if rows[at] == best else best)
        at += width
