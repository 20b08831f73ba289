"""Fitted classifiers of pairs as plain data. Applying them needs numpy alone."""

from collections.abc import Callable
from typing import Annotated, Literal, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from acrosense.definitions.eight_features.generation import FEATURE_NAMES, Candidates

Floats = NDArray[np.float64]
_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]

_CELLS = 1 << 17  # How many pair-to-vector values are held at once.


class Classifier(Protocol):
    def probabilities(self, candidates: Candidates) -> Floats:
        """How likely each pair is to be right. Above a half, the classifier accepts it."""
        ...


class _ByVectors(msgspec.Struct, dict=True, tag_field="kind"):
    """A classifier that compares a pair with stored vectors of the first few features."""

    vectors: list[list[float]]

    def __post_init__(self) -> None:
        self._vectors: Floats = np.array(self.vectors)
        if self._vectors.ndim != 2 or not 0 < self._vectors.shape[1] <= len(FEATURE_NAMES):
            raise ValueError("the vectors have the wrong shape")

    def _check_aligned(self, *columns: list[float] | list[int]) -> None:
        if any(len(column) != len(self.vectors) for column in columns):
            raise ValueError("the vectors and their weights differ in number")

    def _in_slices(self, function: Callable[[Floats], Floats], rows: Floats) -> Floats:
        step, width = _CELLS // len(self.vectors) + 1, self._vectors.shape[1]
        return np.concatenate([function(rows[at : at + step, :width]) for at in range(0, len(rows), step)])

    def _squared_distances(self, rows: Floats) -> Floats:
        lengths = (rows**2).sum(axis=1)[:, None] + (self._vectors**2).sum(axis=1)
        distances: Floats = lengths - 2 * rows @ self._vectors.T
        return distances


class SupportVectors(_ByVectors, tag="svm"):
    """An SVM with LIBSVM's kernels. `slope` turns its margin into a probability."""

    weights: list[float]
    intercept: float
    kernel: Literal["linear", "poly", "rbf", "sigmoid"]
    gamma: float
    offset: float
    degree: Annotated[int, msgspec.Meta(ge=1, le=9)]
    slope: float

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_aligned(self.weights)
        self._weights = np.array(self.weights)

    def probabilities(self, candidates: Candidates) -> Floats:
        margins = self._in_slices(lambda rows: self._kernel(rows) @ self._weights, candidates.features)
        return 0.5 + np.tanh(self.slope * (margins + self.intercept) / 2) / 2

    def _kernel(self, rows: Floats) -> Floats:
        if self.kernel == "rbf":
            return np.exp(-self.gamma * self._squared_distances(rows))
        products: Floats = rows @ self._vectors.T
        if self.kernel == "linear":
            return products
        products *= self.gamma
        products += self.offset
        if self.kernel == "sigmoid":
            return np.tanh(products)
        power = products.copy()
        for _ in range(self.degree - 1):  # Many times quicker than numpy's general power.
            power *= products
        return power


class Neighbours(_ByVectors, tag="knn"):
    """K-NN in which all that tie with the k-th neighbour vote. Each distinct vector is stored once.

    Nearly a third of real pairs have the same vector, all ones, so any k of those would be a lottery.
    """

    positives: list[_Count]
    counts: list[_Count]
    k: Annotated[int, msgspec.Meta(ge=1)]

    @classmethod
    def fit(cls, rows: Floats, labels: NDArray[np.bool_], k: int) -> "Neighbours":
        vectors, groups = np.unique(rows, axis=0, return_inverse=True)
        positives = np.bincount(groups.ravel(), labels).astype(int)
        return cls(vectors.tolist(), positives.tolist(), np.bincount(groups.ravel()).tolist(), k)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_aligned(self.positives, self.counts)
        self._positives, self._counts = np.array(self.positives, float), np.array(self.counts, float)

    def probabilities(self, candidates: Candidates) -> Floats:
        return self.positive_shares(candidates.features)

    def positive_shares(self, rows: Floats) -> Floats:
        return self._in_slices(self._vote, rows)

    def _vote(self, rows: Floats) -> Floats:
        distances = self._squared_distances(rows)
        voters = np.zeros(distances.shape, bool)
        for _ in range(min(self.k, len(self.vectors))):
            nearest = np.where(voters, np.inf, distances).min(axis=1, keepdims=True)
            too_few = (voters @ self._counts < self.k)[:, None]
            voters |= too_few & (distances <= nearest + 1e-9)
        shares: Floats = (voters @ self._positives) / (voters @ self._counts)
        return shares
