"""The paper's similarity: logistic regression on the string measures of its Table 1."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import mul

import msgspec
from rapidfuzz.distance import JaroWinkler, Levenshtein

from acrosense.senses.forms import describe
from acrosense.senses.settings import Linkage
from acrosense.senses.similarity import Graph, Model
from acrosense.senses.wording import standard

NAMES = (
    *("characters_1", "characters_2", "characters_3", "levenshtein", "jaro_winkler"),
    *("words_1", "words_2", "words_3", "soft_tfidf", "bias"),
)

_WORD = re.compile(r"[^\W_]+")
_CLOSE_WORDS = 0.9
_NEGLIGIBLE = 1e-3


class _Term(msgspec.Struct):
    text: str
    character_grams: list[frozenset[object]]
    word_grams: list[frozenset[object]]
    tfidf: dict[str, float]


class StringMeasures:
    linkage: Linkage = "single"
    threshold = 0.2

    def __init__(self, model: Model) -> None:
        self._weights = [float(weight) for weight in model.parameters]
        if tuple(model.features) != NAMES or len(self._weights) != len(NAMES):
            raise ValueError("other features")

    def key(self, long: str) -> str:
        return long.lower()

    def compare(self, longs: Sequence[str], short: str | None) -> Graph:
        links = {}
        for pair, row in all_pairs(longs):
            probability = (1 + math.tanh(sum(map(mul, self._weights, row)) / 2)) / 2  # Equation 3.
            if probability > _NEGLIGIBLE:
                links[pair] = probability
        return Graph(len(longs), links)


def all_pairs(longs: Sequence[str]) -> Iterator[tuple[tuple[int, int], list[float]]]:
    """Each pair of positions, with its values of the features in NAMES."""
    for (i, s), (j, t) in combinations(enumerate(map(_term, longs)), 2):
        yield (
            (i, j),
            [
                *map(_cosine, s.character_grams, t.character_grams),
                Levenshtein.normalized_distance(s.text, t.text),
                JaroWinkler.similarity(s.text, t.text),
                *map(_cosine, s.word_grams, t.word_grams),
                (_soft_tfidf(s, t) + _soft_tfidf(t, s)) / 2,
                1.0,
            ],
        )


def _term(long: str) -> _Term:
    text = long.lower()
    words = tuple(_WORD.findall(text))
    weights = {
        word: math.log1p(count) * describe(standard(word)).weight for word, count in Counter(words).items()
    }
    length = math.hypot(*weights.values())
    return _Term(
        text,
        [_grams(text, n) for n in (1, 2, 3)],
        [_grams(words, n) for n in (1, 2, 3)],
        {word: weight / length for word, weight in weights.items()},
    )


def _grams(items: Sequence[str], n: int) -> frozenset[object]:
    """The n-grams, each repeat numbered, so that an intersection's size is the sum of the lesser counts."""
    counts = Counter(items[start : start + n] for start in range(len(items) - n + 1))
    return frozenset((gram, repeat) for gram, count in counts.items() for repeat in range(count))


def _cosine(a: frozenset[object], b: frozenset[object]) -> float:
    return len(a & b) / math.sqrt(len(a) * len(b)) if a and b else 0.0


def _soft_tfidf(s: _Term, t: _Term) -> float:
    """Cohen, Ravikumar and Fienberg (2003)."""
    total = 0.0
    for word, weight in s.tfidf.items():
        likeness, other = max(
            [(JaroWinkler.similarity(word, other), other) for other in t.tfidf], default=(0.0, "")
        )
        if likeness >= _CLOSE_WORDS:
            total += likeness * weight * t.tfidf[other]
    return total
