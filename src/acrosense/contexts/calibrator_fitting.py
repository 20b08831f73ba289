"""Fitting the calibrator, by the likelihood of each use's right senses among its candidates and "none".

No library has this loss over lists of any length for so small a network, so the gradient is written out.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acrosense.contexts.calibrator import FEATURES, Calibrator

Matrix = NDArray[Any]  # of float32

_HIDDEN = (24,)
_BATCH = 256
_DECAY = 0.02


class Example(NamedTuple):
    """The calibrator's FEATURES for each candidate of one use, and which candidates are right."""

    rows: Matrix
    right: Sequence[bool]


class _Batch(NamedTuple):
    rows: Matrix
    right: NDArray[np.bool_]
    owners: NDArray[np.intp]


def fit(
    examples: Sequence[Example], start: Calibrator | None = None, passes: int = 14, rate: float = 0.006
) -> Calibrator:
    """Fit by Adam from random weights, or go on from those of `start`."""
    random = np.random.RandomState(0)
    every_row = np.concatenate([example.rows for example in examples])
    mean, spread = every_row.mean(axis=0), every_row.std(axis=0) + 0.05
    if start is None:
        widths = pairwise((len(FEATURES), *_HIDDEN, 1))
        layers = [
            random.standard_normal((a + 1, b)).astype(np.float32) / np.float32(a**0.5) for a, b in widths
        ]
    else:
        layers = [np.array(layer, np.float32) for layer in start.layers]
        layers[0] = _rescaled(layers[0], mean, spread)
    shuffled = [examples[index] for index in random.permutation(len(examples))]
    batches = [_batch(shuffled[at : at + _BATCH], mean, spread) for at in range(0, len(shuffled), _BATCH)]
    means, squares = [0 * layer for layer in layers], [0 * layer for layer in layers]
    order = np.concatenate([random.permutation(len(batches)) for _ in range(passes)])
    for step, index in enumerate(order.tolist(), 1):
        size = rate * (1 - step / (len(order) + 1))
        for at, gradient in enumerate(_gradients(layers, batches[index])):
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += 0.01 * (gradient * gradient - squares[at])
            change = means[at] / (1 - 0.9**step) / (np.sqrt(squares[at] / (1 - 0.99**step)) + 1e-7)
            layers[at] -= size * (change + _DECAY * layers[at])
    layers[0] = _rescaled(layers[0], -mean / spread, 1 / spread)
    return Calibrator([layer.astype(float).round(5).tolist() for layer in layers])


def _rescaled(layer: Matrix, shift: Matrix, scale: Matrix) -> Matrix:
    """The layer that gives for x what this one gives for x * scale + shift."""
    return np.vstack([layer[:-1] * scale[:, None], layer[-1] + shift @ layer[:-1]])


def _batch(examples: Sequence[Example], mean: Matrix, spread: Matrix) -> _Batch:
    return _Batch(
        (np.concatenate([example.rows for example in examples]) - mean) / spread,
        np.concatenate([example.right for example in examples]),
        np.repeat(np.arange(len(examples)), [len(example.right) for example in examples]),
    )


def _gradients(layers: list[Matrix], batch: _Batch) -> list[Matrix]:
    values = [batch.rows]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    odds = np.exp((values[-1] @ layers[-1][:-1] + layers[-1][-1])[:, 0].astype(float).clip(-60, 60))
    predicted = odds / (1 + np.bincount(batch.owners, odds))[batch.owners]
    wanted = odds * batch.right / (np.bincount(batch.owners, odds * batch.right) + 1e-300)[batch.owners]
    error = ((predicted - wanted) / _BATCH).astype(np.float32)[:, None]
    gradients = []
    for layer, value in zip(reversed(layers), reversed(values), strict=True):
        gradients.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        error = (error @ layer[:-1].T) * (value > 0)
    return gradients[::-1]
