"""Senses as lines of other tools' files, each escaped by that tool's own rules."""

import html
import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from acrosense import languages
from acrosense.escaping import escape_latex
from acrosense.records import Sense
from acrosense.wrapping import one_line

# A large corpus holds a stray definition of nearly every short form, so one sense need not have them all.
DOMINANT_SHARE = 0.95
# Rarer spellings are mostly slips, which would widen a search for nothing.
VARIANT_SHARE = 0.05
_WORD = 5e-6  # A rarer word is less likely than the short form.
_NAMED = 10

_log = logging.getLogger(__name__)


@dataclass
class Selection:
    """Which senses to write. `all_senses` can be passed over many times, by short form, commonest first."""

    all_senses: Iterable[Sense]
    min_count: int
    ambiguous: bool
    langs: Collection[str]

    def __iter__(self) -> Iterator[Sense]:
        return (sense for sense in self.all_senses if sense.count >= self.min_count)

    def commonest(self) -> Iterator[Sense]:
        return (next(senses) for _, senses in groupby(self, key=lambda sense: sense.short))

    def is_word(self, short: str) -> bool:
        """Whether a tool that ignores case would take the short form for a letter or an ordinary word."""
        from acrosense.contexts.general_words import frequency_as_word

        return len(short) == 1 or any(
            short.lower() in languages.pack(lang).stop_words or frequency_as_word(short, lang) >= _WORD
            for lang in self.langs
        )


def synonym_rules(selection: Selection) -> Iterator[str]:
    """Solr's format, which Elasticsearch and OpenSearch read too: an equivalence a sense."""
    totals: Counter[str] = Counter()  # In lower case, as search analysers see short forms.
    for sense in selection.all_senses:
        totals[sense.short.lower()] += sense.count

    def is_clear(sense: Sense) -> bool:
        dominant = sense.count >= DOMINANT_SHARE * totals[sense.short.lower()]
        return dominant and not selection.is_word(sense.short)

    kept: dict[str, bool] = {}
    for sense in selection:
        kept.setdefault(sense.short, False)
        if not (selection.ambiguous or is_clear(sense)):
            continue
        kept[sense.short] = True
        usual = (variant.long for variant in sense.variants if variant.count >= VARIANT_SHARE * sense.count)
        terms: dict[str, str] = {}
        for term in map(one_line, (sense.short, sense.long, *usual)):
            terms.setdefault(term.lower(), re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", term))
        yield ", ".join(terms.values())
    if lost := [short for short, is_kept in kept.items() if not is_kept]:
        named = ", ".join(lost[:_NAMED]) + ", ..." * (len(lost) > _NAMED)
        _log.info("Left out %d that could mean something else (%s); --ambiguous keeps them", len(lost), named)


def latex_acronyms(selection: Selection) -> Iterator[str]:
    """For the `glossaries` package. A label is the short form in ASCII, numbered from its second use."""
    labels: Counter[str] = Counter()
    for sense in selection:
        label = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", sense.short).lower()) or "acronym"
        labels[label] += 1
        label += f"-{labels[label]}" if labels[label] > 1 else ""
        short, long = (escape_latex(one_line(form)) for form in (sense.short, sense.long))
        yield rf"\newacronym{{{label}}}{{{short}}}{{{long}}}"


def markdown_abbreviations(selection: Selection) -> Iterator[str]:
    """For the `abbr` extension, which allows one meaning a short form and has no escape for its brackets."""
    for sense in selection.commonest():
        if not re.search(r"[][\\<]", sense.short):
            yield f"*[{one_line(sense.short)}]: {html.escape(one_line(sense.long), quote=False)}"


def vale_vocabulary(selection: Selection) -> Iterator[str]:
    """An `accept.txt`. Vale enforces a line's letter case, so PCR and pCR share one, and PET takes any."""
    spellings = defaultdict(list)
    for sense in selection.commonest():
        spellings[sense.short.lower()].append(one_line(sense.short))
    for shorts in spellings.values():
        patterns = [re.sub(r"[][\\.+*?()|{}^$#]", r"\\\g<0>", short) for short in shorts]
        if selection.is_word(shorts[0]):
            yield f"(?i){patterns[0]}"
        else:
            yield patterns[0] if len(patterns) == 1 else f"(?:{'|'.join(patterns)})"


WRITERS: dict[str, Callable[[Selection], Iterator[str]]] = {
    "solr": synonym_rules,
    "elasticsearch": synonym_rules,
    "latex": latex_acronyms,
    "markdown": markdown_abbreviations,
    "vale": vale_vocabulary,
}
