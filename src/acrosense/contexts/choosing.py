"""Choosing among centroids: the candidates of a short form, their features, and the deciding words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import log, log1p
from typing import Any

import msgspec

from acrosense.contexts import Choice, Use, calibrator
from acrosense.contexts.corpus import Corpus, Model, Profile, decode_model
from acrosense.contexts.network import Network
from acrosense.contexts.phrases import spelling_phrases
from acrosense.contexts.profiles import WEIGHT_SCALE, domain_evidence
from acrosense.contexts.similarity import features
from acrosense.contexts.terms import Words

_SHOWN_WORDS = 8
_WIDTH = len(calibrator.FEATURES)
# The calibrator has seen no larger corpus than this, and should not guess at how one differs.
_MOST_DOCUMENTS = 200_000
_MOST_DEFINITIONS = 3_000
_NOT_LETTERS = re.compile(r"[\W_]+")


class Candidates(msgspec.Struct, frozen=True, gc=False):
    """The senses of a short form. `names` holds their long forms' profiles."""

    short: str
    longs: list[str]
    counts: list[int]
    centroids: bytes
    names: bytes
    short_form_features: tuple[float, ...]
    listed: bool = False


class CentroidChooser:
    def __init__(self, corpus: Corpus, documents: int) -> None:
        self._corpus, self._documents = corpus, max(documents, 1)
        self._lexicon = corpus.lexicon()

    @cached_property
    def network(self) -> Network:
        """The calibrator, which may be replaced."""
        return calibrator.shipped()

    def candidates(self, short: str, longs: list[str], model: bytes) -> Candidates:
        names = b"".join(map(self._name, longs))
        stored = decode_model(model) if model else Model.of([1] * len(longs), names)
        if len(stored.counts) != len(longs) or min(stored.counts, default=0) < 0:
            raise ValueError(f"the model of {short} does not fit its senses")
        return Candidates(short, longs, stored.counts, stored.centroids, names, self._describe(short, stored))

    def listed(
        self, short: str, longs: list[str], known: Candidates, matches: Sequence[int | None]
    ) -> Candidates:
        """The candidates of a glossary, of which one is right and none is commoner than another.

        Each borrows the centroid of the `known` sense that it matches, or else stands on its name.
        """
        names = [self._name(long) for long in longs]
        borrowed = Profile.split(known.centroids)
        centroids = b"".join(
            name if match is None else borrowed[match].packed()
            for name, match in zip(names, matches, strict=True)
        )
        model = Model([0] * len(longs), centroids, 0, len(longs), 0)
        described = self._describe(short, model, listed=True)
        return Candidates(short, longs, model.counts, centroids, b"".join(names), described, listed=True)

    def choose(self, use: Use, candidates: Candidates) -> Choice:
        choice, rows = self.compare(use, candidates)
        if choice.longs:
            choice.probabilities.extend(self.network.probabilities(rows))
        return choice

    def compare(self, use: Use, candidates: Candidates) -> tuple[Choice, Any]:
        """A choice with no probabilities yet, and an array of the calibrator's FEATURES for each long form."""
        longs, counts = candidates.longs, candidates.counts
        centroids, names = candidates.centroids, candidates.names
        phrases = spelling_phrases(use.words, candidates.short, use.spans[0][0], use.stop_words)
        spelled = None
        if phrases:
            spelled, phrase, repeats = _best_phrase(phrases, longs)
            if spelled is None and not candidates.listed and _may_stand_alone(phrase, repeats):
                spelled, name = len(longs), self._name(phrase)
                longs, counts, centroids, names = (
                    [*longs, phrase],
                    [*counts, 0],
                    centroids + name,
                    names + name,
                )
        if not longs:
            return Choice(longs, []), None
        profile = self._lexicon.profile(use.words.context(use.spans))
        of_text = log(min(len(use.spans), 8)), spelled is not None, 0, 0
        rows = features(profile, centroids, names, counts, candidates.short_form_features + of_text)
        if spelled is not None:
            end = (spelled + 1) * _WIDTH
            rows[end - 2], rows[end - 1] = 1 + log(min(repeats, 4)), _has_capitals(phrase)
        return Choice(longs, [], domain_evidence(profile), spelled), rows

    def evidence(self, use: Use, candidates: Candidates, sense: int) -> list[str]:
        centroids = [centroid.weights() for centroid in Profile.split(candidates.centroids)]
        name = Profile.split(candidates.names)[sense].weights()
        ours = centroids.pop(sense) | dict.fromkeys(name, 255)
        [context] = Profile.split(self._lexicon.profile(use.words.context(use.spans)))
        strength = {
            term: weight * (ours[term] - max((other.get(term, 0) for other in centroids[:3]), default=0) / 2)
            for term, weight in context.weights().items()
            if term in ours
        }
        strongest = sorted((term for term in strength if strength[term] > 0), key=lambda t: -strength[t])
        return [use.words.spelling(term, use.spans[0][0]) for term in strongest[:_SHOWN_WORDS]]

    def typical_words(self, model: bytes) -> list[list[str]]:
        return [
            [self._spellings[term] for term in centroid.weights() if term in self._spellings][:_SHOWN_WORDS]
            for centroid in (Profile.split(decode_model(model).centroids) if model else ())
        ]

    @cached_property
    def _spellings(self) -> dict[int, str]:
        return self._corpus.spellings()

    def _name(self, long: str) -> bytes:
        return self._lexicon.profile(Words(long).context())

    def _describe(self, short: str, model: Model, listed: bool = False) -> tuple[float, ...]:
        """The calibrator's SHORT_FORM_FEATURES."""
        definitions = max(model.definitions, 1)
        rarity = max(map(self._lexicon.weight, Words(short).terms()), default=0) / WEIGHT_SCALE
        return (
            log1p(min(model.definitions, _MOST_DEFINITIONS)),
            log1p(min(model.senses, 150)),
            model.seen_once / definitions,
            (model.definitions - sum(model.counts)) / definitions,
            log(min(self._documents, _MOST_DOCUMENTS)),
            min(len(short), 7),
            short.isalpha() and short.isupper(),
            max(-5, min(0, log(definitions / self._documents) + rarity)) if model.definitions else 0,
            listed,
        )


def _key(long: str) -> str:
    return _NOT_LETTERS.sub("", long.lower()).removesuffix("s")


def _best_phrase(phrases: list[str], longs: list[str]) -> tuple[int | None, str, int]:
    """The index of the long form that the best phrase is, if any, the phrase, and how often it occurs."""
    keys = list(map(_key, phrases))
    repeats = Counter(keys)
    starts = {key[:3] for key in repeats}
    senses = {_key(long): index for index, long in enumerate(longs) if long[:3].lower() in starts}
    key, phrase = max(
        zip(keys, phrases, strict=True),
        key=lambda it: (it[0] in senses, repeats[it[0]], _has_capitals(it[1])),
    )
    return senses.get(key), phrase, repeats[key]


def _has_capitals(phrase: str) -> bool:
    return phrase[0].isupper() and phrase.rpartition(" ")[2][0].isupper()


def _may_stand_alone(phrase: str, repeats: int) -> bool:
    """Any two initials meet by chance."""
    return repeats > 1 or _has_capitals(phrase) or phrase.count(" ") + phrase.count("-") > 1
