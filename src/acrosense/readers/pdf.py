"""PDF: paragraphs in reading order, without running heads, page numbers or line-end hyphens."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from acrosense.errors import require_extra
from acrosense.readers.builder import CELL, LINE, PARAGRAPH, SPACE, TextBuilder
from acrosense.readers.source import Source
from acrosense.records import Document

if TYPE_CHECKING:
    from acrosense.readers.pdf_lines import Line

_SENTENCE_ENDS = (".", "?", "!", ":")
_NOTATION_FONT = re.compile(r"Courier|Mono(?!type)|NimbusMon|Consol|CMTT|SFTT|Math|CMMI|CMSY|CMEX")
_log = logging.getLogger(__name__)


def documents(source: Source) -> Iterator[Document]:
    require_extra("documents", "pypdfium2")
    from acrosense.readers.pdf_lines import page_lines

    pages = page_lines(source)
    lines = _without_running_heads(pages)
    if not any(character.isalpha() for line in lines for character in line.text):
        raise source.error("the PDF has no text, so it is probably a scan", remedy="run OCR on it first")
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        _log.warning("%s: no text on page %s (blank, or scanned)", source.name, ", ".join(blank))
    text, words = TextBuilder(), _vocabulary(lines)
    trimmings, notation = _title_page_trimmings(lines), _notation_fonts(lines)
    for paragraph in _paragraphs(lines):
        text.gap(LINE if CELL in paragraph[0].text else PARAGRAPH)
        with text.non_prose(
            id(paragraph[0]) in trimmings or all(line.font in notation for line in paragraph)
        ):
            _write(text, paragraph, words)
    yield text.document(source.name)


def _without_running_heads(pages: list[list["Line"]]) -> list["Line"]:
    """A running head recurs in the margins, but for its numbers. Facing pages may have one each."""
    counts = Counter(key for page in pages for key in {_head_key(line) for line in page if line.in_margin})
    heads = {key for key, count in counts.items() if count >= max(2, min(len(pages) / 3, 4))}
    texts = {text for text, _ in heads}
    kept = []
    for page in pages:
        for line in page:
            text, _ = key = _head_key(line)
            # The first page often has the head elsewhere, and without the page number.
            on_first = (
                line.page == 1
                and line.in_margin
                and len(text) > 10
                and any(text in head for head in texts)
                and line.size < 10
            )
            if not (line.in_margin and key in heads) and not on_first:
                kept.append(line)
    return kept


def _head_key(line: "Line") -> tuple[str, int]:
    return re.sub(r"[\d\s]+", "", line.text), round(line.baseline / 4)


def _title_page_trimmings(lines: list["Line"]) -> set[int]:
    """The journal's labels above the title, and the small print at the foot of the first page."""
    first = [line for line in lines if line.page == 1]
    if not first:
        return set()
    sizes: Counter[float] = Counter()
    for line in first:
        sizes[line.size] += len(line.text)
    usual = sizes.most_common(1)[0][0]
    title = max(first, key=lambda line: line.size * (len(line.text.split()) > 3))
    if title.size < 1.3 * usual:
        return set()
    foot = min(line.baseline for line in first if line.size == usual)
    return {
        id(line)
        for line in first
        if (line.baseline > title.baseline and line.size < title.size and len(line.text) < 80)
        or (line.baseline < foot and line.size < 0.9 * usual)
    }


def _notation_fonts(lines: list["Line"]) -> set[str]:
    """The fonts of code and mathematics. A typescript is in such a font throughout, and has none."""
    counts = Counter(line.font for line in lines)
    return {font for font, count in counts.items() if 2 * count < len(lines) and _NOTATION_FONT.search(font)}


def _paragraphs(lines: list["Line"]) -> list[list["Line"]]:
    """Runs of lines. A paragraph that a table, a figure or a footnote cuts in two is put together again."""
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    latest: dict[tuple[float, str], list[Line]] = {}
    for line in lines:
        if not (current and _follows(current, line)):
            earlier = latest.get((line.size, line.font))
            if earlier and earlier is not current and _resumes(earlier, line):
                current = earlier
            else:
                paragraphs.append(current := [])
        current.append(line)
        latest[line.size, line.font] = current
    return paragraphs


def _resumes(paragraph: list["Line"], line: "Line") -> bool:
    last = paragraph[-1]
    is_open = len(paragraph) > 1 and not last.text.endswith(_SENTENCE_ENDS)
    is_alike = abs((line.right - line.left) - (last.right - last.left)) < 6 * line.size or line.text.endswith(
        "."
    )
    return (
        is_open
        and is_alike
        and CELL not in line.text
        and line.text[:1].islower()
        and line.page <= last.page + 2
    )


def _follows(paragraph: list["Line"], line: "Line") -> bool:
    last = paragraph[-1]
    if CELL in last.text or CELL in line.text or abs(last.size - line.size) > 0.6:
        return False
    drop = last.baseline - line.baseline
    ends_sentence = last.text.endswith(_SENTENCE_ENDS)
    if line.page != last.page or drop <= 0:
        return not ends_sentence and (last.font == line.font or line.text[:1].islower())
    leading = paragraph[-2].baseline - last.baseline if len(paragraph) > 1 else 0
    if drop > (1.3 * leading if leading > 0 else 2.6 * line.size):
        return False
    if re.match(r"[•▪◦●–-]\s" + r"|\(?\w{1,2}[.)]\s" * ends_sentence, line.text):
        return False
    if line.text[:1].islower() and not ends_sentence:
        return True
    if len(paragraph) == 1 and last.font != line.font and len(last.text) < 40:
        return False
    # The next word would have fitted on the last line.
    margin = max(
        line.right, *(other.right for other in paragraph[-3:] if abs(other.left - last.left) < 4 * line.size)
    )
    next_word = (len(line.text.partition(" ")[0]) + 2) * line.size * 0.6
    if margin - last.right > max(next_word, 0 if ends_sentence else (margin - last.left) / 4):
        return False
    return not (ends_sentence and abs(line.left - last.left) > line.size / 2)


def _vocabulary(lines: list["Line"]) -> Counter[str]:
    """How often each word stands whole on a line, and each pair of words with a hyphen between them."""
    words: Counter[str] = Counter()
    for line in lines:
        text = line.text.lower()
        words.update(re.findall(r"\w+", text)[1:-1])
        words.update(re.findall(r"(?=\b(\w+-\w+))", text))
    return words


def _write(text: TextBuilder, paragraph: list["Line"], words: Counter[str]) -> None:
    for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
        content = line.text
        runs_on = following is not None and re.search(r"\w[-\xad–/]$", content[-2:]) is not None
        if (
            runs_on
            and following
            and content[-1] in "-\xad"
            and not _keeps_hyphen(content, following.text, words)
        ):
            content = content[:-1]
        text.page = line.page
        for number, cell in enumerate(content.split(CELL)):
            if number:
                text.gap(CELL)
            text.write(cell)
        if not runs_on:
            text.gap(SPACE)
    if CELL in paragraph[0].text:
        text.gap(LINE)


def _keeps_hyphen(line: str, following: str, words: Counter[str]) -> bool:
    """Whether a line-end hyphen belongs to the word. The document's own spelling decides, where it can."""
    start, end = re.split(r"[^\w-]", line[-80:-1])[-1], re.split(r"[^\w-]", following[:80])[0]
    left, right = start.rpartition("-")[2], end.partition("-")[0]
    joined, hyphenated = words[(left + right).lower()], words[f"{left}-{right}".lower()]
    if joined or hyphenated:
        return hyphenated > joined
    if not (left[-1:].islower() and right[:1].islower()):
        return True
    are_words = words[left.lower()] and words[right] and min(len(left), len(right)) > 3
    return bool(are_words) or (end != right and len(right) < 4 and bool(words[right]))
