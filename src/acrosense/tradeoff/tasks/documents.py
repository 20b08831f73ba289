"""Document classification and sentiment: a text and a label each, through TF-IDF."""

from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from acrosense.tradeoff.dataset import Task, whole_label
from acrosense.tradeoff.settings import Learner
from acrosense.tradeoff.tfidf import Tfidf


def document_task(name: str) -> Task:
    """The paper's six learners, at scikit-learn's defaults but for two.

    Logistic regression is LIBLINEAR's, as in the paper's day, with that library's own tolerance, and with
    C=10 since C=1 underfits rows of unit length. K-NN measures angles, as is usual for text.
    """
    estimators = {
        "svm": LinearSVC(),
        "logistic-regression": OneVsRestClassifier(
            LogisticRegression(C=10, solver="liblinear", dual=True, tol=0.1)
        ),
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
        return Learner(estimator, Tfidf())
    if isinstance(estimator, Pipeline) and not _reads_text(estimator[-1]):
        return Learner(estimator[-1], estimator[0] if len(estimator) == 2 else estimator[:-1])
    return Learner(estimator)


def _reads_text(estimator: Any) -> bool:
    parts = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    return any(isinstance(part, CountVectorizer | HashingVectorizer | Tfidf) for part in parts)
