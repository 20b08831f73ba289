"""Precision, recall and F1, micro and macro, with their spread over resampled test sets."""

from collections import Counter
from collections.abc import Iterable, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from acrosense.tradeoff.dataset import Item

MEASURES = tuple(
    f"{name}_{average}" for average in ("macro", "micro") for name in ("precision", "recall", "f1")
)
_RESAMPLES = 200
_RIGHT, _FOUND, _EXPECTED = range(3)


def score(answers: Iterable[tuple[Set[Item], Set[Item]]]) -> tuple[dict[str, float], dict[str, float]]:
    """MEASURES of each test example's (found, expected) items, and their bootstrap standard deviations.

    Macro averages are over the classes that the test set holds.
    """
    # Examples with the same outcome are interchangeable, so a resample is one draw over the few outcomes.
    outcomes = Counter(
        tuple(tuple(sorted(item[0] for item in items)) for items in (found & expected, found, expected))
        for found, expected in answers
    )
    classes: dict[str, int] = {}
    cells = [
        (row, 3 * classes.setdefault(name, len(classes)) + kind)
        for row, outcome in enumerate(outcomes)
        for kind, names in enumerate(outcome)
        for name in names
    ]
    rows, columns = np.array(cells, dtype=int).reshape(-1, 2).T
    table = sparse.csr_array((np.ones(len(cells)), (rows, columns)), shape=(len(outcomes), 3 * len(classes)))
    seen = np.array(list(outcomes.values()))
    drawn = np.random.default_rng(0).multinomial(seen.sum(), seen / seen.sum(), _RESAMPLES)
    values = _measures((np.vstack([seen, drawn]) @ table).reshape(1 + _RESAMPLES, len(classes), 3))
    return (
        dict(zip(MEASURES, values[:, 0].tolist(), strict=True)),
        dict(zip(MEASURES, values[:, 1:].std(axis=1, ddof=1).tolist(), strict=True)),
    )


def _measures(counts: NDArray[Any]) -> NDArray[Any]:
    """From counts by test set, class and kind, the values by measure and test set."""
    tested = counts[..., _EXPECTED] > 0
    macro = _ratio((_rates(counts) * tested).sum(axis=2), tested.sum(axis=1))
    return np.vstack([macro, _rates(counts.sum(axis=1))])


def _rates(counts: NDArray[Any]) -> NDArray[Any]:
    right, found, expected = counts[..., _RIGHT], counts[..., _FOUND], counts[..., _EXPECTED]
    return np.stack([_ratio(right, found), _ratio(right, expected), _ratio(2 * right, found + expected)])


def _ratio(above: NDArray[Any], below: NDArray[Any]) -> NDArray[Any]:
    ratio: NDArray[Any] = above / np.maximum(below, 1)
    return ratio
