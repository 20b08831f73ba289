"""The default similarity: boosted trees judge what is left when the words of two long forms are aligned."""

import math
from collections.abc import Iterator, Sequence

from acrosense.senses.difference import MOST_WORDS, Difference
from acrosense.senses.difference_features import NAMES, features
from acrosense.senses.distinctions import plainly_differ
from acrosense.senses.forms import Form, form_of, key_of
from acrosense.senses.neighbours import neighbours
from acrosense.senses.settings import Linkage
from acrosense.senses.similarity import Graph, Model
from acrosense.senses.trees import Forest
from acrosense.senses.twins import Marks, are_twins, marks_of
from acrosense.senses.wording import plain_words

_LONGEST_KEY = 400


class WordAlignment:
    linkage: Linkage = "guarded"
    threshold = 0.55

    def __init__(self, model: Model) -> None:
        if tuple(model.features) != NAMES:
            raise ValueError("other features")
        self._forest = Forest(model.parameters, len(NAMES))

    def key(self, long: str) -> str:
        return key_of(long)

    def compare(self, longs: Sequence[str], short: str | None) -> Graph:
        comparison, log_odds = Comparison(longs, short), self._forest.log_odds
        links = {pair: (1 + math.tanh(log_odds(row) / 2)) / 2 for pair, row in comparison.open_pairs()}
        # Spacing can change a key, as when the I of "I kappa B" is read as a numeral.
        spellings: dict[str, int] = {}
        for j, long in enumerate(longs):
            i = spellings.setdefault(long.lower().replace(" ", "").replace("-", ""), j)
            if i != j and not comparison.twins([i], [j]):
                links[i, j] = 1.0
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
            if not plainly_differ(difference):
                yield (i, j), features(difference)

    def twins(self, one: list[int], other: list[int]) -> bool:
        others = list(map(self._marks_at, other))
        return any(are_twins(a, b) for a in map(self._marks_at, one) for b in others)

    def _marks_at(self, i: int) -> Marks:
        marks = self._marks[i]
        if marks is None:
            marks = self._marks[i] = marks_of(self._forms[i])
        return marks


def _comparable(form: Form) -> bool:
    return len(form.words) <= MOST_WORDS and len(form.key) <= _LONGEST_KEY
