"""JATS, the XML of PubMed Central: an article, or a set of them.

The parser is expat because it gives the column of each piece of text, and these files are often one line.
It reads no DTD or external entity unless asked to.
"""

from collections.abc import Iterator
from html import unescape
from xml.parsers import expat

from acrosense.readers import limits
from acrosense.readers.builder import LINE, PARAGRAPH, SPACE, TextBuilder
from acrosense.readers.columns import year_of
from acrosense.readers.source import Source
from acrosense.records import Document


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_METADATA = _tags("front article-meta front-stub")
_READ_IN_METADATA = _tags(
    "article-meta title-group contrib-group aff author-notes abstract trans-abstract kwd-group notes glossary"
)
_LEFT_OUT = _tags("alt-title alt-text object-id tex-math annotation permissions contrib-id institution-id")
_BLOCKS = _tags(
    "p title sec subtitle title-group trans-title-group abstract trans-abstract kwd-group contrib-group caption "
    "fig table-wrap table def-list list ref-list disp-quote disp-formula boxed-text preformat code author-notes"
)
_LINES = _tags("list-item ref aff corresp fn verse-line contrib kwd")
_WORDS = _tags("label break")
_SPACED_INSIDE = _tags("element-citation nlm-citation citation name person-group contrib address aff")
_ROWS, _CELLS = _tags("tr def-item"), _tags("td th term def")
_NON_PROSE = _tags(
    "contrib-group aff author-notes ref-list sub-article disp-formula inline-formula math preformat code "
    "monospace uri email label"
)
_NOTE_LINKS = _tags("bibr fn table-fn aff corresp author-notes")
_AUTHOR_NOTES = _tags("con conflict coi-statement")


def documents(source: Source) -> Iterator[Document]:
    reader = _Reader(source)
    held = 0
    try:
        for chunk in source.utf8_chunks():
            held += len(chunk)
            source.check_size(held, "an article")
            reader.parser.Parse(chunk)
            if reader.finished:
                yield from reader.finished
                reader.finished, held = [], 0
        reader.parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"broken XML ({expat.ErrorString(error.code)} at column {error.offset + 1})"
        raise source.error(cause, error.lineno, "download or export it again") from error
    yield from reader.finished


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.finished: list[Document] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.SkippedEntityHandler = self._entity
        self._open: list[str] = []
        self._non_prose: list[bool] = []
        self._left_out_from: int | None = None
        self._articles = 0
        self._begin_article()

    def _begin_article(self) -> None:
        self._text = TextBuilder()
        self._years: list[int] = []
        self._needs_heading = False

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, parent = name.rpartition(":")[2], self._open[-1] if self._open else ""
        self._open.append(tag)
        if len(self._open) > limits.XML_DEPTH:
            cause = f"the XML is nested more than {limits.XML_DEPTH} deep"
            raise self.source.error(cause, self.parser.CurrentLineNumber)
        if self._left_out_from is not None:
            return
        if tag in _LEFT_OUT or (parent in _METADATA and tag not in _READ_IN_METADATA):
            self._left_out_from = len(self._open)
            return
        self._head_abstract(tag, parent)
        is_note_link = tag == "xref" and attributes.get("ref-type") in _NOTE_LINKS
        self._part(tag)
        if parent in _SPACED_INSIDE or (is_note_link and (parent == "sup" or parent in _CELLS)):
            self._text.gap(SPACE)
        if tag in _ROWS:
            self._text.start_row()
        elif tag in _CELLS:
            self._text.start_cell()
        self._non_prose.append(tag in _NON_PROSE or attributes.get("fn-type", "").lower() in _AUTHOR_NOTES)
        if self._non_prose[-1]:
            self._text.start_non_prose()

    def _end(self, _name: str) -> None:
        depth, tag = len(self._open), self._open.pop()
        if self._left_out_from is not None:
            if depth == self._left_out_from:
                self._left_out_from = None
            return
        if self._non_prose.pop():
            self._text.end_non_prose()
        if tag in _ROWS:
            self._text.end_row()
        self._part(tag)
        if tag == "article" and depth <= 2:
            self._articles += 1
            identifier = f"{self.source.name}:{self._articles}" if self._open else self.source.name
            self.finished.append(self._text.document(identifier, min(self._years, default=None)))
            self._begin_article()

    def _part(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._text.gap(PARAGRAPH)
        elif tag in _LINES:
            self._text.gap(LINE)
        elif tag in _WORDS:
            self._text.gap(SPACE)

    def _head_abstract(self, tag: str, parent: str) -> None:
        """An abstract's heading is left to the style sheet, but it tells readers of the text where they are."""
        if self._needs_heading and parent == "abstract" and tag != "title":
            self._text.gap(PARAGRAPH)
            self._write("Abstract")
        self._needs_heading = tag == "abstract"

    def _characters(self, data: str) -> None:
        if self._left_out_from is None:
            self._write(data)
        elif self._open[-2:] == ["pub-date", "year"] and (year := year_of(data)):
            self._years.append(year)

    def _entity(self, name: str, _is_parameter: bool) -> None:
        """The entities of the DTD, which is not read, have the names that HTML gives them."""
        self._characters(unescape(f"&{name};"))

    def _write(self, data: str) -> None:
        self._text.line, self._text.column = (
            self.parser.CurrentLineNumber,
            self.parser.CurrentColumnNumber + 1,
        )
        if self._open[-1] == "sup":
            self._text.write_raised(data)
        else:
            self._text.write(data.removesuffix(":") if self._open[-1] == "term" else data)
