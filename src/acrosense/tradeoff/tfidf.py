"""The matrix that scikit-learn's TfidfVectorizer() makes, in a fraction of its time.

That class counts words in a Python loop, which costs more than fitting a linear learner. Here every step
over single words runs in C.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, repeat
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer

_WORD = re.compile(r"\w+")
_ASCII_WORDS = "".join(c.lower() if _WORD.match(c) else " " for c in map(chr, range(128)))


class Tfidf(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """TF-IDF of the lower-cased words of two characters or more."""

    def fit(self, texts: Iterable[str], labels: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str], labels: object = None) -> Any:
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        numbers, ends = _number(texts, lambda words: map(seen.__getitem__, words))
        kept = sorted(word for word in seen if len(word) > 1)
        if not kept:
            raise ValueError("the texts have no words of two characters or more")
        self.vocabulary_ = dict(zip(kept, count(), strict=False))
        columns = np.fromiter(self._columns(seen), np.int32)
        counts = self._count(columns[numbers], ends)
        self.weights_ = TfidfTransformer().fit(counts)
        return self.weights_.transform(counts, copy=False)

    def transform(self, texts: Iterable[str]) -> Any:
        return self.weights_.transform(self._count(*_number(texts, self._columns)), copy=False)

    def _columns(self, words: Iterable[str]) -> Iterator[int]:
        """Words outside the vocabulary share a column past its end."""
        return map(self.vocabulary_.get, words, repeat(len(self.vocabulary_)))

    def _count(self, columns: Any, ends: list[int]) -> Any:
        width = len(self.vocabulary_)
        words = sparse.csr_matrix(
            (np.ones(len(columns), np.int32), columns, ends), (len(ends) - 1, width + 1)
        )
        by_column = words.tocsc()  # Which puts repeats side by side, at less cost than sorting each row.
        by_column.sum_duplicates()
        by_column.resize(len(ends) - 1, width)
        return by_column.tocsr().astype(np.float64)


def _number(texts: Iterable[str], numbers: Callable[[Iterable[str]], Iterable[int]]) -> tuple[Any, list[int]]:
    """The `numbers` of all the texts' words in a row, and the bounds of each text among them."""
    ends = [0]

    def words(text: str) -> list[str]:
        found = text.translate(_ASCII_WORDS).split() if text.isascii() else _WORD.findall(text.lower())
        ends.append(ends[-1] + len(found))
        return found

    return np.fromiter(numbers(chain.from_iterable(map(words, texts))), np.int32), ends
