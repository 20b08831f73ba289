"""Putting long forms into a text, and changing nothing else."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from acrosense.contexts.general_words import frequency_as_word, is_name
from acrosense.definitions import detect_language, find
from acrosense.escaping import escape_latex, escape_markdown
from acrosense.expansion.conventions import conventions, inflect
from acrosense.expansion.expander import Expander, prose
from acrosense.expansion.glossary import GlossarySource
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.readers import locate
from acrosense.records import Document, Markup, Mention, as_document
from acrosense.senses.short_forms import singular
from acrosense.wrapping import one_line

Edit = tuple[int, int, str]

_SENTENCE_START = re.compile(r"(?:\A|[.!?][\"'’”)]?\s|\n\s*\n)[\s\"'“‘(]*\Z")
_NO_SENTENCE_END = re.compile(r"\b(?:[a-z]\.[a-z]|vs|cf|al)\.\s*\Z")
_FIRST_WORD = re.compile(r"[^\W\d_]{2,}")
_LINE_START = re.compile(r"\A|\r\n|\r|\n")
_ESCAPES = {"markdown": escape_markdown, "latex": escape_latex}
_WINDOW = 20


def rewrite(
    text: str | Document,
    inventory: PathLike | Inventory | None = None,
    glossary: GlossarySource | None = None,
    lang: str | None = None,
    min_score: float | None = None,
    first_use: bool = False,
) -> str:
    """The text with each use of a short form replaced by its long form. Definitions stay as they are.

    Only what the text or the glossary defines is put in, unless `min_score` admits guesses. With
    `first_use`, only a first use that is no definition changes, to "long form (SHORT)".
    A Document read from a Markdown or LaTeX file gives that file's text, markup and all.
    """
    document = as_document(text)
    expander = Expander(inventory, glossary, min_score=math.inf if min_score is None else min_score)
    edits = list(_Rewriting(document, expander, lang).edits(first_use))
    if document.markup is None:
        return _applied(document.text, edits)
    return _applied(document.markup.source, _in_source(document, document.markup, edits))


def _applied(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in edits:
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join([*pieces, text[done:]])


def _in_source(document: Document, markup: Markup, edits: list[Edit]) -> Iterator[Edit]:
    """The edits whose short form is spelled out in the source, and not made by a macro or an entity."""
    line_starts = [match.end() for match in _LINE_START.finditer(markup.source)]
    escape = _ESCAPES[markup.language]
    places = locate(document, [start for start, _, _ in edits])
    for (start, end, replacement), place in zip(edits, places, strict=True):
        offset = line_starts[(place.line or 1) - 1] + place.column - 1
        if markup.source.startswith(document.text[start:end], offset):
            yield offset, offset + end - start, escape(replacement)


class _Rewriting:
    """One text being rewritten."""

    def __init__(self, document: Document, expander: Expander, lang: str | None) -> None:
        self.text, text = document.text, prose(document)
        lang = detect_language(text) if lang is None else lang
        self.definitions = find(text, lang)
        self.mentions = expander(text, lang, self.definitions)
        _, self.lang = expander.guesser(lang)
        self.conventions = conventions(self.lang)
        self.defined_as = {one_line(it.long, it.short): it for it in self.definitions}

    def edits(self, first_use: bool) -> Iterator[Edit]:
        defining = {definition.short_start for definition in self.definitions}
        longs = sorted((definition.long_start, definition.long_end) for definition in self.definitions)
        seen = set()
        for mention in self.mentions:
            around = bisect_right(longs, (mention.start, len(self.text))) - 1
            if mention.long is None or (around >= 0 and mention.start < longs[around][1]):
                continue
            key = singular(mention.short), mention.long
            if mention.start not in defining and not (first_use and key in seen):
                long = self._fitted(mention, mention.long)
                yield mention.start, mention.end, f"{long} ({mention.short})" if first_use else long
            seen.add(key)

    def _fitted(self, mention: Mention, long: str) -> str:
        """The long form in the mention's number, and with the capital that its place calls for."""
        definition = self.defined_as.get(long)
        if _is_plural(mention.short):
            long = inflect(long, self.conventions.plurals)
        elif definition and _is_plural(definition.short):
            long = inflect(long, self.conventions.singulars)
        first = _FIRST_WORD.match(long)
        if first is None:
            return long
        if self._opens_sentence(mention.start):
            return long[0].upper() + long[1:] if first[0].islower() else long
        if definition and self._opens_sentence(definition.long_start) and long[1:].islower():
            ordinary = frequency_as_word(first[0], self.lang) and not is_name(first[0], self.lang)
            return long[0].lower() + long[1:] if ordinary else long
        return long

    def _opens_sentence(self, offset: int) -> bool:
        start = max(0, offset - _WINDOW)
        return bool(_SENTENCE_START.search(self.text, start, offset)) and not _NO_SENTENCE_END.search(
            self.text, start, offset
        )


def _is_plural(short: str) -> bool:
    return singular(short) == short[:-1]
