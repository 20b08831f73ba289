"""The two timed stages of a run: making features, and fitting and predicting. Each has its own process."""

import gc
import pickle
import time
import warnings
from collections.abc import Callable, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import MultinomialNB

from acrosense.tradeoff.dataset import Example, Item
from acrosense.tradeoff.scoring import score


class Stopwatch:
    """Times a stage's two laps: the training data, then the test data."""

    def __init__(self) -> None:
        self._cpu: list[float] = []
        self._wall: list[float] = []
        self.lap()

    def lap(self) -> None:
        self._cpu.append(time.process_time())
        self._wall.append(time.perf_counter())

    @property
    def wall_seconds(self) -> float:
        return self._wall[-1] - self._wall[0]

    def seconds(self, asleep: float) -> list[float]:
        """Each lap's CPU time, plus its part of the time that the process was seen `asleep`.

        Otherwise a learner that waits on a GPU or a server would seem free.
        """
        cpu = np.diff(self._cpu)
        away = np.maximum(np.diff(self._wall) - cpu, 0)
        charged: list[float] = (cpu + away * min(1, asleep / (away.sum() or 1))).tolist()
        return charged


class Features(NamedTuple):
    """Training and test features, pickled until a learner's process opens them and so pays their memory."""

    pickled: bytes
    watch: Stopwatch


class Trial(NamedTuple):
    watch: Stopwatch
    scores: dict[str, float]
    spreads: dict[str, float]
    note: str


def warm_up() -> None:
    """Pay for scikit-learn's first check of an input, about 15 ms, before the runs inherit this process."""
    MultinomialNB().fit(sparse.eye_array(2, format="csr"), np.array(["a", "b"]))


def make_features(transformer: Any, training: Sequence[Example], test: Sequence[Example]) -> Features:
    """Fit `transformer` to the training examples alone, and apply it to both sets."""
    _leave_inherited_objects()
    known, unseen = [example.input for example in training], [example.input for example in test]
    answers, watch = _answers(training), Stopwatch()
    if transformer is not None:
        known = transformer.fit_transform(known, answers)
    watch.lap()
    if transformer is not None:
        unseen = transformer.transform(unseen)
    watch.lap()
    return Features(pickle.dumps((known, unseen), pickle.HIGHEST_PROTOCOL), watch)


def try_learner(
    estimator: Any,
    features: bytes,
    training: Sequence[Example],
    test: Sequence[Example],
    items: Callable[[Any], Set[Item]],
) -> Trial:
    _leave_inherited_objects()
    (known, unseen), answers = pickle.loads(features), _answers(training)
    with warnings.catch_warnings(record=True, action="always") as caught:
        watch = Stopwatch()
        dense = _fit(estimator, known, answers)
        watch.lap()
        predicted = estimator.predict(unseen.toarray() if dense else unseen)
        watch.lap()
    outcomes = ((items(found), items(example.answer)) for found, example in zip(predicted, test, strict=True))
    unconverged = any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
    return Trial(watch, *score(outcomes), "did not converge" if unconverged else "")


def _fit(estimator: Any, features: Any, answers: Any) -> bool:
    """Fit, and say whether the estimator needs dense features: its tags are often left unset."""
    try:
        estimator.fit(features, answers)
    except (TypeError, ValueError) as error:
        if not sparse.issparse(features) or "sparse" not in str(error).lower():
            raise
        estimator.fit(features.toarray(), answers)
        return True
    return False


def _answers(examples: Sequence[Example]) -> Any:
    answers = [example.answer for example in examples]
    return np.array(answers) if np.isscalar(answers[0]) else answers


def _leave_inherited_objects() -> None:
    """Keep the collector from walking, and so copying, the study's heap on a learner's time."""
    gc.freeze()
