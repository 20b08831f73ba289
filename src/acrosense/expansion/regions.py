"""The parts of a document to which an editor applies different rules."""

import re
from bisect import bisect_right
from typing import Literal

from acrosense.expansion.conventions import Conventions

# A reader may meet a title, heading, table or caption in any order, so those are all "display".
Region = Literal["summary", "body", "display"]

_LINE = re.compile(r"[^\r\n]+")
_HEADING = re.compile(r"[\W\d]*(\w[\w ]{0,30}?)[*_ ]*(?:$|[:.—])")
_CAPTION = re.compile(r"\W*(\w+)(?:\.? ?[A-Z]?\d+\w?[.:]?(?:$|\s+[^\sa-z])|:)")
_SENTENCE_END = re.compile(r"[.!?:;,][\"'’”)\]\d,–-]*\s*$|[.!?] [A-Z]")
_LONGEST_HEADING = 200
_HEADINGS_ONLY = 30
_LONGEST_SUMMARY = 5000


class Regions:
    def __init__(self, text: str, words: Conventions) -> None:
        self._starts = [0]
        self._regions: list[Region] = ["body"]
        summary_start: int | None = None
        summary_headings: set[str] = set()
        lines = list(_LINE.finditer(text))
        for number, line in enumerate(lines):
            opening = _HEADING.match(line[0][:60])
            heading = opening[1].lower() if opening else ""
            if heading in words.summary_headings and not summary_headings:
                summary_start = line.start()
            elif summary_start is not None:
                # A structured abstract opens with the body's own headings, which end it only later on.
                length = line.start() - summary_start
                left = heading in summary_headings or (
                    heading in words.body_headings and length > _HEADINGS_ONLY
                )
                if left or length > _LONGEST_SUMMARY:
                    summary_start = None
            if heading and summary_start is not None:
                summary_headings.add(heading)
            following = lines[number + 1].start() if number + 1 < len(lines) else None
            alone = following is not None and text.count("\n", line.end(), following) > 1
            running: Region = "body" if summary_start is None else "summary"
            self._starts.append(line.start())
            self._regions.append("display" if _is_display(line[0], alone, words) else running)

    def at(self, offset: int) -> Region:
        return self._regions[bisect_right(self._starts, offset) - 1]


def _is_display(line: str, alone: bool, words: Conventions) -> bool:
    caption = _CAPTION.match(line[:60])
    if "\t" in line.strip() or (caption and caption[1].lower() in words.caption_words):
        return True
    return alone and len(line) <= _LONGEST_HEADING and not _SENTENCE_END.search(line)
