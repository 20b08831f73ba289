"""JATS, the XML of PubMed Central: an article, or a set of them.

The parser is expat because it gives the column of each piece of text, and these files are often one line.
It reads no DTD or external entity unless asked to.
"""

import re
from collections.abc import Iterator
from html import unescape
from xml.parsers import expat

from acrosense.readers import limits
from acrosense.readers.builder import LINE, PARAGRAPH, SPACE, TextBuilder
from acrosense.readers.columns import year_of
from acrosense.readers.source import Source
from acrosense.readers.word_lists import word_lists
from acrosense.readers.xml_stream import utf8_chunks
from acrosense.records import Document

_TAGS = {role: frozenset(tags) for role, tags in word_lists("jats_tags").items()}


def documents(source: Source) -> Iterator[Document]:
    reader = _Reader(source)
    held = 0
    try:
        for chunk in utf8_chunks(source):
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
        self.parser.EntityDeclHandler = self._declare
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
        if tag in _TAGS["left out"] or (parent in _TAGS["metadata"] and tag not in _TAGS["read in metadata"]):
            self._left_out_from = len(self._open)
            return
        self._head_abstract(tag, parent)
        is_note_link = tag == "xref" and attributes.get("ref-type") in _TAGS["note link type"]
        self._part(tag)
        if parent in _TAGS["spaced inside"] or (
            is_note_link and (parent == "sup" or parent in _TAGS["cell"])
        ):
            self._text.gap(SPACE)
        if tag in _TAGS["row"]:
            self._text.start_row()
        elif tag in _TAGS["cell"]:
            self._text.start_cell()
        self._non_prose.append(
            tag in _TAGS["not prose"] or attributes.get("fn-type", "").lower() in _TAGS["author note type"]
        )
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
        if tag in _TAGS["row"]:
            self._text.end_row()
        self._part(tag)
        if tag == "article" and depth <= 2:
            self._articles += 1
            identifier = f"{self.source.name}:{self._articles}" if self._open else self.source.name
            self.finished.append(self._text.document(identifier, min(self._years, default=None)))
            self._begin_article()

    def _part(self, tag: str) -> None:
        if tag in _TAGS["block"]:
            self._text.gap(PARAGRAPH)
        elif tag in _TAGS["line"]:
            self._text.gap(LINE)
        elif tag in _TAGS["word"]:
            self._text.gap(SPACE)

    def _head_abstract(self, tag: str, parent: str) -> None:
        """JATS leaves an abstract's heading to the style sheet."""
        if self._needs_heading and parent == "abstract" and tag != "title":
            self._text.gap(PARAGRAPH)
            self._write("Abstract")
        self._needs_heading = tag == "abstract"

    def _characters(self, data: str) -> None:
        if self._left_out_from is None:
            self._write(data)
        elif self._open[-2:] == ["pub-date", "year"] and (year := year_of(data)):
            self._years.append(year)

    def _declare(self, name: str, _is_parameter: bool, value: str | None, *_origin: str | None) -> None:
        """expat stops entities that multiply, but only after millions of calls to this class."""
        if value and re.search(r"&(?!(?:amp|lt|gt|quot|apos);)[^#]", value):
            cause = f"the XML entity '{name}' is made of other entities, which is not allowed"
            raise self.source.error(cause, self.parser.CurrentLineNumber)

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
