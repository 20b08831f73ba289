"""Which words may be short forms (Algorithm 1 of Abidin et al.), and how far to look (equation 1)."""

import re
from typing import NamedTuple

MAX_LETTERS = 32

_REPEAT = re.compile(r"([^\W\d_])([2-9])(?!\d)")
_VOWELS = "aeiou"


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


def is_candidate(word: str, dictionary: frozenset[str]) -> bool:
    """Algorithm 1. A number or a single character is no candidate, though no dictionary holds it."""
    lowered = lower(word)
    known = lowered in dictionary or dictionary.issuperset(lowered.split("-"))
    if known and (word == lowered or not is_initialism(word)):
        return False
    return 2 <= len(word) <= MAX_LETTERS and any(map(str.isalpha, word))


def short_form(word: str) -> ShortForm:
    literal = "".join(filter(str.isalnum, word))[:MAX_LETTERS]
    initialism = is_initialism(literal)
    reading = _reading(literal, initialism)
    units = sum(map(str.isupper, literal)) if initialism else reading.length
    repeated = _REPEAT.sub(lambda match: match[1] * int(match[2]), literal)
    if repeated == literal or len(repeated) > MAX_LETTERS:
        return ShortForm(initialism, units + 2, (reading,))
    # With one digit D this is equation 1's U + D + 1. Each further digit adds its D - 1 letters too.
    added = sum(int(digit) - 1 for _, digit in _REPEAT.findall(literal))
    return ShortForm(initialism, units + added + 2, (_reading(repeated, initialism), reading))


def _reading(letters: str, initialism: bool) -> Reading:
    """An initialism's length is its letters; a blend's is its syllables, which have a vowel each."""
    letters = lower(letters)
    vowels = sum(map(letters.count, _VOWELS))
    return Reading(letters, len(letters) if initialism or not vowels else vowels)
