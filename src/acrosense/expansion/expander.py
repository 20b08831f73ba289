"""Every mention of a short form in a text, with its meaning."""

from collections.abc import Sequence
from functools import partial
from math import inf
from operator import attrgetter

from acrosense import languages
from acrosense.contexts import Use
from acrosense.contexts.terms import Words
from acrosense.definitions import detect_language, find
from acrosense.errors import AcrosenseError
from acrosense.expansion import loading
from acrosense.expansion.glossary import GlossarySource
from acrosense.expansion.guessing import UNKNOWN, Answer, Guesser
from acrosense.expansion.reading import Reading
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.records import Definition, Document, Mention, as_document

MIN_SCORE = 0.5
_FALLBACK_LANGUAGE = "en"  # for a text too short to tell
_BY_PLACE = attrgetter("short_start")


class Expander:
    """`expand` with its options settled. Threads may share one. An infinite `min_score` never guesses."""

    def __init__(
        self,
        inventory: PathLike | Inventory | None = None,
        glossary: GlossarySource | None = None,
        *,
        min_score: float | None = MIN_SCORE,
        explain: bool = False,
        calibrator: PathLike | None = None,
    ) -> None:
        self.min_score = MIN_SCORE if min_score is None else min_score
        if not (0 <= self.min_score <= 1 or self.min_score == inf):
            raise AcrosenseError(f"the minimum score must be a probability, not {min_score}")
        self.explain, self._calibrator = explain, calibrator
        self._guesser = None if inventory is None else loading.guesser(inventory, calibrator)
        self.glossary = loading.glossary(glossary)

    def __call__(
        self, text: str | Document, lang: str | None = None, definitions: Sequence[Definition] | None = None
    ) -> list[Mention]:
        """The mentions in order. Pass `definitions` if they have been found already."""
        whole = text if type(text) is str else prose(as_document(text))
        lang = detect_language(whole) if lang is None else lang
        found = find(whole, lang) if definitions is None else sorted(definitions, key=_BY_PLACE)
        guesser, lang = self.guesser(lang)
        vocabulary = guesser.vocabulary(lang)
        answer = partial(self._answer, guesser, vocabulary.stop_words)
        return Reading(whole, vocabulary, self.glossary).mentions(found, answer, self.explain)

    def guesser(self, lang: str) -> tuple[Guesser, str]:
        """The guesser for a text in this language, and the language whose word lists apply."""
        if lang == languages.UNDETERMINED:
            lang = self._guesser.info.lang if self._guesser else _FALLBACK_LANGUAGE
        lang = languages.pack(lang).code
        return self._guesser or loading.starter_guesser(lang, self._calibrator), lang

    def _answer(
        self,
        guesser: Guesser,
        stop_words: frozenset[str],
        short: str,
        certain: bool,
        words: Words,
        spans: list[tuple[int, int]],
    ) -> Answer | None:
        """The meaning of a form that the text does not define, or None if it is no short form."""
        if listed := self.glossary.longs.get(short):
            if len(listed) == 1:
                return listed[0], 1.0, "glossary", (), ()
            min_score = MIN_SCORE if self.min_score == inf else self.min_score
            return guesser.choose_listed(
                short, listed, Use(words, spans, stop_words), min_score, self.explain
            )
        if self.min_score == inf:
            return UNKNOWN if certain else None
        answer = guesser.guess(short, Use(words, spans, stop_words), self.min_score, self.explain)
        # A name is no short form of a longer name that holds it: Jakarta, Jakarta International Stadium.
        clear = answer[2] == "inventory" and short not in (answer[0] or "").split()
        return answer if certain or clear else None


def prose(document: Document) -> str:
    """The text with code, mathematics and reference lists blanked out."""
    pieces, done = [], 0
    for start, end in document.non_prose:
        start = max(start, done)
        pieces += [document.text[done:start], "\n" * (end - start)]
        done = max(done, end)
    return "".join([*pieces, document.text[done:]])
