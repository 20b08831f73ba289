"""Fitting a lexicon to a sample of a corpus: each term's weight, topic vector and domain evidence."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from zlib import compress

import numpy as np
from numpy.typing import NDArray

from acrosense import languages
from acrosense.contexts import general_words
from acrosense.contexts.corpus import Corpus
from acrosense.contexts.profiles import BUCKET_SHIFT, BUCKETS, DIMENSIONS, EVIDENCE_SCALE, WEIGHT_SCALE
from acrosense.contexts.terms import Words
from acrosense.contexts.topics import topic_vectors

Terms = NDArray[Any]  # of integers
Figures = NDArray[Any]  # one for each term

_TOPIC_TERMS = 14_000
_SMALL_CORPUS = 2_000  # Below this many texts, even a term seen once is kept.
_SPELLED_TEXTS = 3_000
_PRIOR_TEXTS = 200  # Imagined texts of the general language, which steady a small corpus's weights.
_PRIOR_WORDS = 200
_RARE_FREQUENCY = 2e-7  # Taken for a word that the general list lacks.
_MOST_EVIDENCE = 3.0
_WORD = re.compile(r"[^\W\d_][^\W_]+")


def fit(sample: Sequence[str]) -> Corpus:
    bags = [np.frombuffer(Words(text).context(), np.uint32) for text in sample]
    bags = [bag[1:] for bag in bags] or [np.zeros(0, "<u4")]
    cells = np.concatenate(bags)
    general_terms, frequencies, stop_terms = _general_language(cells >> 8)
    terms, column_of = _numbered(cells >> 8, general_terms)
    columns, general_columns = column_of[cells >> 8], column_of[general_terms]
    texts = np.bincount(columns, minlength=len(terms))
    general = np.bincount(general_columns, frequencies, len(terms))

    weights = _weights(texts, general, len(sample))
    weights[np.isin(terms, stop_terms)] = 0
    evidence = _evidence(np.bincount(columns, cells & 255, len(terms)), general, len(sample))
    evidence[terms & 1 == 1] = 0  # The same capitals mean one thing here and another elsewhere.

    with_topic = np.argsort(-texts * (weights > 0), kind="stable")[:_TOPIC_TERMS]
    with_topic = with_topic[(texts[with_topic] > 1) & (weights[with_topic] > 0)]
    rows = np.zeros(len(terms), np.int32)
    rows[with_topic] = np.arange(1, len(with_topic) + 1)
    topics = np.zeros((0, DIMENSIONS))
    if len(with_topic):
        used = rows[columns] > 0
        documents = np.repeat(np.arange(len(bags), dtype=np.int32), [len(bag) for bag in bags])
        values = weights[columns] * (1 + np.log(cells & 255))
        topics = topic_vectors(documents[used], rows[columns][used] - 1, values[used], DIMENSIONS)

    kept = (texts > (len(sample) >= _SMALL_CORPUS)) | (general > 0) | (weights == 0)
    first = terms << 8 | _steps(weights, WEIGHT_SCALE)
    second = rows << 8 | _steps(evidence + 128 / EVIDENCE_SCALE, EVIDENCE_SCALE)
    starts = np.searchsorted(terms[kept] >> BUCKET_SHIFT, np.arange(BUCKETS + 1))
    return Corpus(
        entries=np.column_stack([first, second])[kept].astype("<u4").tobytes(),
        buckets=starts.astype("<u4").tobytes(),
        topics=np.rint(127 * topics).astype(np.int8).tobytes(),
        unseen=int(_steps(_weights(np.ones(1), np.zeros(1), len(sample)), WEIGHT_SCALE)[0]),
        words=compress(" ".join(_spellings(sample, set(terms[kept].tolist()))).encode()),
    )


def _numbered(*lists: Terms) -> tuple[Terms, NDArray[np.int32]]:
    """The distinct terms in order, and a table of each one's index among them. It saves a sort."""
    present = np.zeros(1 << 24, bool)
    for terms in lists:
        present[terms] = True
    distinct = np.flatnonzero(present).astype(np.uint32)
    indices = np.zeros(1 << 24, np.int32)
    indices[distinct] = np.arange(len(distinct))
    return distinct, indices


def _steps(values: Figures, scale: int) -> NDArray[np.int64]:
    steps: NDArray[np.int64] = np.rint(values * scale).clip(0, 255).astype(np.int64)
    return steps


def _general_language(corpus: Terms) -> tuple[Terms, Figures, list[int]]:
    """The terms, their frequencies and the stop terms of the language that the corpus is written in."""
    best: tuple[Terms, Figures, list[int]] = np.zeros(0, np.uint32), np.zeros(0), Words("0").terms()
    most = 0.4
    for code in languages.codes():
        bands = [(f, Words(words.lower()).terms()) for f, words in general_words.bands(code)]
        terms = np.array([term for _, band in bands for term in band], np.uint32)
        covered = float(np.isin(corpus[:100_000], terms).sum() / max(1, min(len(corpus), 100_000)))
        if covered > most:
            frequencies = np.array([frequency for frequency, band in bands for _ in band])
            stop_terms = Words(" ".join(["0", *languages.pack(code).stop_words])).terms()
            best, most = (terms, frequencies, stop_terms), covered
    return best


def _weights(texts: Figures, general: Figures, size: int) -> Figures:
    """Inverse document frequency."""
    imagined = _PRIOR_TEXTS * -np.expm1(-_PRIOR_WORDS * general)
    weights: Figures = np.log((size + _PRIOR_TEXTS + 1) / (np.maximum(texts, 1) + imagined))
    return weights


def _evidence(uses: Figures, general: Figures, size: int) -> Figures:
    """The log ratio of each term's frequency in the corpus to that in the general language.

    A small corpus says little of what its field does not talk about, so its evidence shrinks.
    """
    if not general.any():
        return np.zeros(len(uses))
    total = uses.sum() + 1
    unseen = ((uses == 1).sum() + 1) / total
    ratio = (1 - unseen) * uses / total / np.maximum(general, _RARE_FREQUENCY) + unseen
    evidence: Figures = np.log(ratio).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE) * size / (size + _SMALL_CORPUS)
    return evidence


def _spellings(sample: Sequence[str], terms: set[int]) -> list[str]:
    """The commonest spelling of each of the terms that the first texts use."""
    counts = Counter(_WORD.findall(" ".join(text[:4000] for text in sample[:_SPELLED_TEXTS])))
    words = [word for word, _ in reversed(counts.most_common())]
    commonest = dict(zip(Words(" ".join(words)).terms(), words, strict=True))
    return sorted(word for term, word in commonest.items() if term in terms)
