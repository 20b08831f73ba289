"""The paper's method: a maximum-entropy classifier for each short form.

Okazaki, Ananiadou and Tsujii, "Building a high-quality sense inventory for improved abbreviation
disambiguation", section 2.3. It assumes that one of the senses that it knows is right.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import NDArray

from acrosense.contexts import Choice, Trainer, Use, stored
from acrosense.errors import require_extra
from acrosense.records import Definition, Sense

GROUPS = ("neighbor", "local", "sentence", "abstract")
STRENGTH = 10_000.0  # The variance of the weights' Gaussian prior; the paper gives none.
KEPT_FEATURES = 3_000
MOST_SENSES = 16

_LOCAL_WORDS = 3
_ABSTRACT_REACH = 3_000  # characters on each side, which stand for the abstract in a longer text
_SHOWN_WORDS = 8
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=[A-Z])|\n")


class _Header(msgspec.Struct):
    format: int = stored.FORMAT


class _Model(msgspec.Struct, array_like=True):
    """`weights` has a row for each of the sorted `features`, and a column for each of `senses`."""

    senses: list[int]
    biases: list[float]
    features: bytes = b""
    weights: bytes = b""


class Candidates(NamedTuple):
    longs: list[str]
    senses: list[int]
    biases: NDArray[np.float64]
    features: NDArray[np.uint32]
    weights: NDArray[np.float16]


def _events(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Table 2: each unigram and bigram round a span, with the index of its group."""
    before, after = text[max(0, start - _ABSTRACT_REACH) : start], text[end : end + _ABSTRACT_REACH]
    left, right = _WORD.findall(before.lower()), _WORD.findall(after.lower())
    own_left = _WORD.findall(_SENTENCE_END.split(before + "X")[-1][:-1].lower())
    own_right = _WORD.findall(_SENTENCE_END.split(after, maxsplit=1)[0].lower())
    yield from ((0, word) for word in own_left[-1:] + own_right[:1])
    regions = own_left[-_LOCAL_WORDS:] + own_right[:_LOCAL_WORDS], own_left + own_right, left + right
    for group, words in enumerate(regions, 1):
        yield from ((group, gram) for gram in (*words, *map(" ".join, pairwise(words))))


def _feature(group: int, gram: str) -> int:
    return crc32(gram.encode()) & ~3 | group


def _features(text: str, start: int, end: int) -> NDArray[np.uint32]:
    return np.unique(np.array([_feature(*event) for event in _events(text, start, end)], "<u4"))


def describe(text: str, definitions: Sequence[Definition]) -> list[bytes]:
    return [
        _features(text, min(it.long_start, it.short_start), max(it.long_end, it.short_end)).tobytes()
        for it in definitions
    ]


def fit_corpus(sample: Sequence[str]) -> bytes:
    require_extra("train", "sklearn")
    return msgspec.msgpack.encode(_Header())


def trainer(
    corpus: bytes,
    groups: Collection[str] = GROUPS,
    strength: float = STRENGTH,
    kept: int | None = KEPT_FEATURES,
) -> Trainer:
    """Classifiers on some of Table 2's `groups`, stored with their `kept` strongest features."""
    import sklearn.linear_model  # noqa: F401  (the controller finds only the libraries already loaded)
    from threadpoolctl import ThreadpoolController

    threads = ThreadpoolController()
    wanted = np.array([group in groups for group in GROUPS])

    def train(senses: Sequence[Sense], contexts: Sequence[bytes], labels: Sequence[int]) -> bytes:
        classes = sorted(set(labels))[:MOST_SENSES] or [0]
        if len(classes) == 1:
            return msgspec.msgpack.encode(_Model(classes, [0.0]))
        used = [(np.frombuffer(it, "<u4"), label) for it, label in zip(contexts, labels, strict=True)]
        used = [(row[wanted[row & 3]], label) for row, label in used if label <= classes[-1]]
        # One thread, so that every engine adds in the same order.
        with threads.limit(limits=1):
            features, weights, biases = _fit([row for row, _ in used], [label for _, label in used], strength)
        strongest = np.sort(np.argsort(-np.abs(weights).max(axis=1), kind="stable")[:kept])
        packed = features[strongest].tobytes(), weights[strongest].astype("<f2").tobytes()
        return msgspec.msgpack.encode(_Model(classes, biases.round(4).tolist(), *packed))

    return train


def _fit(
    rows: list[NDArray[np.uint32]], labels: list[int], strength: float
) -> tuple[NDArray[np.uint32], NDArray[np.float64], NDArray[np.float64]]:
    """L2 logistic regression: the features, their weights for each class, and the classes' biases.

    The best weights lie in the span of the examples, which are far fewer than the features. So the
    same problem is solved on a Cholesky factor of their Gram matrix, many times faster.
    """
    from scipy.linalg import cholesky, solve_triangular
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression

    features, columns = np.unique(np.concatenate(rows), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(features)))
    factor = cholesky((matrix @ matrix.T).toarray() + 1e-6 * np.eye(len(rows)), lower=True)
    model = LogisticRegression(C=strength, max_iter=1000).fit(factor, labels)
    weights, biases = matrix.T @ solve_triangular(factor.T, model.coef_.T), model.intercept_
    if len(model.classes_) == 2:
        weights, biases = weights * [-0.5, 0.5], biases * [-0.5, 0.5]
    return features, weights, biases


class MaxentChooser:
    def candidates(self, short: str, longs: list[str], model: bytes) -> Candidates:
        found = msgspec.msgpack.decode(model, type=_Model) if model else _Model([0], [0.0])
        features = np.frombuffer(found.features, "<u4")
        weights = np.frombuffer(found.weights, "<f2").reshape(len(features), len(found.senses))
        return Candidates(longs, found.senses, np.array(found.biases), features, weights)

    def choose(self, use: Use, candidates: Candidates) -> Choice:
        """The paper classifies one use; a text's first stands for them all."""
        probabilities = [0.0] * len(candidates.longs)
        if candidates.longs:
            present = np.isin(
                candidates.features, _features(use.words.text, *use.spans[0]), assume_unique=True
            )
            scores = candidates.biases + candidates.weights[present].sum(axis=0, dtype=float)
            odds = np.exp(scores - scores.max())
            for sense, probability in zip(candidates.senses, (odds / odds.sum()).tolist(), strict=True):
                probabilities[sense] = probability
        return Choice(candidates.longs, probabilities, domain=np.inf)

    def evidence(self, use: Use, candidates: Candidates, sense: int) -> list[str]:
        if sense not in candidates.senses:
            return []
        column = candidates.weights[:, candidates.senses.index(sense)]
        weights = dict(zip(candidates.features.tolist(), column.tolist(), strict=True))
        strength: dict[str, float] = {}
        for group, gram in dict.fromkeys(_events(use.words.text, *use.spans[0])):
            strength[gram] = strength.get(gram, 0) + weights.get(_feature(group, gram), 0)
        return sorted((gram for gram in strength if strength[gram] > 0), key=lambda it: -strength[it])[
            :_SHOWN_WORDS
        ]

    def typical_words(self, model: bytes) -> list[list[str]]:
        """Only hashes of the features are stored, so there are none to show."""
        return []


def chooser(corpus: bytes, documents: int) -> MaxentChooser:
    stored.decode(corpus, _Header)
    return MaxentChooser()
