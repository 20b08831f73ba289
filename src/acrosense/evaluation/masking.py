"""Labelled mentions for free: a text's own definition, taken out, says what the short form means there."""

import re
from collections.abc import Iterator
from zlib import crc32

from acrosense.definitions import find
from acrosense.records import Definition, Record

_SURE = 0.8
_HELD_OUT_SHARE = 8
_SENTENCE_END = re.compile(r"[.!?]\s+(?=[A-Z])|\n")


class LabelledMention(Record, frozen=True):
    """`short` stands at `start` of `text`, where it means `long`."""

    text: str
    short: str
    start: int
    long: str

    def __post_init__(self) -> None:
        if not self.short or self.start < 0 or not self.text.startswith(self.short, self.start):
            raise ValueError(f"the text does not have {self.short!r} at offset {self.start}")

    def cut(self, first: int, last: int) -> "LabelledMention":
        first = max(0, first)
        return LabelledMention(self.text[first:last], self.short, self.start - first, self.long)

    def moved(self, offset: int) -> "LabelledMention":
        """The mention where the text next uses the short form, if it does."""
        use = re.compile(rf"\b{re.escape(self.short)}\b").search(self.text, offset)
        return LabelledMention(self.text, self.short, use.start(), self.long) if use else self

    def inserted(self, offset: int) -> "LabelledMention":
        """The mention put in before a word of the text that may have nothing to do with it."""
        at = self.text.rfind(" ", 0, offset) + 1
        return LabelledMention(f"{self.text[:at]}{self.short} {self.text[at:]}", self.short, at, self.long)

    def sentence(self) -> "LabelledMention":
        """The mention with only its own sentence."""
        ends = [match.end() for match in _SENTENCE_END.finditer(self.text)]
        first = max((end for end in ends if end <= self.start), default=0)
        last = min((end for end in ends if end >= self.start + len(self.short)), default=len(self.text))
        return self.cut(first, last)

    def phrase(self, reach: int) -> "LabelledMention":
        """The mention with the whole words within `reach` characters."""
        first = self.text.rfind(" ", 0, max(0, self.start - reach)) + 1
        last = self.text.find(" ", self.start + len(self.short) + reach)
        return self.cut(first, len(self.text) if last < 0 else last)


def is_held_out(text: str) -> bool:
    """Whether a text is among those, one in eight, whose mentions the shipped calibrator is fitted to."""
    return crc32(text.encode(errors="replace")) % _HELD_OUT_SHARE == 0


def masked(text: str, definition: Definition, everywhere: bool = True) -> LabelledMention:
    """The text with the short form in place of the definition, and of the long form's other uses too."""
    first = min(definition.long_start, definition.short_start)
    last = max(definition.long_end, definition.short_end)
    before, after = text[:first], text[last + (text[last : last + 1] in (")", "]")) :]
    if everywhere:
        long = re.compile(rf"\b{re.escape(definition.long)}\b", re.IGNORECASE)
        before, after = (long.sub(lambda _: definition.short, part) for part in (before, after))
    return LabelledMention(before + definition.short + after, definition.short, len(before), definition.long)


def sure_definitions(text: str, lang: str | None = None) -> Iterator[Definition]:
    """The definitions that the finder is sure of, and that are their short form's only one."""
    found = find(text, lang)
    shorts = [definition.short for definition in found]
    return (it for it in found if it.score >= _SURE and shorts.count(it.short) == 1)
