"""Labelled data in the one shape that the study needs, whatever the task."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from sklearn.base import BaseEstimator

from acrosense.tradeoff.settings import Learner

# A class and where in the example it is: (label, 0, 0) for a document, (type, start, end) for an entity.
Item = tuple[str, int, int]


class Example(NamedTuple):
    """What a learner is given and should answer.

    `text` sets the size in bytes and tells duplicates. `stratum` is the class by which splits are balanced,
    or "" for an example of no class, such as a sentence without entities.
    """

    input: Any
    answer: Any
    text: str
    stratum: str


@dataclass(frozen=True)
class Task:
    """`items` turns an answer into what is scored, and `adopt` a user's estimator into a learner.

    `unit` is what an example is called. `learners` are the built-in ones.
    """

    name: str
    unit: str
    average: str
    items: Callable[[Any], Set[Item]]
    learners: Mapping[str, Learner]
    adopt: Callable[[Any], Learner]


@dataclass(frozen=True)
class Dataset:
    """`notes` tell the user what reading did to the data."""

    source: str
    task: Task
    examples: Sequence[Example]
    notes: Sequence[str] = ()


class StatelessFeatures(BaseEstimator):  # type: ignore[misc]
    """A transformer with nothing to learn. A subclass gives it `transform`."""

    def fit_transform(self, inputs: Sequence[Any], answers: object = None) -> Any:
        return self.transform(inputs)


def whole_label(label: object) -> Set[Item]:
    """The items of an answer that is one class."""
    return {(str(label), 0, 0)}
