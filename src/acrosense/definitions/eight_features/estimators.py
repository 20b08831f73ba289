"""The paper's SVM and K-NN learners as scikit-learn estimators, and their fitting into plain data."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from acrosense.definitions.eight_features.classifiers import Floats, Neighbours, SupportVectors

# The paper gives no settings. Each kernel's scale is LIBSVM's default for eight features.
_KERNELS: dict[str, dict[str, Any]] = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "degree": 3, "coef0": 1.0},
    "rbf": {"kernel": "rbf"},
    "sigmoid": {"kernel": "sigmoid"},
}
_GAMMA = 1 / 8


class TiedNeighbours(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`classifiers.Neighbours` for any two classes."""

    def __init__(self, k: int = 3) -> None:
        self.k = k

    def fit(self, rows: ArrayLike, labels: ArrayLike) -> "TiedNeighbours":
        self.classes_ = np.unique(np.asarray(labels))
        if len(self.classes_) > 2:
            raise ValueError(f"this learner tells two classes apart, not {len(self.classes_)}")
        positive = np.asarray(labels) == self.classes_[-1]
        self.neighbours_ = Neighbours.fit(np.asarray(rows, float), positive, self.k)
        return self

    def predict(self, rows: ArrayLike) -> Any:
        accepted = self.neighbours_.positive_shares(np.asarray(rows, float)) > 0.5
        return np.where(accepted, self.classes_[-1], self.classes_[0])


def estimator(name: str) -> Any:
    family, variant = name.split("-")
    return TiedNeighbours(int(variant)) if family == "knn" else SVC(gamma=_GAMMA, **_KERNELS[variant])


def fit(name: str, rows: Floats, labels: NDArray[np.bool_]) -> SupportVectors | Neighbours:
    fitted = estimator(name).fit(rows, labels)
    if isinstance(fitted, TiedNeighbours):
        return fitted.neighbours_
    vectors, groups = np.unique(fitted.support_vectors_, axis=0, return_inverse=True)
    # Platt's scaling with no intercept, so that a half stays the SVM's own boundary.
    platt = LogisticRegression(fit_intercept=False).fit(fitted.decision_function(rows)[:, None], labels)
    return SupportVectors(
        vectors=vectors.tolist(),
        weights=np.bincount(groups.ravel(), fitted.dual_coef_[0]).tolist(),
        intercept=float(fitted.intercept_[0]),
        kernel=fitted.kernel,
        gamma=fitted.gamma,
        offset=fitted.coef0,
        degree=fitted.degree,
        slope=max(float(platt.coef_[0, 0]), 1e-3),
    )
