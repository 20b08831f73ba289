# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The pairs of long forms that have enough letter trigrams in common to be worth judging."""

from array import array
from heapq import nlargest

import cython

from acrosense.senses.forms import GRAM_BITS

_LEAST_OVERLAP = cython.declare(cython.double, 0.3)
_MOST_NEIGHBOURS = 30
# Past twice this many forms, each meets only the first so many and the so many before it.
_REACH = cython.declare(cython.int, 2500)
_LIMBS = cython.declare(cython.int, GRAM_BITS // 32)


def neighbours(grams: list[int]) -> list[tuple[int, int]]:
    """Pairs (i, j) with i < j, given each form's bit set. A form keeps only its closest earlier ones."""
    i: cython.int
    j: cython.int
    limbs: cython.uint[::1] = memoryview(
        array("I", b"".join([bits.to_bytes(4 * _LIMBS, "little") for bits in grams]))
    )
    sizes: cython.int[::1] = memoryview(array("i", [bits.bit_count() for bits in grams]))
    pairs = []
    for j in range(len(grams)):
        close = []
        floor: cython.double = 0.0
        i = 0
        while i < j:
            common: cython.int = _common_bits(limbs, i, j)
            if common and common >= _LEAST_OVERLAP * min(sizes[i], sizes[j]):
                dice: cython.double = common / (sizes[i] + sizes[j])
                if dice > floor:
                    close.append((dice, -i))
                    if len(close) == 3 * _MOST_NEIGHBOURS:
                        close = nlargest(_MOST_NEIGHBOURS, close)
                        floor = close[len(close) - 1][0]
            i = max(i + 1, j - _REACH) if i + 1 == _REACH else i + 1
        if len(close) > _MOST_NEIGHBOURS:
            close = nlargest(_MOST_NEIGHBOURS, close)
        pairs += [(-negated, j) for _, negated in close]
    return pairs


@cython.cfunc
@cython.exceptval(check=False)
def _common_bits(limbs: cython.uint[::1], i: cython.int, j: cython.int) -> cython.int:
    k: cython.int
    count: cython.int = 0
    for k in range(_LIMBS):
        bits: cython.uint = limbs[i * _LIMBS + k] & limbs[j * _LIMBS + k]
        while bits:
            bits &= bits - 1
            count += 1
    return count
