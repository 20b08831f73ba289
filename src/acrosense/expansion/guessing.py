"""What a short form that its text never defines most likely means."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from math import exp
from typing import Any, Literal

import msgspec

from acrosense import contexts
from acrosense.contexts import Use, centroids
from acrosense.contexts.calibrator import Calibrator
from acrosense.contexts.choosing import CentroidChooser
from acrosense.errors import InputError
from acrosense.expansion.scanning import Forms
from acrosense.files import PathLike
from acrosense.inventory import Info, Inventory

Source = Literal["document", "glossary", "inventory"]

ESTABLISHED = 10  # definitions, from which a word in capitals is taken for a short form
_CACHED_SHORT_FORMS = 20_000
# Log odds that a text is of the inventory's domain before reading it. Users choose their own to fit.
_STARTER_PRIOR = 0.5
_OWN_PRIOR = 3.0
_DOMAIN_DAMPING = 0.7  # Words are not independent evidence.
_WELL_KNOWN_TRUST = {2: 0.7, 3: 0.85}  # by the number of letters; longer ones have fewer rivals
_LONG_WELL_KNOWN_TRUST = 0.95
_COMPOUND_TRUST = 0.8
_LETTERS_THEN_DIGITS = re.compile(r"(?<=[A-Za-z])(?=\d)")


class Guess(msgspec.Struct, frozen=True, gc=False):
    """(probability, long form) for each candidate, likeliest first, and what is known of the first."""

    ranked: list[tuple[float, str]]
    source: Source = "inventory"
    evidence: tuple[str, ...] = ()


class Guesser:
    """An inventory made ready for guessing. `well_known` is what general text means by a short form."""

    def __init__(
        self,
        inventory: Inventory | None,
        well_known: Mapping[str, str] | None = None,
        calibrator: PathLike | None = None,
    ) -> None:
        self.inventory, self.well_known = inventory, well_known or {}
        self.info = inventory.info if inventory else Info()
        self.counts = inventory.shorts() if inventory else {}
        self.forms = Forms([*self.counts, *self.well_known])
        self._prior = _OWN_PRIOR if well_known is None else _STARTER_PRIOR
        corpus = inventory.asset(contexts.ASSET) if inventory else b""
        with self._reading():
            self.chooser = contexts.method(self.info.contexts).chooser(corpus, self.info.documents)
        if calibrator is not None:
            self._centroids.network = Calibrator.load(calibrator).network()
        self.candidates = lru_cache(_CACHED_SHORT_FORMS)(self._candidates)
        self._listed = lru_cache(_CACHED_SHORT_FORMS)(self._listed_candidates)

    def spelling(self, form: str) -> str:
        """The form, or if it is unknown, a known one that differs in hyphens or dots: IL6 for IL-6."""
        if form.isalpha() or form in self.counts or form in self.well_known:
            return form
        if "." in form:  # Dotted capitals are mostly people's initials, so only the general list counts.
            return form.replace(".", "") if form.replace(".", "") in self.well_known else form
        others = form.replace("-", ""), _LETTERS_THEN_DIGITS.sub("-", form, count=1)
        return next((other for other in others if other in self.counts or other in self.well_known), form)

    def guess(self, short: str, use: Use, explain: bool = False) -> Guess:
        try:
            guess = self._guess_whole(short, use, explain)
            if not guess.ranked and "-" in short:
                return self._guess_parts(short, use, explain)
        except ValueError as error:
            raise self._unreadable(error) from error
        return guess

    def choose_listed(self, short: str, longs: list[str], use: Use, explain: bool = False) -> Guess:
        """The likeliest of a glossary's long forms."""
        with self._reading():
            candidates = self._listed(short, tuple(longs))
            choice = self._centroids.choose(use, candidates)
            # Outside the inventory's domain, its idea of which words go together is worth little.
            trust = 1 if choice.spelled is not None else self._in_domain(choice.domain)
            total = sum(choice.probabilities) + 1e-12
            best = max(range(len(longs)), key=choice.probabilities.__getitem__)
            evidence = self._centroids.evidence(use, candidates, best)
        if evidence:
            trust = 1
        shares = [trust * it / total + (1 - trust) / len(longs) for it in choice.probabilities]
        return Guess(
            sorted(zip(shares, longs, strict=True), reverse=True), "glossary", tuple(evidence) * explain
        )

    def typical_words(self, short: str) -> list[list[str]]:
        longs, model = (self.inventory and self.inventory.choices(short)) or ([], b"")
        with self._reading():
            return self.chooser.typical_words(model) or [[] for _ in longs]

    def _guess_whole(self, short: str, use: Use, explain: bool) -> Guess:
        candidates = self.candidates(short)
        longs, probabilities, domain, spelled = self.chooser.choose(use, candidates)
        in_domain = self._in_domain(domain)
        scores = [in_domain * probability for probability in probabilities]
        if spelled is not None:
            scores[spelled] = probabilities[spelled]
        if short in self.well_known:
            longs = self._add_well_known(short, list(longs), scores, in_domain)
        if not longs:
            return Guess([])
        ranked = sorted(zip(scores, longs, strict=True), reverse=True)
        best = longs.index(ranked[0][1])
        if best >= len(candidates.longs):
            return Guess(ranked, "document", (longs[best],) * explain) if best == spelled else Guess(ranked)
        return Guess(
            ranked, "inventory", tuple(self.chooser.evidence(use, candidates, best)) if explain else ()
        )

    def _add_well_known(
        self, short: str, longs: list[str], scores: list[float], in_domain: float
    ) -> list[str]:
        """Give the general meaning what the senses leave, unless the domain has its own uses for the form."""
        general = self.well_known[short]
        same = _matching_sense(general, tuple(self.candidates(short).longs), short)
        if same is None:
            same = next((at for at, long in enumerate(longs) if long.lower() == general.lower()), len(longs))
        if same == len(longs):
            longs.append(general)
            scores.append(0.0)
        rivals = self.counts.get(short, 0)
        if same < len(self.candidates(short).longs):
            rivals -= self.candidates(short).counts[same]
        share = 1 - in_domain + in_domain * ESTABLISHED / (ESTABLISHED + rivals)
        scores[same] += (1 - sum(scores)) * share * _WELL_KNOWN_TRUST.get(len(short), _LONG_WELL_KNOWN_TRUST)
        return longs

    def _guess_parts(self, short: str, use: Use, explain: bool) -> Guess:
        """An unknown compound such as PET-MRI or IL-38, from its parts."""
        score, longs, evidence = _COMPOUND_TRUST, [], []
        for part in short.split("-"):
            if part.isdigit() and longs:
                longs.append(part)
                continue
            guess = self._guess_whole(part, use, explain) if len(part) > 1 and part.isalpha() else Guess([])
            if not guess.ranked or guess.source != "inventory":
                return Guess([])
            score *= guess.ranked[0][0]
            longs.append(guess.ranked[0][1])
            evidence += guess.evidence
        return Guess([(score, "-".join(longs))], "inventory", tuple(dict.fromkeys(evidence)))

    def _in_domain(self, evidence: float) -> float:
        return 1 / (1 + exp(min(30, -self._prior - _DOMAIN_DAMPING * evidence)))

    def _candidates(self, short: str) -> Any:
        found = self.inventory.choices(short) if self.inventory and short in self.counts else None
        return self.chooser.candidates(short, *(found or ([], b"")))

    def _listed_candidates(self, short: str, longs: tuple[str, ...]) -> Any:
        own = self.chooser is self._centroids
        known = self.candidates(short) if own else self._centroids.candidates(short, [], b"")
        matches = [_matching_sense(long, tuple(known.longs), short) for long in longs]
        return self._centroids.listed(short, list(longs), known, matches)

    @cached_property
    def _centroids(self) -> CentroidChooser:
        """Only centroids can judge a sense by its name, so a glossary needs them whatever the method."""
        return self.chooser if isinstance(self.chooser, CentroidChooser) else centroids.chooser(b"", 0)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, IndexError) as error:
            raise self._unreadable(error) from error

    def _unreadable(self, error: Exception) -> InputError:
        path = self.inventory.path if self.inventory else "the inventory"
        cause = f"its context models cannot be read ({error})"
        return InputError(path, cause, remedy="upgrade acrosense, or mine the inventory anew")


@lru_cache(maxsize=4096)
def _matching_sense(long: str, senses: tuple[str, ...], short: str) -> int | None:
    from rapidfuzz import fuzz, process

    close = process.extractOne(long, senses, scorer=fuzz.ratio, processor=str.lower, score_cutoff=90)
    return close[2] if close else None
