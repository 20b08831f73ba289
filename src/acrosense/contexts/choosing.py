"""Choosing among centroids: the candidates of a short form, their features, and the deciding words."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from math import log, log1p
from typing import Any

import msgspec

from acrosense.contexts import Choice, Use, calibrator
from acrosense.contexts.corpus import Cells, Corpus, Model, Profile, decode_model
from acrosense.contexts.network import Network
from acrosense.contexts.phrases import best_phrase, has_capitals
from acrosense.contexts.profiles import WEIGHT_SCALE, domain_evidence
from acrosense.contexts.similarity import features
from acrosense.contexts.terms import Words

_NO_CELLS = array("I")
_SHOWN_WORDS = 8
_WIDTH = len(calibrator.FEATURES)
# The calibrator has seen no larger corpus than this, and should not guess at how one differs.
_MOST_DOCUMENTS = 200_000
_MOST_DEFINITIONS = 3_000


class Candidates(msgspec.Struct, frozen=True, gc=False):
    """The senses of a short form. `names` holds their long forms' profiles."""

    short: str
    longs: list[str]
    counts: list[int]
    centroids: Cells
    names: Cells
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
        if not longs:
            return Candidates(short, longs, [], _NO_CELLS, _NO_CELLS, ())
        names = self._names(longs)
        stored = decode_model(model) if model else Model.of([1] * len(longs), names.tobytes())
        if len(stored.counts) != len(longs) or min(stored.counts, default=0) < 0:
            raise ValueError(f"the model of {short} does not fit its senses")
        return Candidates(
            short, longs, stored.counts, array("I", stored.centroids), names, self._describe(short, stored)
        )

    def listed(
        self, short: str, longs: list[str], known: Candidates, matches: Sequence[int | None]
    ) -> Candidates:
        """The candidates of a glossary, of which one is right and none is commoner than another.

        Each borrows the centroid of the `known` sense that it matches, or else stands on its name.
        """
        borrowed = Profile.split(known.centroids)
        centroids = b"".join(
            self._names([long]).tobytes() if match is None else borrowed[match].packed()
            for long, match in zip(longs, matches, strict=True)
        )
        model = Model([0] * len(longs), centroids, 0, len(longs), 0)
        described = self._describe(short, model, listed=True)
        return Candidates(
            short, longs, model.counts, array("I", centroids), self._names(longs), described, listed=True
        )

    def choose(self, use: Use, candidates: Candidates) -> Choice:
        longs, rows, domain, spelled = self.compare(use, candidates)
        return Choice(longs, self.network.probabilities(rows) if longs else [], domain, spelled)

    def compare(self, use: Use, candidates: Candidates) -> tuple[list[str], Any, float, int | None]:
        """The fields of a Choice, but for probabilities an array of the calibrator's FEATURES for each."""
        longs, counts, words, spans = candidates.longs, candidates.counts, use.words, use.spans
        centroids, names = candidates.centroids, candidates.names
        spelled, phrase, repeats = best_phrase(words, candidates.short, spans[0][0], use.stop_words, longs)
        if spelled is None and phrase and not candidates.listed:
            spelled, name = len(longs), self._names([phrase])
            longs, counts, centroids, names = [*longs, phrase], [*counts, 0], centroids + name, names + name
        if not longs:
            return longs, None, 0.0, None
        profile = self._lexicon.profile(words.context(spans))
        shared = candidates.short_form_features or self._describe(candidates.short, Model.of([], b""))
        rows = features(profile, centroids, names, counts, (*shared, min(len(spans), 8), bool(phrase), 0, 0))
        if spelled is not None:
            end = (spelled + 1) * _WIDTH
            rows[end - 2], rows[end - 1] = 1 + log(min(repeats, 4)), has_capitals(phrase)
        return longs, rows, domain_evidence(profile), spelled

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
        return [use.words.spelling(term, use.spans) for term in strongest[:_SHOWN_WORDS]]

    def typical_words(self, model: bytes) -> list[list[str]]:
        return [
            [self._spellings[term] for term in centroid.weights() if term in self._spellings][:_SHOWN_WORDS]
            for centroid in (Profile.split(decode_model(model).centroids) if model else ())
        ]

    @cached_property
    def _spellings(self) -> dict[int, str]:
        return self._corpus.spellings()

    def _names(self, longs: list[str]) -> Cells:
        names = array("I")
        for long in longs:
            names += self._lexicon.profile(Words(long).context())
        return names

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
