"""The default similarity: boosted trees judge what is left when the words of two long forms are aligned."""

import math
from collections.abc import Iterator, Sequence

from acrosense.senses.difference import MOST_WORDS, Difference
from acrosense.senses.difference_features import NAMES, features, rivals
from acrosense.senses.forms import Form, form_of, key_of
from acrosense.senses.neighbours import neighbours
from acrosense.senses.settings import Linkage
from acrosense.senses.similarity import Graph, Model
from acrosense.senses.trees import Forest
from acrosense.senses.twins import Marks, are_twins, marks_of
from acrosense.senses.wording import plain_words

_LONGEST_KEY = 400
# In a name with no more words in common than this, one rival word makes it another thing.
_FEW_SHARED = 2


class WordAlignment:
    linkage: Linkage = "guarded"
    threshold = 0.5

    def __init__(self, model: Model) -> None:
        if tuple(model.features) != NAMES:
            raise ValueError("other features")
        self._forest = Forest(model.parameters, len(NAMES))

    def key(self, long: str) -> str:
        return key_of(long)

    def compare(self, longs: Sequence[str], short: str | None) -> Graph:
        comparison, log_odds = Comparison(longs, short), self._forest.log_odds
        links = {pair: (1 + math.tanh(log_odds(row) / 2)) / 2 for pair, row in comparison.open_pairs()}
        return Graph(len(longs), links, comparison.twins)


class Comparison:
    """The long forms of one short form, and which pairs of them need the model."""

    def __init__(self, longs: Sequence[str], short: str | None) -> None:
        self._forms = [form_of(long) for long in longs]
        self._short = "".join(plain_words(short)) if short else ""
        self._marks: list[Marks | None] = [None] * len(longs)

    def open_pairs(self) -> Iterator[tuple[tuple[int, int], list[float]]]:
        """The pairs that are alike and yet not told apart by a rule, each with its features."""
        forms = self._forms
        for i, j in neighbours([form.grams if _comparable(form) else 0 for form in forms]):
            if are_twins(self._marks_at(i), self._marks_at(j)):
                continue
            difference = Difference(forms[i], forms[j], self._short)
            if len(difference.shared) > _FEW_SHARED or not rivals(difference):
                yield (i, j), features(difference)

    def twins(self, one: list[int], other: list[int]) -> bool:
        others = self._distinct_marks(other)
        return any(are_twins(a, b) for a in self._distinct_marks(one) for b in others)

    def _distinct_marks(self, group: list[int]) -> list[Marks]:
        return [self._marks_at(i) for i in group]

    def _marks_at(self, i: int) -> Marks:
        marks = self._marks[i]
        if marks is None:
            marks = self._marks[i] = marks_of(self._forms[i])
        return marks


def _comparable(form: Form) -> bool:
    return len(form.words) <= MOST_WORDS and len(form.key) <= _LONGEST_KEY
