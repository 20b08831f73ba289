"""What a short form that its text never defines most likely means."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from math import exp
from typing import Any, Literal

from acrosense import contexts
from acrosense.contexts import Use, centroids
from acrosense.contexts.calibrator import Calibrator
from acrosense.contexts.choosing import CentroidChooser
from acrosense.errors import InputError
from acrosense.expansion.vocabulary import ESTABLISHED, Vocabulary
from acrosense.files import PathLike
from acrosense.inventory import Info, Inventory
from acrosense.records import Alternative

Source = Literal["document", "glossary", "inventory"]
# A Mention's fields from `long` on.
Answer = tuple[str | None, float, Source | None, tuple[Alternative, ...], tuple[str, ...]]
UNKNOWN: Answer = (None, 0.0, None, (), ())

_ALTERNATIVES = 3
_CACHED_SHORT_FORMS = 20_000
# Log odds that a text is of the inventory's domain before reading it. Users choose their own to fit.
_STARTER_PRIOR = 0.5
_OWN_PRIOR = 3.0
_DOMAIN_DAMPING = 0.7  # Words are not independent evidence.
_WELL_KNOWN_TRUST = {2: 0.7, 3: 0.85}  # by the number of letters; longer ones have fewer rivals
_LONG_WELL_KNOWN_TRUST = 0.95
_COMPOUND_TRUST = 0.8
_SAME_WORDING = 90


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
        self._prior = _OWN_PRIOR if well_known is None else _STARTER_PRIOR
        corpus = inventory.asset(contexts.ASSET) if inventory else b""
        with self._reading():
            self.chooser = contexts.method(self.info.contexts).chooser(corpus, self.info.documents)
        if calibrator is not None:
            self._centroids.network = Calibrator.load(calibrator).network()
        self.vocabulary = cache(self._vocabulary)
        self.candidates = lru_cache(_CACHED_SHORT_FORMS)(self._candidates)
        self._listed = lru_cache(_CACHED_SHORT_FORMS)(self._listed_candidates)
        self._general_sense = cache(self._find_general_sense)

    def guess(self, short: str, use: Use, min_score: float, explain: bool = False) -> Answer:
        try:
            answer = self._guess_whole(short, use, min_score, explain)
            if answer is UNKNOWN and "-" in short:
                return self._guess_parts(short, use, min_score, explain)
        except (ValueError, IndexError) as error:
            raise self._unreadable(error) from error
        return answer

    def choose_listed(
        self, short: str, longs: list[str], use: Use, min_score: float, explain: bool
    ) -> Answer:
        """The likeliest of a glossary's long forms."""
        with self._reading():
            candidates = self._listed(short, tuple(longs))
            choice = self._centroids.choose(use, candidates)
            best = choice.probabilities.index(max(choice.probabilities))
            evidence = self._centroids.evidence(use, candidates, best)
        # With no word in common, all rests on the inventory's idea of which words go together.
        trust = 1 if evidence else self._in_domain(choice.domain) / 2
        blind, total = 1 / len(longs), sum(choice.probabilities) + 1e-12
        scores = [trust * probability / total + (1 - trust) * blind for probability in choice.probabilities]
        # Among few senses a blind guess scores high, so the bar starts from that.
        bar = blind + min_score * (1 - blind) - 1e-9
        return _decided(longs, scores, bar, "glossary", evidence if explain else ())

    def typical_words(self, short: str) -> list[list[str]]:
        longs, model = (self.inventory and self.inventory.choices(short)) or ([], b"")
        with self._reading():
            return self.chooser.typical_words(model) or [[] for _ in longs]

    def _guess_whole(self, short: str, use: Use, min_score: float, explain: bool) -> Answer:
        candidates = self.candidates(short)
        choice = self.chooser.choose(use, candidates)
        longs, scores, spelled = choice.longs, choice.probabilities, choice.spelled
        if not longs and short not in self.well_known:
            return UNKNOWN
        in_domain = self._in_domain(choice.domain)
        if in_domain < 0.9999:
            scores = [score if at == spelled else in_domain * score for at, score in enumerate(scores)]
        if short in self.well_known:
            longs = self._add_well_known(short, longs, scores, in_domain)
        best = scores.index(max(scores))
        if best < len(candidates.longs):
            evidence = self.chooser.evidence(use, candidates, best) if explain else ()
            return _decided(longs, scores, min_score, "inventory", evidence)
        if best == spelled:
            return _decided(longs, scores, min_score, "document", [longs[best]] if explain else ())
        return _decided(longs, scores, min_score, "inventory", ())

    def _add_well_known(
        self, short: str, longs: Sequence[str], scores: list[float], in_domain: float
    ) -> Sequence[str]:
        """Give the general meaning what the senses leave, unless the domain has its own uses for the form."""
        same, rivals = self._general_sense(short)
        if same is None and longs and longs[-1].lower() == self.well_known[short].lower():
            same = len(longs) - 1
        if same is None:
            same, longs = len(longs), [*longs, self.well_known[short]]
            scores.append(0.0)
        share = 1 - in_domain + in_domain * ESTABLISHED / (ESTABLISHED + rivals)
        scores[same] += (1 - sum(scores)) * share * _WELL_KNOWN_TRUST.get(len(short), _LONG_WELL_KNOWN_TRUST)
        return longs

    def _find_general_sense(self, short: str) -> tuple[int | None, int]:
        """Which sense has the general meaning, and how often the others were defined."""
        candidates = self.candidates(short)
        same = _matching_sense(self.well_known[short], candidates.longs)
        return same, self.counts.get(short, 0) - (0 if same is None else candidates.counts[same])

    def _guess_parts(self, short: str, use: Use, min_score: float, explain: bool) -> Answer:
        """An unknown compound such as PET-MRI or IL-38, from its parts."""
        parts = short.split("-")
        if not all(part.isdigit() or self.counts.get(part, 0) >= ESTABLISHED for part in parts):
            return UNKNOWN
        product, longs = _COMPOUND_TRUST, []
        evidence: dict[str, None] = {}
        for part in parts:
            long, score, _, _, words = (
                (part, 1, 0, 0, ()) if part.isdigit() else self._guess_whole(part, use, 0, explain)
            )
            product *= score
            longs.append(long or part)
            evidence |= dict.fromkeys(words)
        return _decided(["-".join(longs)], [product], min_score, "inventory", list(evidence))

    def _in_domain(self, evidence: float) -> float:
        odds = self._prior + _DOMAIN_DAMPING * evidence
        return 1 / (1 + exp(-odds)) if -30 < odds < 30 else odds > 0

    def _vocabulary(self, lang: str) -> Vocabulary:
        return Vocabulary(self.counts, self.well_known, lang)

    def _candidates(self, short: str) -> Any:
        found = self.inventory.choices(short) if self.inventory and short in self.counts else None
        return self.chooser.candidates(short, *(found or ([], b"")))

    def _listed_candidates(self, short: str, longs: tuple[str, ...]) -> Any:
        own = self.chooser is self._centroids
        known = self.candidates(short) if own else self._centroids.candidates(short, [], b"")
        matches = [_matching_sense(long, known.longs) for long in longs]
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


def _decided(
    longs: Sequence[str], scores: list[float], min_score: float, source: Source, evidence: Sequence[str]
) -> Answer:
    best = max(scores)
    sure = best >= min_score
    if sure and len(longs) == 1:
        return longs[0], best, source, (), tuple(evidence)
    ranked = sorted(range(len(longs)), key=scores.__getitem__, reverse=True)
    others = tuple([Alternative(longs[at], scores[at]) for at in ranked[sure : sure + _ALTERNATIVES]])
    return longs[ranked[0]] if sure else None, best, source if sure else None, others, tuple(evidence)


def _matching_sense(long: str, senses: Sequence[str]) -> int | None:
    if not senses:
        return None
    if long == senses[0]:
        return 0

    from rapidfuzz import fuzz, process

    close = process.extractOne(
        long, senses, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_SAME_WORDING
    )
    return close[2] if close else None
