"""An editor's report on a document's abbreviations."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Literal

from acrosense.definitions import detect_language, find
from acrosense.expansion.conventions import conventions
from acrosense.expansion.exemptions import Exemptions
from acrosense.expansion.expander import Expander, prose
from acrosense.expansion.regions import DISPLAY, Regions
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.readers import locate, read_lines
from acrosense.records import Definition, Document, Mention, Place, Record, as_document
from acrosense.senses import same_sense, singular
from acrosense.wrapping import one_line

Kind = Literal["undefined", "used-before-definition", "defined-twice", "conflicting", "unused"]

_FILE_NAME = re.compile(r"\.[a-z]{2,4}$")
_ENTRY_GAP = re.compile(r"[ \t=:,–—\]-]+")
_REMARK = re.compile(r"(?:^|\s)#.*|(?::| =| [-–—]) .*| \(.*")
_WORD = re.compile(r"[^\W_]+")


class Finding(Record, frozen=True):
    """A fault in the use of a short form. `suggestion` is a likely long form for an undefined one."""

    kind: Kind
    short: str
    message: str
    start: int
    end: int
    line: int | None = None
    column: int | None = None
    page: int | None = None
    paragraph: int | None = None
    suggestion: str | None = None

    def as_line(self, name: str) -> str:
        """`name:line:column: message`, or with the page or paragraph where the file has no lines."""
        where = f"{self.line}:{self.column}" if self.line else _describe(self)
        return one_line(f"{name}:{where}: {self.message}")


class _Fault(Record, frozen=True):
    """A finding whose places are still offsets. Its message ends with the place of `other`, if any."""

    kind: Kind
    start: int
    end: int
    message: str
    other: int | None = None
    suggestion: str | None = None


def check(
    document: str | Document,
    inventory: PathLike | Inventory | None = None,
    accept: Collection[str] = (),
    lang: str | None = None,
) -> list[Finding]:
    """The findings in text order. The short forms in `accept` are exempt; `inventory` suggests long forms."""
    document = as_document(document)
    accept = [accept] if isinstance(accept, str) else list(accept)
    faults = sorted(_Review(document, inventory, accept, lang).faults(), key=lambda fault: fault.start)
    offsets = [offset for fault in faults for offset in (fault.start, fault.other or 0)]
    places = locate(document, offsets)
    return [
        Finding(
            fault.kind,
            document.text[fault.start : fault.end],
            fault.message if fault.other is None else f"{fault.message} ({_describe(other)})",
            fault.start,
            fault.end,
            place.line,
            place.column if place.line else None,
            place.page,
            place.paragraph,
            fault.suggestion,
        )
        for fault, place, other in zip(faults, places[::2], places[1::2], strict=True)
    ]


def accepted_forms(sources: Iterable[str]) -> set[str]:
    """The short forms in files or in lists, parted by white space, commas or semicolons.

    A comment or a long form may follow on the line. One that holds a space needs a line or cell to itself.
    """
    lines: list[str] = []
    for source in sources:
        is_file = _FILE_NAME.search(source) or os.path.isfile(source)  # noqa: PTH113  (never raises)
        lines += read_lines(source) if is_file else [source]
    cells = [cell for line in lines for cell in re.split(r"[\t,;|]", _REMARK.sub("", line))]
    words = [word for cell in cells for word in cell.split() if not word.islower()]
    return {short for form in cells + words if (short := form.strip().strip("\"'“”‘’"))}


def _describe(place: Place | Finding) -> str:
    if place.line:
        return f"line {place.line}"
    return f"page {place.page}" if place.page else f"paragraph {place.paragraph}"


class _Review:
    """One document being checked."""

    def __init__(
        self,
        document: Document,
        inventory: PathLike | Inventory | None,
        accept: Collection[str],
        lang: str | None,
    ) -> None:
        self.text = prose(document)
        expander = Expander(inventory)
        lang = detect_language(self.text) if lang is None else lang
        _, self.lang = expander.guesser(lang)
        self.regions = Regions(document.text, conventions(self.lang))
        self.accepted = {singular(short).casefold() for short in accept}

        found = find(self.text, lang)
        self.definitions: dict[str, list[Definition]] = defaultdict(list)
        for definition in found:
            self.definitions[singular(one_line(definition.short))].append(definition)
        self.exemptions = Exemptions(document, self.lang, {*map(singular, accept), *self.definitions})
        defining = {definition.short_start for definition in found}
        self.uses: dict[str, list[Mention]] = defaultdict(list)
        for mention in expander(self.text, lang, found):
            if mention.start not in defining:
                self.uses[self._key(mention.short)].append(mention)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(_WORD.findall(self.text))

    def _key(self, short: str) -> str:
        short = singular(one_line(short))
        recased = short[0].swapcase() + short[1:]
        return recased if short not in self.definitions and recased in self.definitions else short

    def faults(self) -> Iterator[_Fault]:
        for short, definitions in self.definitions.items():
            if short.casefold() not in self.accepted:
                yield from self._redefinitions(short, definitions)
                if len(short) > 1 and not self._is_everyday(short, definitions[0]):
                    yield from self._misplaced(short, definitions, self.uses.get(short, []))
        for short, uses in self.uses.items():
            if short not in self.definitions and short.casefold() not in self.accepted:
                yield from self._undefined(short, self.exemptions.needing_definition(short, uses))

    def _is_everyday(self, short: str, definition: Definition) -> bool:
        """CD is not when it stands for Crohn's disease. Longer ones are only worded differently."""
        return self.exemptions.is_everyday(short, definition.long if len(short) == 2 else None)

    def _redefinitions(self, short: str, definitions: list[Definition]) -> Iterator[_Fault]:
        """A summary and the body each define a short form once. Tables and lists may repeat it."""
        first, first_in = definitions[0], dict[int, Definition]()
        meaning = one_line(first.long, short)
        for definition in definitions:
            long, span = one_line(definition.long, short), (definition.short_start, definition.short_end)
            if not same_sense(meaning, long, short):
                message = f'{short} is defined as "{long}" here but as "{meaning}" before'
                yield _Fault("conflicting", *span, message, first.short_start)
            elif not self._is_listed(definition):
                earlier = first_in.setdefault(self.regions.at(definition.short_start), definition)
                if earlier is not definition:
                    yield _Fault("defined-twice", *span, f"{short} is already defined", earlier.short_start)

    def _misplaced(self, short: str, definitions: list[Definition], uses: list[Mention]) -> Iterator[_Fault]:
        first = definitions[0]
        if not uses and self.words[first.short] <= len(definitions):
            # One that a table repeats in its heading is in use there.
            if len(definitions) == 1 or all(self.regions.at(it.short_start) != DISPLAY for it in definitions):
                yield _Fault(
                    "unused", first.short_start, first.short_end, f"{short} is defined but never used"
                )
        elif not all(map(self._is_listed, definitions)):
            use = self._first_running(uses)
            if use and use.start < first.short_start:
                message = f"{short} is used before its definition"
                yield _Fault("used-before-definition", use.start, use.end, message, first.short_start)

    def _undefined(self, short: str, uses: Iterator[Mention]) -> Iterator[_Fault]:
        if first := next(uses, None):
            use = self._first_running(chain([first], uses)) or first
            message = f"{short} is never defined" + (f' (perhaps "{use.long}")' if use.long else "")
            yield _Fault("undefined", use.start, use.end, message, suggestion=use.long)

    def _first_running(self, uses: Iterable[Mention]) -> Mention | None:
        return next((use for use in uses if self.regions.at(use.start) != DISPLAY), None)

    def _is_listed(self, definition: Definition) -> bool:
        """Whether a definition is a glossary's entry or stands in a heading, table or caption."""
        entry = _ENTRY_GAP.fullmatch(self.text, definition.short_end, definition.long_start) is not None
        return entry or self.regions.at(definition.short_start) == DISPLAY
