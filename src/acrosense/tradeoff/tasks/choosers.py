"""Ways of choosing a sense, in scikit-learn's shape. Each short form gets a model of its own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.dummy import DummyClassifier

from acrosense import contexts
from acrosense.definitions import detect_language
from acrosense.evaluation.masking import LabelledMention
from acrosense.evaluation.mentions import use_of
from acrosense.records import Definition, Sense
from acrosense.senses import singular

Mentions = Sequence[LabelledMention]
_EQUALS = " = "
_UNKNOWN = ""


def sense_label(short: str, long: str) -> str:
    return short + _EQUALS + long


class Described(NamedTuple):
    """What mining's map step and global pass give to its reduce step."""

    corpus: bytes
    shorts: list[str]
    contexts: list[bytes]


class ContextFeatures(BaseEstimator):  # type: ignore[misc]
    """The contexts that one of `contexts.METHODS` learns from. It reads test mentions itself."""

    def __init__(self, method: str) -> None:
        self.method = method

    def fit_transform(self, mentions: Mentions, senses: object = None) -> Described:
        method, described = contexts.method(self.method), []
        for row in mentions:
            span = row.start, row.start + len(row.short)
            described += method.describe(row.text, [Definition(row.short, row.short, *span, *span, 1)])
        corpus = method.fit_corpus(list(dict.fromkeys(row.text for row in mentions))[: contexts.SAMPLE])
        return Described(corpus, _shorts(mentions), described)

    def transform(self, mentions: Mentions) -> Mentions:
        return mentions


class ContextModels(BaseEstimator):  # type: ignore[misc]
    """One of `contexts.METHODS`, trained as `mine` does, and made to answer even where `expand` is unsure."""

    def __init__(self, method: str) -> None:
        self.method = method

    def fit(self, described: Described, labels: Sequence[str]) -> Self:
        train = contexts.method(self.method).trainer(described.corpus)
        self.corpus_, self.documents_, self.models_ = described.corpus, len(labels), {}
        for short, rows in _rows_by_short(described.shorts).items():
            counts = Counter(labels[row] for row in rows).most_common()
            senses = [Sense(short, label.removeprefix(short + _EQUALS), count) for label, count in counts]
            taken = [
                (described.contexts[row], sense)
                for sense, (label, _) in enumerate(counts)
                for row in [row for row in rows if labels[row] == label][: contexts.PER_SENSE]
            ]
            model = train(senses, [context for context, _ in taken], [sense for _, sense in taken])
            self.models_[short] = [sense.long for sense in senses], model
        return self

    def predict(self, mentions: Mentions) -> list[str]:
        chooser = contexts.method(self.method).chooser(self.corpus_, self.documents_)
        answers = [_UNKNOWN] * len(mentions)
        for short, rows in _rows_by_short(_shorts(mentions)).items():
            if short in self.models_:
                longs, model = self.models_[short]
                candidates = chooser.candidates(short, longs, model)
                for row in rows:
                    # The paper's method classifies one use of a short form, and ours all of a text's.
                    use = use_of(mentions[row], detect_language(mentions[row].text), self.method != "maxent")
                    choice = chooser.choose(use, candidates)
                    answers[row] = sense_label(short, longs[np.argmax(choice.probabilities[: len(longs)])])
        return answers


class MentionWords(BaseEstimator):  # type: ignore[misc]
    """Each mention's short form, and its text's row from `vectoriser`, if there is one."""

    def __init__(self, vectoriser: Any) -> None:
        self.vectoriser = vectoriser

    def fit_transform(self, mentions: Mentions, senses: object = None) -> tuple[list[str], Any]:
        return self._rows("fit_transform", mentions)

    def transform(self, mentions: Mentions) -> tuple[list[str], Any]:
        return self._rows("transform", mentions)

    def _rows(self, step: str, mentions: Mentions) -> tuple[list[str], Any]:
        if self.vectoriser is None:
            return _shorts(mentions), np.zeros((len(mentions), 1))
        return _shorts(mentions), getattr(self.vectoriser, step)([row.text for row in mentions])


class PerShortForm(BaseEstimator):  # type: ignore[misc]
    """A copy of any classifier for each short form, over MentionWords."""

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit(self, features: tuple[list[str], Any], labels: Any) -> Self:
        shorts, matrix = features
        self.models_ = {}
        for short, rows in _rows_by_short(shorts).items():
            classifier = self.classifier if len(set(labels[rows])) > 1 else DummyClassifier()
            self.models_[short] = clone(classifier, safe=False).fit(matrix[rows], labels[rows])
        return self

    def predict(self, features: tuple[list[str], Any]) -> Any:
        shorts, matrix = features
        answers = np.full(len(shorts), _UNKNOWN, object)
        for short, rows in _rows_by_short(shorts).items():
            if short in self.models_:
                answers[rows] = self.models_[short].predict(matrix[rows])
        return answers


def _shorts(mentions: Mentions) -> list[str]:
    return [singular(row.short) for row in mentions]


def _rows_by_short(shorts: Sequence[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, short in enumerate(shorts):
        rows[short].append(row)
    return rows
