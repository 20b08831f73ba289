# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""Profiles: contexts weighed by a corpus's lexicon, and the centroids of many.

A profile is 32-bit cells: the numbers of its words and of its neighbours, a figure, a topic vector of
DIMENSIONS signed bytes, then `term << 8 | weight` for each word and each neighbour. The figure of a
context is its `domain_evidence`; that of a centroid is how closely its contexts agree, in thousandths.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.libc.math import log, sqrt  # type: ignore[import-untyped]

from acrosense.contexts.terms import ZERO

DIMENSIONS = 64
BUCKET_SHIFT = 10
BUCKETS = 1 << 24 - BUCKET_SHIFT
WEIGHT_SCALE = 8  # steps in one unit of inverse document frequency
EVIDENCE_SCALE = 16  # steps in one nat
EVIDENCE_ZERO = 1 << 20
HEAD = 3 + DIMENSIONS // 4

_DIMENSIONS = cython.declare(cython.Py_ssize_t, DIMENSIONS)
_BUCKET_SHIFT = cython.declare(cython.int, BUCKET_SHIFT)
_HEAD = cython.declare(cython.Py_ssize_t, HEAD)
_ADJACENT_BONUS = cython.declare(cython.uint, 2 * WEIGHT_SCALE)
_DAMPED = cython.declare(cython.int[256])  # 16 * (1 + ln count)
for _count in range(256):
    _DAMPED[_count] = round(16 * (1 + log(max(_count, 1))))


def domain_evidence(profile: Sequence[int]) -> float:
    """How much likelier a context's words are in the corpus than in the general language, in nats."""
    return (profile[2] - EVIDENCE_ZERO) / EVIDENCE_SCALE


@cython.final
@cython.cclass
class Lexicon:
    """What a corpus says of each term.

    `entries` has two cells a term, sorted: `term << 8 | weight` and `row << 8 | 128 + evidence`, where
    `row` counts from 1 in `topics`. `buckets` says where each value of `term >> BUCKET_SHIFT` starts.
    """

    entries: cython.const[cython.uint][::1]
    buckets: cython.const[cython.uint][::1]
    topics: cython.const[cython.schar][::1]
    unseen: cython.uint

    def __init__(self, entries: bytes, buckets: bytes, topics: bytes, unseen: int) -> None:
        if len(buckets) != 4 * (BUCKETS + 1) or not 0 <= unseen < 256:
            raise ValueError("the lexicon is malformed")
        self.entries = memoryview(entries).cast("I")
        self.buckets = memoryview(buckets).cast("I")
        self.topics = memoryview(topics).cast("b")
        self.unseen = unseen

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _find(self, term: cython.uint) -> cython.Py_ssize_t:
        bucket: cython.Py_ssize_t = term >> _BUCKET_SHIFT
        last: cython.Py_ssize_t = self.buckets[bucket + 1]
        entry: cython.Py_ssize_t
        for entry in range(self.buckets[bucket], min(last, len(self.entries) >> 1)):
            if self.entries[2 * entry] >> 8 == term:
                return 2 * entry
        return -1

    @cython.ccall
    @cython.exceptval(check=False)
    def weight(self, term: cython.uint) -> cython.uint:
        """A term's inverse document frequency, times WEIGHT_SCALE."""
        entry: cython.Py_ssize_t = self._find(term & 0xFFFFFF)
        return self.entries[entry] & 255 if entry >= 0 else self.unseen

    @cython.ccall
    def profile(self, source: cython.const[cython.uint][::1]) -> Any:
        """The profile of a context, as an array."""
        size: cython.Py_ssize_t = len(source)
        words: cython.Py_ssize_t = source[0] if size else 0
        if words >= min(size, 512):
            raise ValueError("the context is malformed")
        profile = ZERO * (_HEAD + size - 1)
        cells: cython.uint[::1] = profile
        topic = cython.declare(cython.int[64])
        sums = cython.declare(cython.double[64])
        at: cython.Py_ssize_t
        axis: cython.Py_ssize_t
        for axis in range(64):
            topic[axis] = 0
        rows = cython.declare(cython.Py_ssize_t[512])
        evidence: cython.int = 0
        # Look-ups stall on memory one by one, unless a pass without branches has fetched them together.
        entries: cython.Py_ssize_t = len(self.entries)
        for at in range(1, 1 + words if entries else 0):
            cells[_HEAD + at - 1] = self.entries[
                min(2 * self.buckets[source[at] >> 8 >> _BUCKET_SHIFT], entries - 1)
            ]
        for at in range(1, 1 + words):
            entry: cython.Py_ssize_t = self._find(source[at] >> 8)
            rarity: cython.int = self.entries[entry] & 255 if entry >= 0 else self.unseen
            weight: cython.short = min(255, rarity * _DAMPED[source[at] & 255] >> 4)
            cells[_HEAD + at - 1] = source[at] >> 8 << 8 | weight
            rows[at] = 0
            if entry >= 0:
                shifted: cython.int = self.entries[entry + 1] & 255
                evidence += shifted - 128
                rows[at] = self.entries[entry + 1] >> 8
        topics: cython.const[cython.schar][::1] = self.topics
        for at in range(1, 1 + words):
            if 0 < 64 * rows[at] <= len(topics):
                first: cython.Py_ssize_t = 64 * (rows[at] - 1)
                weight = cells[_HEAD + at - 1] & 255
                for axis in range(64):
                    topic[axis] += cython.cast(cython.short, weight * topics[first + axis])
        for at in range(1 + words, size):
            cells[_HEAD + at - 1] = self._neighbour(source[at] >> 8, source[at] & 255)
        cells[0], cells[1], cells[2] = words, size - 1 - words, EVIDENCE_ZERO + evidence
        for axis in range(64):
            sums[axis] = topic[axis]
        _write_topic(cells, sums)
        return profile

    @cython.cfunc
    @cython.exceptval(check=False)
    def _neighbour(self, term: cython.uint, side: cython.uint) -> cython.uint:
        """The word just left of a short form is another term than the same word just right of it."""
        weight: cython.uint = min(255, self.weight(term) + (_ADJACENT_BONUS if side else 0))
        return ((term + 5592405 * side) & 0xFFFFFF) << 8 | weight


@cython.cfunc
def _write_topic(cells: cython.uint[::1], sums: cython.p_double) -> cython.void:
    """Store a vector as signed bytes that use their whole range."""
    largest: cython.double = 1e-9
    axis: cython.Py_ssize_t
    for axis in range(_DIMENSIONS):
        largest = max(largest, abs(sums[axis]))
    scale: cython.double = 127 / largest
    for axis in range(_DIMENSIONS):
        byte: cython.uint = cython.cast(cython.uint, sums[axis] * scale + 256.5) & 255
        cells[3 + (axis >> 2)] |= byte << 8 * (axis & 3)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _signed_byte(cell: cython.uint, place: cython.Py_ssize_t) -> cython.int:
    byte: cython.int = cell >> 8 * place & 255
    return (byte ^ 128) - 128


@cython.final
@cython.cclass
class _Tally:
    """The sum of sparse unit vectors."""

    slots: cython.uint[::1]  # a hash table of places in `terms`, counting from 1
    terms: cython.uint[::1]
    sums: cython.double[::1]
    size: cython.Py_ssize_t

    def __init__(self, capacity: int) -> None:
        self.slots = memoryview(bytearray(8 << capacity.bit_length())).cast("I")
        self.terms = memoryview(bytearray(4 * capacity + 4)).cast("I")
        self.sums = memoryview(bytearray(8 * capacity + 8)).cast("d")
        self.size = 0

    @cython.cfunc
    def add(
        self, cells: cython.const[cython.uint][::1], first: cython.Py_ssize_t, last: cython.Py_ssize_t
    ) -> cython.void:
        squares: cython.double = 1e-9
        mask: cython.Py_ssize_t = len(self.slots) - 1  # type: ignore[arg-type]
        at: cython.Py_ssize_t
        for at in range(first, last):
            squares += (cells[at] & 255) * (cells[at] & 255)
        scale: cython.double = 1 / sqrt(squares)
        for at in range(first, last):
            term: cython.uint = cells[at] >> 8
            slot: cython.Py_ssize_t = term & mask
            while self.slots[slot] and self.terms[self.slots[slot] - 1] != term:
                slot = (slot + 1) & mask
            if not self.slots[slot]:
                self.terms[self.size] = term
                self.size += 1
                self.slots[slot] = self.size
            self.sums[self.slots[slot] - 1] += scale * (cells[at] & 255)

    @cython.cfunc
    def write_heaviest(
        self, cells: cython.uint[::1], first: cython.Py_ssize_t, limit: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Write at most `limit` terms, heaviest first (a counting sort), and return how many."""
        starts = cython.declare(cython.Py_ssize_t[257])
        largest: cython.double = 1e-9
        at: cython.Py_ssize_t
        weight: cython.uint
        for at in range(self.size):
            largest = max(largest, self.sums[at])
        scale: cython.double = 255 / largest
        for at in range(257):
            starts[at] = 0
        for at in range(self.size):
            starts[256 - cython.cast(cython.int, self.sums[at] * scale + 0.5)] += 1
        for at in range(256):
            starts[at + 1] += starts[at]
        for at in range(self.size):
            weight = cython.cast(cython.uint, self.sums[at] * scale + 0.5)
            if starts[255 - weight] < limit:
                cells[first + starts[255 - weight]] = self.terms[at] << 8 | weight
            starts[255 - weight] += 1
        return min(limit, self.size)


def centroid(lexicon: Lexicon, contexts: Sequence[bytes], words: cython.int, neighbours: cython.int) -> bytes:
    """The mean profile of contexts, cut to its heaviest `words` and `neighbours`."""
    profiles = [lexicon.profile(memoryview(context).cast("I")) for context in contexts]
    capacity = sum(map(len, contexts)) // 4
    passage: _Tally = _Tally(capacity)
    nearby: _Tally = _Tally(min(capacity, 72 * len(contexts)))
    topic = cython.declare(cython.double[64])
    axis: cython.Py_ssize_t
    squares: cython.double
    for axis in range(_DIMENSIONS):
        topic[axis] = 0
    for profile in profiles:
        source: cython.const[cython.uint][::1] = profile
        if source[1] > 72:
            raise ValueError("the context is malformed")
        passage.add(source, _HEAD, _HEAD + source[0])
        nearby.add(source, _HEAD + source[0], len(source))
        squares = 1e-9
        for axis in range(_DIMENSIONS):
            value: cython.int = _signed_byte(source[3 + (axis >> 2)], axis & 3)
            squares += value * value
        scale: cython.double = 1 / sqrt(squares)
        for axis in range(_DIMENSIONS):
            topic[axis] += scale * _signed_byte(source[3 + (axis >> 2)], axis & 3)
    if words < 0 or neighbours < 0:
        raise ValueError("a centroid cannot have fewer than no terms")
    buffer = bytearray(4 * (_HEAD + words + neighbours))
    cells: cython.uint[::1] = memoryview(buffer).cast("I")
    cells[0] = passage.write_heaviest(cells, _HEAD, words)
    cells[1] = nearby.write_heaviest(cells, _HEAD + cells[0], neighbours)
    squares = 0
    for axis in range(_DIMENSIONS):
        squares += topic[axis] * topic[axis]
    cells[2] = int(1000 * sqrt(squares) / max(1, len(contexts)))
    _write_topic(cells, topic)
    return bytes(buffer[: 4 * (_HEAD + cells[0] + cells[1])])
