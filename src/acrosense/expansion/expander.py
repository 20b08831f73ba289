"""Every mention of a short form in a text, with its meaning."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf, isnan

from acrosense import definitions as finding
from acrosense import languages
from acrosense.contexts import Use
from acrosense.contexts.terms import Words
from acrosense.errors import AcrosenseError
from acrosense.expansion import loading
from acrosense.expansion.glossary import GlossarySource
from acrosense.expansion.guessing import ESTABLISHED, Guess, Guesser, Source
from acrosense.expansion.lookalikes import is_lookalike, is_shouted, shape
from acrosense.expansion.scanning import Forms, scan
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.records import Alternative, Definition, Document, Mention
from acrosense.senses.short_forms import singular
from acrosense.wrapping import one_line

MIN_SCORE = 0.5
_ALTERNATIVES = 3
_FALLBACK_LANGUAGE = "en"  # for a text too short to tell

Span = tuple[int, int]
Answer = tuple[str | None, float, Source | None, tuple[Alternative, ...], tuple[str, ...]]
_UNKNOWN: Answer = (None, 0.0, None, (), ())


class Expander:
    """`expand` with its options settled. Threads may share one."""

    def __init__(
        self,
        inventory: PathLike | Inventory | None = None,
        glossary: GlossarySource | None = None,
        *,
        min_score: float | None = MIN_SCORE,
        explain: bool = False,
        calibrator: PathLike | None = None,
    ) -> None:
        min_score = MIN_SCORE if min_score is None else min_score
        if isnan(min_score) or min_score < 0:
            raise AcrosenseError(f"the minimum score must be a probability, not {min_score}")
        self.min_score, self.explain, self._calibrator = min_score, explain, calibrator
        self._guesser = None if inventory is None else loading.guesser(inventory, calibrator)
        self.glossary = loading.glossary(glossary)

    def __call__(
        self, text: str | Document, lang: str | None = None, definitions: Sequence[Definition] | None = None
    ) -> list[Mention]:
        """The mentions in order. Pass `definitions` if they have been found already."""
        whole = prose(text) if isinstance(text, Document) else text
        lang = finding.detect_language(whole) if lang is None else lang
        if definitions is None:
            definitions = finding.find(whole, lang)
        return _Reading(self, whole, *self.guesser(lang), definitions).mentions()

    def guesser(self, lang: str) -> tuple[Guesser, str]:
        """The guesser for a text in this language, and the language whose word lists apply."""
        if lang == languages.UNDETERMINED:
            lang = self._guesser.info.lang if self._guesser else _FALLBACK_LANGUAGE
        lang = languages.pack(lang).code
        return self._guesser or loading.starter_guesser(lang, self._calibrator), lang


def prose(document: Document) -> str:
    """The text with code, mathematics and reference lists blanked out."""
    pieces, done = [], 0
    for start, end in document.non_prose:
        start = max(start, done)
        pieces += [document.text[done:start], "\n" * (end - start)]
        done = max(done, end)
    return "".join([*pieces, document.text[done:]])


class _Reading:
    """One text being expanded."""

    def __init__(
        self, options: Expander, text: str, guesser: Guesser, lang: str, definitions: Sequence[Definition]
    ) -> None:
        self.options, self.text, self.guesser, self.lang = options, text, guesser, lang
        self.scanned = _plain_hyphens(text)
        self.definitions = sorted(definitions, key=lambda definition: definition.short_start)
        self.defined: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            self.defined.setdefault(singular(_plain_hyphens(definition.short)), []).append(definition)
        self.aliases = {alias: form for form in self.defined for alias in _other_spellings(form, lang)}
        self.words: Words | None = None

    def mentions(self) -> list[Mention]:
        mentions = []
        for form, spans in self._uses().items():
            if form in self.defined:
                mentions += self._defined_mentions(self.defined[form], spans)
            elif answer := self._answer(form, spans):
                mentions += [Mention(self.text[start:end], start, end, *answer) for start, end in spans]
        mentions.sort(key=lambda mention: mention.start)
        return mentions

    def _uses(self) -> dict[str, list[Span]]:
        """Where each form is used as a short form."""
        text, lang, glossary = self.scanned, self.lang, self.options.glossary
        defining = {it.short_start: it.short_end for it in self.definitions}
        own = Forms([*self.defined, *self.aliases], glossary.forms)
        uses: dict[str, list[Span]] = {}
        for start, end, form, crowded in scan(text, list(defining.items()), own, self.guesser.forms):
            if form not in self.defined and form not in glossary.longs:
                form = self.aliases.get(form) or self._filed_under(form)
            looks = shape(form, lang)
            if start not in defining:
                if looks.needs_checking or text[end : end + 1] == ".":
                    if is_lookalike(text, start, end, lang, self._is_short_form):
                        continue
                if (
                    crowded
                    and not self._is_known(form)
                    and is_shouted(text, start, end, lang, self._is_short_form)
                ):
                    continue
            uses.setdefault(form, []).append((start, end))
        return uses

    def _filed_under(self, form: str) -> str:
        if form in self.guesser.counts and not form.endswith("s"):
            return form
        return self.guesser.spelling(singular(form))

    def _is_own(self, form: str) -> bool:
        return form in self.defined or form in self.options.glossary.longs

    def _is_known(self, form: str) -> bool:
        """Whether the form is vouched for as a short form, and not by one stray definition."""
        established = self.guesser.counts.get(form, 0) >= ESTABLISHED
        return established or form in self.guesser.well_known or self._is_own(form)

    def _is_short_form(self, word: str) -> bool:
        return self._is_known(word) and not shape(word, self.lang).stop_word

    def _defined_mentions(self, definitions: list[Definition], spans: list[Span]) -> list[Mention]:
        """Each use takes the last definition before it, or else the first."""
        answers = [
            (one_line(it.long, it.short), it.score, "document", (), self._quoted(it)) for it in definitions
        ]
        if len(answers) == 1:
            return [Mention(self.text[start:end], start, end, *answers[0]) for start, end in spans]
        starts = [definition.short_start for definition in definitions]
        return [
            Mention(self.text[start:end], start, end, *answers[max(0, bisect_right(starts, start) - 1)])
            for start, end in spans
        ]

    def _quoted(self, definition: Definition) -> tuple[str, ...]:
        return (one_line(definition.long, definition.short),) if self.options.explain else ()

    def _answer(self, form: str, spans: list[Span]) -> Answer | None:
        """The meaning of a form that the text does not define, or None if it is no short form."""
        min_score, explain = self.options.min_score, self.options.explain
        if listed := self.options.glossary.longs.get(form):
            if len(listed) == 1:
                return listed[0], 1.0, "glossary", (), ()
            # Among few senses a blind guess scores high, so the bar starts from that.
            blind = 1 / len(listed)
            bar = blind + (MIN_SCORE if min_score == inf else min_score) * (1 - blind) - 1e-9
            return _decided(self.guesser.choose_listed(form, listed, self._use(spans), explain), bar)
        looks = shape(form, self.lang)
        certain = looks.plain or (looks.word and form.isupper() and self._is_short_form(form))
        if not certain and not self._may_be_short_form(form):
            return None
        if min_score == inf:
            return _UNKNOWN if certain else None
        answer = _decided(self.guesser.guess(form, self._use(spans), explain), min_score)
        return answer if certain or answer[2] == "inventory" else None

    def _may_be_short_form(self, form: str) -> bool:
        """Whether a form that is not plainly a short form counts as one when its meaning is clear."""
        looks, count = shape(form, self.lang), self.guesser.counts.get(form, 0)
        if looks.unit or len(form) == 1:
            return False
        if looks.word and not form.isupper():
            return len(form) >= 5 and (count >= 3 or form in self.guesser.well_known)
        if looks.word or looks.numeral:
            return self._is_known(form)
        return count > 0 or form in self.guesser.well_known

    def _use(self, spans: list[Span]) -> Use:
        if self.words is None:
            self.words = Words(self.scanned)
        return Use(self.words, spans, languages.pack(self.lang).stop_words)


def _decided(guess: Guess, min_score: float) -> Answer:
    if not guess.ranked:
        return _UNKNOWN
    score, long = guess.ranked[0]
    sure = score >= min_score
    others = tuple([Alternative(it, round(p, 4)) for p, it in guess.ranked[sure : sure + _ALTERNATIVES]])
    return long if sure else None, round(score, 4), guess.source if sure else None, others, guess.evidence


def _plain_hyphens(text: str) -> str:
    return text.replace("\u2010", "-").replace("\u2011", "-")


def _other_spellings(form: str, lang: str) -> list[str]:
    """A defined form that reads as a word may gain or lose its initial capital, and take a plural."""
    if len(form) < 4 or not form[1].islower():
        return []
    other = form[0].swapcase() + form[1:]
    return (
        [form + "s"]
        if form[0].isupper() and shape(other, lang).word and len(form) < 5
        else [other, form + "s"]
    )
