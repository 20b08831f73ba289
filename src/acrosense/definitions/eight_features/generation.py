"""Candidate pairs with their features: those of a running text, and those given as strings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acrosense.definitions.eight_features.dictionary import function_words
from acrosense.definitions.eight_features.features import features
from acrosense.definitions.eight_features.short_forms import ShortForm, is_candidate, short_form
from acrosense.definitions.eight_features.windows import k_grams, split_words

FEATURE_NAMES = tuple(f"f{number}" for number in range(1, 9))

_BATCH = 1 << 15


class Candidates(NamedTuple):
    """A batch of pairs, as offsets into `text` and a row of `features` each."""

    text: str
    short_starts: NDArray[np.int64]
    short_ends: NDArray[np.int64]
    long_starts: NDArray[np.int64]
    long_ends: NDArray[np.int64]
    features: NDArray[np.float64]

    @classmethod
    def listed(cls, shorts: Sequence[str], longs: Sequence[str]) -> "Candidates":
        forms = [*shorts, *longs]
        bounds = np.cumsum([0, *map(len, forms)])
        starts, ends = bounds[:-1].reshape(2, -1), bounds[1:].reshape(2, -1)
        return cls("".join(forms), starts[0], ends[0], starts[1], ends[1], feature_matrix(shorts, longs))

    def shorts(self) -> list[str]:
        return self._slices(self.short_starts, self.short_ends)

    def longs(self) -> list[str]:
        return self._slices(self.long_starts, self.long_ends)

    def _slices(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> list[str]:
        return [self.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


class Generator:
    """Algorithms 1 and 2 with a dictionary of lower-cased words."""

    def __init__(self, dictionary: frozenset[str]) -> None:
        @lru_cache(maxsize=1 << 17)
        def candidate(word: str) -> ShortForm | None:
            return short_form(word) if is_candidate(word, dictionary) else None

        self._candidate = candidate

    def __call__(self, text: str) -> Iterator[Candidates]:
        """Batches of a bounded size, in the order of the short forms. None parts the pairs of one use."""
        words, start = split_words(text, function_words()), 0
        while start < len(words.starts):
            pairs, forms, start = k_grams(words, self._candidate, start, _BATCH)
            if len(pairs):
                short, first, last, _ = pairs.T
                spans = words.starts[short], words.ends[short], words.starts[first], words.ends[last]
                yield Candidates(text, *spans, features(words, forms, pairs).T)


def feature_matrix(shorts: Sequence[str], longs: Sequence[str]) -> NDArray[np.float64]:
    """F1 to F8, a row a pair. They are all 0 where either form has no letter or digit."""
    words = split_words("\n".join(longs), function_words())
    bounds = np.searchsorted(words.starts, np.cumsum([0, *(len(long) + 1 for long in longs)]))
    forms = [short_form(short) for short, _ in zip(shorts, longs, strict=True)]
    usable = np.flatnonzero(np.diff(bounds) * [form.readings[0].length for form in forms])
    matrix = np.zeros((len(forms), len(FEATURE_NAMES)))
    pairs = np.column_stack([usable, bounds[usable], bounds[usable + 1] - 1, usable]).astype(np.int64)
    matrix[usable] = features(words, forms, pairs).T
    return matrix


def pair_features(short: str, long: str) -> tuple[float, ...]:
    """F1 to F8 of one pair."""
    return tuple(feature_matrix([short], [long])[0].tolist())
