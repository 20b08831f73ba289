# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""Latent semantic analysis: a short vector for each term, close to those of terms used with it."""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

_ROUNDS = 2
_SPARE_DIMENSIONS = 16


def topic_vectors(documents: Any, terms: Any, weights: Any, dimensions: int) -> NDArray[np.float64]:
    """A unit vector a term, from a sparse document-term matrix in parallel int32, int32 and float arrays.

    It is a randomised SVD (Halko, Martinsson and Tropp, 2011, algorithm 4.4). The first component says
    only how common a term is, so it is dropped.
    """
    n_documents, n_terms = int(documents.max()) + 1, int(terms.max()) + 1
    weights = weights / np.sqrt(np.bincount(documents, weights * weights) + 1e-9)[documents]
    rank = min(dimensions + _SPARE_DIMENSIONS, n_documents, n_terms)
    basis = np.random.RandomState(0).standard_normal((n_terms, rank))
    for _ in range(_ROUNDS):
        projected = _product(documents, terms, weights, basis, n_documents)
        basis = np.linalg.qr(_product(terms, documents, weights, projected, n_terms))[0]
    projected = _product(documents, terms, weights, basis, n_documents)
    variances, axes = np.linalg.eigh(projected.T @ projected)
    found = (basis @ (axes * np.where(variances > 1e-6, variances, 0) ** 0.25))[:, ::-1][
        :, 1 : dimensions + 1
    ]
    found *= np.where((found**3).sum(axis=0) < 0, -1, 1)  # An axis's sign is arbitrary, so fix it.
    vectors = np.zeros((n_terms, dimensions))
    vectors[:, : found.shape[1]] = found / (np.linalg.norm(found, axis=1, keepdims=True) + 1e-9)
    return vectors


@cython.cfunc
def _product(
    rows: cython.int[::1], columns: cython.int[::1], values: cython.double[::1], dense: Any, height: int
) -> Any:
    """A sparse matrix times a dense one."""
    factor: cython.double[:, ::1] = np.ascontiguousarray(dense)
    result = np.zeros((height, factor.shape[1]))
    sums: cython.double[:, ::1] = result
    at: cython.Py_ssize_t
    axis: cython.Py_ssize_t
    for at in range(len(values)):  # type: ignore[arg-type]
        row: cython.Py_ssize_t = rows[at]
        column: cython.Py_ssize_t = columns[at]
        value: cython.double = values[at]
        for axis in range(factor.shape[1]):
            sums[row, axis] += value * factor[column, axis]
    return result
