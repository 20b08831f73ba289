"""Sequence taggers in scikit-learn's shape, standing in for the paper's three NER systems."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import pycrfsuite
from nltk.probability import LidstoneProbDist
from nltk.tag.hmm import HiddenMarkovModelTrainer
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer

from acrosense.tradeoff.dataset import StatelessFeatures

Sentences = Sequence[Sequence[str]]
_REPEATS = re.compile(r"(.)\1+")


def shape(token: str) -> str:
    """Such as "Xx" for "Paris" and "Xd" for "B52"."""
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in token)
    return _REPEATS.sub(r"\1", "".join(kinds))


class TokenFeatures(StatelessFeatures):
    """Each token's word, affixes and shape, and the words and shapes beside it."""

    def transform(self, sentences: Sentences) -> list[list[list[str]]]:
        # What a word gives to itself and to its neighbours is worked out, and stored, once.
        gives = {token: _features(token) for token in dict.fromkeys(chain.from_iterable(sentences))}
        edge = (["edge"], ["first"], ["last"])
        described = []
        for sentence in sentences:
            padded = [edge, *map(gives.__getitem__, sentence), edge]
            described.append(
                [
                    own[0] + left[1] + right[2]
                    for left, own, right in zip(padded, padded[1:], padded[2:], strict=False)
                ]
            )
        return described


def _features(token: str) -> tuple[list[str], list[str], list[str]]:
    word, form = token.lower(), shape(token)
    own = [
        "bias",
        f"word={word}",
        f"shape={form}",
        f"start={word[:3]}",
        f"end={word[-3:]}",
        f"end2={word[-2:]}",
    ]
    return own, [f"left={word}", f"left shape={form}"], [f"right={word}", f"right shape={form}"]


class Crfsuite(BaseEstimator):  # type: ignore[misc]
    """CRFsuite's `algorithm`: "lbfgs" fits a CRF, and "ap" an averaged perceptron."""

    def __init__(self, algorithm: str, settings: dict[str, float]) -> None:
        self.algorithm, self.settings = algorithm, settings

    def fit(self, features: Sequence[Sentences], tags: Sentences) -> Self:
        trainer = pycrfsuite.Trainer(self.algorithm, self.settings, verbose=False)
        for sentence, answer in zip(features, tags, strict=True):
            trainer.append(sentence, answer)
        with TemporaryDirectory() as folder:  # CRFsuite can only write its model to a file.
            trainer.train(str(Path(folder, "model")))
            self.model_ = Path(folder, "model").read_bytes()
        return self

    def predict(self, features: Sequence[Sentences]) -> list[list[str]]:
        tagger = pycrfsuite.Tagger()
        with tagger.open_inmemory(self.model_):
            return [tagger.tag(sentence) for sentence in features]


class HiddenMarkov(BaseEstimator):  # type: ignore[misc]
    """NLTK's HMM. A word seen only once, or never, stands for its shape, or no new name could be found."""

    def fit(self, sentences: Sentences, tags: Sentences) -> Self:
        self.known_ = {word for word, count in Counter(chain.from_iterable(sentences)).items() if count > 1}
        tagged = [
            list(zip(self._symbols(words), answer, strict=True))
            for words, answer in zip(sentences, tags, strict=True)
        ]
        self.tagger_ = HiddenMarkovModelTrainer().train_supervised(
            tagged, lambda counts, bins: LidstoneProbDist(counts, 0.01, bins)
        )
        return self

    def predict(self, sentences: Sentences) -> list[list[str]]:
        return [self.tagger_.best_path(self._symbols(sentence)) for sentence in sentences]

    def _symbols(self, sentence: Sequence[str]) -> list[str]:
        return [word if word in self.known_ else f"shape {shape(word)}" for word in sentence]


class TokenByToken(BaseEstimator):  # type: ignore[misc]
    """Any classifier as a tagger, deciding each token alone from its TokenFeatures."""

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit(self, features: Sequence[Sentences], tags: Sentences) -> Self:
        self.vectoriser_ = CountVectorizer(analyzer=list)
        self.classifier.fit(
            self.vectoriser_.fit_transform(chain.from_iterable(features)), list(chain.from_iterable(tags))
        )
        return self

    def predict(self, features: Sequence[Sentences]) -> list[list[str]]:
        tags = iter(
            self.classifier.predict(self.vectoriser_.transform(chain.from_iterable(features))).tolist()
        )
        return [list(islice(tags, len(sentence))) for sentence in features]
