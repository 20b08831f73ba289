# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The pairs of long forms that have enough letter trigrams in common to be worth judging."""

from heapq import heappush, heapreplace

import cython

_LEAST_OVERLAP = cython.declare(cython.double, 0.3)
_MOST_NEIGHBOURS = cython.declare(cython.int, 30)
# Past twice this many forms, each meets only the first so many and the so many before it.
_REACH = cython.declare(cython.int, 2500)


def neighbours(grams: list[int]) -> list[tuple[int, int]]:
    """Pairs (i, j) with i < j, given each form's bit set. A form keeps only its closest earlier ones."""
    j: cython.int
    count_bits = int.bit_count
    sizes = [count_bits(bits) for bits in grams]
    pairs = []
    for j in range(len(grams)):
        size: cython.int = sizes[j]
        closest: list[tuple[float, int]] = []
        floor: cython.double = 0.0
        i: cython.int = 0
        while i < j:
            common: cython.int = count_bits(grams[i] & grams[j])
            other: cython.int = sizes[i]
            if common > floor * (size + other) and common >= _LEAST_OVERLAP * min(size, other):
                if len(closest) < _MOST_NEIGHBOURS:
                    heappush(closest, (common / (size + other), -i))
                else:
                    heapreplace(closest, (common / (size + other), -i))
                if len(closest) == _MOST_NEIGHBOURS:
                    floor = closest[0][0] + 1e-9
            i = max(i + 1, j - _REACH) if i + 1 == _REACH else i + 1
        pairs += [(-negated, j) for _, negated in closest]
    return pairs
