"""Pair recognition: does this long form spell out this short form? Quality is the F1 of the right pairs."""

from collections.abc import Sequence, Set
from typing import Any

from acrosense.definitions.eight_features import LEARNERS, feature_matrix, make_learner, read_pairs
from acrosense.tradeoff.dataset import Dataset, Example, Item, StatelessFeatures, Task
from acrosense.tradeoff.settings import Learner


class EightFeatures(StatelessFeatures):
    def transform(self, pairs: Sequence[tuple[str, str]]) -> Any:
        return feature_matrix([short for short, _ in pairs], [long for _, long in pairs])


def from_pairs(path: str) -> Dataset:
    examples = [
        Example(
            (pair.short, pair.long),
            pair.label,
            f"{pair.short} {pair.long}",
            "right" if pair.label else "wrong",
        )
        for pair in read_pairs(path)
    ]
    EightFeatures().transform([examples[0].input])  # Loads the word lists, which is no run's cost.
    learners = {name: _adopt(make_learner(name)) for name in LEARNERS}
    return Dataset(path, Task("pairs", "pair", "micro", _accepted, learners, _adopt), examples)


def _adopt(estimator: Any) -> Learner:
    return Learner(estimator, EightFeatures())


def _accepted(label: object) -> Set[Item]:
    return {("right", 0, 0)} if label else set()
