# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg"
"""One text's mentions: where each short form is used, and which definition or answer each use takes."""

from collections.abc import Callable, Sequence
from typing import Any

import cython

from acrosense.contexts.terms import Words
from acrosense.expansion.lookalikes import ends_address, is_in_query, is_lookalike, is_shouted, shape
from acrosense.expansion.scanning import Forms, Scanner
from acrosense.expansion.well_known import everyday
from acrosense.records import Definition, Mention
from acrosense.senses.short_forms import singular
from acrosense.wrapping import one_line


# It is in no cycle. If tracked, a long text's uses would set off collections of the caller's whole heap.
@cython.no_gc
@cython.final
@cython.cclass
class _Short:
    """A short form of the text. An answer is a Mention's fields from `long` on."""

    key: str
    certain: cython.bint
    spans: list | None  # of its uses; None if the text defines it
    answer: object

    def __init__(self, key: str, certain: cython.bint, spans: list | None) -> None:
        self.key, self.certain, self.spans, self.answer = key, certain, spans, None


@cython.final
@cython.cclass
class Reading:
    """`vocabulary` is a Vocabulary, and `glossary` a ReadyGlossary."""

    text: str
    plain: str
    vocabulary: Any
    glossary: Any
    defined: dict  # from each spelling of a defined form to its _Short
    undefined: dict
    uses: list  # (start, end, its _Short, the answer of the definition made there or None)

    def __init__(self, text: str, vocabulary: Any, glossary: Any) -> None:
        self.text, self.vocabulary, self.glossary = text, vocabulary, glossary
        self.plain = text if text.isascii() else text.replace("\u2010", "-").replace("\u2011", "-")
        self.defined, self.undefined, self.uses = {}, {}, []

    def mentions(
        self, definitions: Sequence[Definition], answer: Callable[..., Any], explain: bool
    ) -> list[Mention]:
        """`answer(key, certain, words, spans)` resolves an undefined form, or gives None to drop it."""
        words = Words(self.plain)
        defining = [self._define(definition, explain) for definition in definitions]
        own = Forms(self.defined, self.glossary.forms) if defining else self.glossary.forms
        scanner = Scanner(words, own, self.vocabulary.forms)
        done: cython.Py_ssize_t = 0
        for use in defining:
            if use[0] >= done:
                self._add(scanner.between(done, use[0]))
                self.uses.append(use)
                done = use[1]
        self._add(scanner.between(done, len(self.plain)))
        short: _Short
        for short in self.undefined.values():
            short.answer = answer(short.key, short.certain, words, short.spans)
        mentions = []
        for start, end, short, definition in self.uses:
            if definition is not None:
                short.answer = definition
            if short.answer is not None:
                long, score, source, others, evidence = short.answer
                mentions.append(
                    Mention(self.text[start:end], start, end, long, score, source, others, evidence)
                )
        return mentions

    @cython.cfunc
    def _define(self, definition: Any, explain: cython.bint) -> tuple:
        """Register a definition, and return its use. Uses before a form's first definition take that one."""
        start, end = definition.short_start, definition.short_end
        form: str = self.plain[start:end]
        key: str = singular(form) if form.endswith("s") else form
        long: str = definition.long
        if not long.isprintable() or "  " in long:
            long = one_line(long, form)
        answer = (long, definition.score, "document", (), (long,) if explain else ())
        short: _Short = self.defined.get(key)  # type: ignore[assignment]
        if short is None or short.key != key:
            self.defined[key] = short = _Short(key, True, None)
            short.answer = answer
            if len(key) >= 3 and key[1:].islower():
                for spelling in _other_spellings(key, self.vocabulary.lang):
                    self.defined.setdefault(spelling, short)
        return start, end, short, answer

    @cython.cfunc
    def _add(self, hits: list) -> cython.void:
        standings: dict = self.vocabulary.standings
        listed: dict = self.glossary.longs
        lang: str = self.vocabulary.lang
        short: _Short
        form: str
        crowded: cython.bint
        for start, end, form, crowded in hits:
            short = self.defined.get(form)  # type: ignore[assignment]
            if short is not None and not crowded and self._is_beyond_doubt(form, end):
                self.uses.append((start, end, short, None))
                continue
            standing = standings.get(form) or self.vocabulary.standing(form)
            own: cython.bint = short is not None or form in listed
            if not own and (not standing.possible or self._is_state_or_operator(form, start, end)):
                continue
            if standing.doubtful and is_lookalike(self.plain, start, end, crowded, lang, self.is_short_form):
                continue
            unvouched: cython.bint = crowded and not (own or standing.established)
            if unvouched and is_shouted(self.plain, start, end, lang, self.is_short_form):
                continue
            if short is None:
                key = form if own else standing.key
                short = self.defined.get(key) or self.undefined.get(key)
                if short is None:
                    self.undefined[key] = short = _Short(key, standing.certain, [])
                if short.spans is not None:
                    short.spans.append((start, end))
            self.uses.append((start, end, short, None))

    @cython.cfunc
    def _is_beyond_doubt(self, form: str, end: cython.Py_ssize_t) -> cython.bint:
        """A quick way past most defined forms, which can be no unit, numeral or heading."""
        heads: cython.bint = end >= len(self.plain) or self.plain[end] in ":\r\n"
        return len(form) > 2 and form[0] not in "IVX" and form[2].isupper() and not heads

    @cython.cfunc
    def _is_state_or_operator(
        self, form: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.bint:
        if len(form) == 2 and start > 1 and self.plain[start - 2] == ",":
            return ends_address(self.plain, start, end) and form not in everyday(self.vocabulary.lang)
        return form == "OR" and is_in_query(self.plain, start, end)

    def is_short_form(self, word: str) -> bool:
        """Whether an ordinary word in capitals is vouched for as a short form."""
        own = word in self.defined or word in self.glossary.longs
        return (own or self.vocabulary.standing(word).established) and not shape(
            word, self.vocabulary.lang
        ).stop_word


def _other_spellings(form: str, lang: str) -> list[str]:
    """A defined form that reads as a word may take a plural, and gain or lose its initial capital."""
    other = form[0].swapcase() + form[1:]
    confusable = len(form) < 4 or (len(form) < 5 and shape(other, lang).word)
    return [form + "s"] if confusable else [form + "s", other]
