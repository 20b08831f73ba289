"""Which words may be short forms (Algorithm 1 of Abidin et al.), and how far to look (equation 1)."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

MAX_LETTERS = 32

_REPEAT = re.compile(r"([^\W\d_])([2-9])(?!\d)")
_VOWELS = frozenset("aeiou")


class Reading(NamedTuple):
    """A short form's lower-cased letters and digits, and its length in the paper's sense, L_A."""

    letters: str
    length: int


class ShortForm(NamedTuple):
    """`window` is equation 1's n. A digit gives two `readings`: LP2M as LPPM, and as it stands."""

    initialism: bool
    window: int
    readings: tuple[Reading, ...]


def lower(text: str) -> str:
    """Lower case with every offset kept: the dotted capital I alone would become two characters."""
    return text.replace("İ", "I").lower()


def is_initialism(word: str) -> bool:
    """Algorithm 1, lines 5 to 9."""
    ratio = sum(map(str.isupper, word)) / max(len(word), 1)
    return ratio >= 0.75 or (ratio >= 0.5 and any(map(str.isdigit, word)))


def is_candidate(word: str, dictionary: Set[str]) -> bool:
    """Algorithm 1. A number or a single character is no candidate, though no dictionary holds it."""
    if not 2 <= len(word) <= MAX_LETTERS or not any(map(str.isalpha, word)):
        return False
    lowered = lower(word)
    known = lowered in dictionary or all(part in dictionary for part in lowered.split("-"))
    return not known or is_initialism(word)


@lru_cache(maxsize=1 << 14)
def short_form(word: str) -> ShortForm:
    literal = "".join(filter(str.isalnum, word))[:MAX_LETTERS]
    repeated = _REPEAT.sub(lambda match: match[1] * int(match[2]), literal)[:MAX_LETTERS]
    initialism = is_initialism(literal)
    readings = tuple(_reading(lower(letters), initialism) for letters in dict.fromkeys([repeated, literal]))
    units = sum(map(str.isupper, literal)) if initialism else readings[-1].length
    # A digit D adds D - 1 letters, so this is both of equation 1's cases: U + D + 1, and U + 2.
    added = sum(map(str.isalpha, repeated)) - sum(map(str.isalpha, literal))
    return ShortForm(initialism, units + max(added, 0) + 2, readings)


def _reading(letters: str, initialism: bool) -> Reading:
    """An initialism's length is its letters; a blend's is its syllables, which have a vowel each."""
    vowels = sum(letter in _VOWELS for letter in letters)
    return Reading(letters, len(letters) if initialism or not vowels else vowels)
