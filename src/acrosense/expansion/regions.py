"""The parts of a document to which an editor applies different rules."""

import re
from bisect import bisect_right

from acrosense.expansion.conventions import Conventions

# A reader may meet a title, heading, table or caption in any order, so those are all DISPLAY.
# Each summary stands alone, and has a number of its own from 1 up.
DISPLAY, BODY = -1, 0

_LINE = re.compile(r"([^\r\n]+)\s*")
_HEADING = re.compile(r"[\W\d]*(\w[\w '’]{0,30}?)[*_ ]*(?:$|[:.—])")
_CAPTION = re.compile(r"\W*(\w+)(?:\.? ?[A-Z]?\d+\w?[.:]?(?:$|\s+[^\sa-z])|:)")
_SENTENCE_END = re.compile(r"[.!?:;,][\"'’”)\]\d,–-]*\s*$|[.!?] [A-Z]")
_NUMBERING = re.compile(r"\A(?:\(?(?:[\d.]+|[a-z]|[ivx]+)[.)]|\W)\t")
_LONGEST_HEADING = 200
_LONGEST_TITLE = 300
_HEADINGS_ONLY = 30
_LONGEST_SUMMARY = 8000


class Regions:
    def __init__(self, text: str, words: Conventions) -> None:
        self._starts, self._regions = [0], [BODY]
        region, summaries, opened, headings = BODY, 0, 0, set[str]()
        in_front_matter = True
        for line in _LINE.finditer(text):
            opening = _HEADING.match(line[1][:60])
            heading = opening[1].lower().replace("’", "'") if opening else ""
            length = line.start() - opened
            if heading in words.summary_headings and in_front_matter:
                summaries += 1
                region, opened, headings = summaries, line.start(), set()
            elif length > _LONGEST_SUMMARY:
                region, in_front_matter = BODY, False
            # A structured abstract opens with the body's own headings, which end it only later on.
            elif heading in headings or (heading in words.body_headings and length > _HEADINGS_ONLY):
                region = BODY
            elif heading:
                headings.add(heading)
            self._starts.append(line.start())
            self._regions.append(DISPLAY if _is_display(line[1], line[0].count("\n") > 1, words) else region)
        if _opens_with_title(text):
            self._regions[1] = DISPLAY

    def at(self, offset: int) -> int:
        return self._regions[bisect_right(self._starts, offset) - 1]


def _opens_with_title(text: str) -> bool:
    """A record's title may end like a sentence, but stands right above a long paragraph."""
    title, _, rest = text[: 2 * _LONGEST_TITLE + 1].partition("\n")
    is_above_paragraph = len(rest) >= _LONGEST_TITLE and "\n" not in rest[:_LONGEST_TITLE]
    return is_above_paragraph and bool(title.strip()) and not re.search(r"\. [A-Z]", title)


def _is_display(line: str, alone: bool, words: Conventions) -> bool:
    caption = _CAPTION.match(line[:60])
    if "\t" in _NUMBERING.sub("", line.strip()) or (caption and caption[1].lower() in words.caption_words):
        return True
    return alone and len(line) <= _LONGEST_HEADING and not _SENTENCE_END.search(line)
