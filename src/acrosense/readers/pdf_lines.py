"""The lines of a PDF's pages, with where each stands and how large its type is."""

import ctypes
import re
import threading
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from acrosense.readers.source import Source

# PDFium keeps global state and must not be entered by two threads at once.
_PDFIUM = threading.Lock()
_LINE_END_HYPHENS = "\x02\ufffe"
# A word ends before a number that follows three letters, which may be a superscript.
_WORD = re.compile(
    rf"(?:[^\s{_LINE_END_HYPHENS}](?!(?<=[^\W\d]{{3}})\d))*[^\s{_LINE_END_HYPHENS}][{_LINE_END_HYPHENS}]?"
)
_LIST_MARK = re.compile(r"\(?\w{1,3}[.)]|\[\d+\]|\W")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CHARACTERS = _LIGATURES | dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-")


@dataclass(slots=True)
class Line:
    """Lengths are in points, with `baseline` counted up from the foot of the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    font: str
    in_margin: bool = False


def page_lines(source: Source) -> list[list[Line]]:
    """Each page's lines, in the order in which the file draws them, which is nearly always reading order."""
    data = source.whole()
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
            try:
                pages, size = [], 0
                for index in range(len(document)):
                    pages.append(_lines(document[index], index + 1))
                    size += sum(len(line.text) for line in pages[-1])
                    source.check_size(size, "the text")
                return pages
            finally:
                document.close()
        except pdfium.PdfiumError as error:
            if "password" in str(error).lower():
                raise source.error(
                    "the PDF is locked by a password", remedy="save a copy without one"
                ) from error
            raise source.error(
                "the PDF is damaged or cut short", remedy="download or save it again"
            ) from error


def _lines(page: Any, number: int) -> list[Line]:
    text = page.get_textpage()
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    characters = "".join([chr(code) if 0 < code <= 0x10FFFF else "\x01" for code in codes])
    rows: list[list[Line]] = []
    for found in _WORD.finditer(characters):
        word = _word(text, found, number)
        if characters[found.start() - 1] == " ":
            word.text = " " + word.text
        if rows and _continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    _, bottom, _, top = page.get_bbox()
    page.close()
    lines = [_join(row) for row in rows]
    for line in lines:
        line.in_margin = not 0.12 < (line.baseline - bottom) / max(top - bottom, 1) < 0.88
    return lines


def _word(text: Any, found: re.Match[str], page: int) -> Line:
    first, last = found.start(), found.end() - 1
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text, first, matrix)
    raw.FPDFText_GetFontInfo(text, first, font, len(font), None)
    size = raw.FPDFText_GetFontSize(text, first) * abs(complex(matrix.c, matrix.d)) or 1.0
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    raw.FPDFText_GetCharOrigin(text, first, x, y)
    raw.FPDFText_GetLooseCharBox(text, last, box)
    # Characters beyond the basic plane come as two halves.
    word = found[0].translate(_CHARACTERS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    name = font.value.decode(errors="replace")
    if abs(matrix.b) > abs(matrix.a):  # Turned on its side, as wide tables are.
        left, right, baseline = (
            (y.value, box.top, -x.value) if matrix.b > 0 else (-y.value, -box.bottom, x.value)
        )
        return Line(word, page, left, right, baseline, size, name)
    return Line(word, page, x.value, box.right, y.value, size, name)


def _continues(row: list[Line], word: Line) -> bool:
    """On the same line, allowing for superscripts and subscripts, and not back to the left."""
    last = row[-1]
    size = max(last.size, word.size)
    return abs(word.baseline - last.baseline) < 0.6 * size and word.left > last.left - size


def _join(words: list[Line]) -> Line:
    """A gap of more than an em and well above the line's usual one parts two cells of a table."""
    styles: Counter[tuple[float, str, float]] = Counter()
    for word in words:
        styles[round(word.size, 1), word.font, round(word.baseline, 1)] += len(word.text)
    size, font, baseline = styles.most_common(1)[0][0]
    gaps = [word.left - before.right for before, word in pairwise(words)]
    justified = len(gaps) > 2 and max(gaps) < min(1.3 * min(gaps), 2 * size)
    text = words[0].text.lstrip()
    for gap, word in zip(gaps, words[1:], strict=True):
        is_note_mark = word.baseline > baseline + 0.2 * size and len(text) > 2 and text[-3:].isalpha()
        if gap > size and not justified and not _LIST_MARK.fullmatch(text):
            text += "\t" + word.text.lstrip()
        else:
            text += " " + word.text.lstrip() if gap > 0.15 * size or is_note_mark else word.text
    return Line(text, words[0].page, words[0].left, words[-1].right, baseline, size, font)
