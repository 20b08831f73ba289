"""Document classification and sentiment: a text and a label each, through TF-IDF."""

from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from acrosense.tradeoff.dataset import Task, whole_label
from acrosense.tradeoff.settings import Learner


def document_task(name: str) -> Task:
    """The paper's six learners, at scikit-learn's defaults but for two.

    Logistic regression has the solver of the paper's day, and C=10 since C=1 underfits rows of unit length.
    """
    estimators = {
        "svm": LinearSVC(),
        "logistic-regression": OneVsRestClassifier(LogisticRegression(C=10, solver="liblinear")),
        "naive-bayes": MultinomialNB(),
        "knn": KNeighborsClassifier(metric="cosine"),
        "decision-tree": DecisionTreeClassifier(),
        "random-forest": RandomForestClassifier(),
    }
    learners = {name: adopt(estimator) for name, estimator in estimators.items()}
    return Task(name, "document", "macro", whole_label, learners, adopt)


def adopt(estimator: Any) -> Learner:
    """An estimator gets TF-IDF features unless it has a vectoriser, which in a pipeline is timed apart."""
    if not _reads_text(estimator):
        return Learner(estimator, TfidfVectorizer())
    if isinstance(estimator, Pipeline) and not _reads_text(estimator[-1]):
        return Learner(estimator[-1], estimator[0] if len(estimator) == 2 else estimator[:-1])
    return Learner(estimator)


def _reads_text(estimator: Any) -> bool:
    parts = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    return any(isinstance(part, CountVectorizer | HashingVectorizer) for part in parts)
