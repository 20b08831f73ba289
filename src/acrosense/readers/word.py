"""Word documents (DOCX): paragraphs, tables, notes and text boxes, with tracked changes accepted."""

import zipfile
from collections.abc import Iterator

from lxml import etree

from acrosense.readers.builder import CELL, LINE, PARAGRAPH, TextBuilder
from acrosense.readers.office import checked_package
from acrosense.readers.source import Source
from acrosense.readers.xml_stream import SAFE, Element, xml_fault
from acrosense.records import Document

# Deleted and moved-away text, field codes, formatting, and the second copy of a drawing for old programs.
_LEFT_OUT = {"del", "moveFrom", "instrText", "pPr", "rPr", "tblPr", "trPr", "tcPr", "sdtPr", "Fallback"}
_NON_PROSE_STYLES = ("author", "affiliation", "bibliography", "code", "verbatim", "preformatted", "toc ")
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_GAPS = {"tab": CELL, "br": LINE, "cr": LINE}
# The Symbol font draws Greek letters at the codes of Latin ones.
_SYMBOL = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³´",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥×",
        strict=True,
    )
)


def documents(source: Source) -> Iterator[Document]:
    package = checked_package(source, source.whole())
    links = _part(source, package, "_rels/.rels")
    main = next(
        (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")), ""
    )
    body = _part(source, package, main.lstrip("/")).find("{*}body")
    if body is None:
        raise source.error("this is not a Word document", remedy="give it the extension of its real format")
    reader = _Reader(source, package)
    reader.read(body)
    yield reader.text.document(source.name)


def _part(source: Source, package: zipfile.ZipFile, name: str) -> Element:
    """The XML of one part, which is empty if the package has none of that name."""
    if name not in package.namelist():
        return etree.Element("missing")
    source.check_size(package.getinfo(name).file_size, f"its part {name}")
    try:
        return etree.fromstring(package.read(name), etree.XMLParser(**SAFE))
    except etree.XMLSyntaxError as error:
        raise source.error(f"{xml_fault(error)} in its part {name}", remedy="save it again") from error


def _local(name: str) -> str:
    """Names without their namespace, which differs between the two editions of the format."""
    return name.rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str:
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if _local(str(key)) == name), "")


class _Reader:
    def __init__(self, source: Source, package: zipfile.ZipFile) -> None:
        self.text = TextBuilder()
        self._count = 0
        self._non_prose_styles = {
            _attribute(style, "styleId")
            for style in _part(source, package, "word/styles.xml")
            if any(word in _attribute(style.find("{*}name"), "val").lower() for word in _NON_PROSE_STYLES)
        }
        self._notes = {
            (link, _attribute(note, "id")): note
            for link, name in _NOTES.items()
            for note in _part(source, package, f"word/{name}.xml")
        }
        # Notes and text boxes wait for the end of the paragraph that they hang from, and take its number.
        self._asides: list[Element] = []
        self._in_aside = False

    def read(self, parent: Element, raised: bool = False) -> None:
        for element in parent:
            match _local(element.tag):
                case "t":
                    (self.text.write_raised if raised else self.text.write)(element.text or "")
                case "r":
                    self._run(element)
                case "p":
                    self._paragraph(element)
                case "tr":
                    self.text.start_row()
                    self.read(element)
                    self.text.end_row()
                case "tc":
                    self.text.start_cell()
                    self.read(element)
                case "oMath":
                    with self.text.non_prose():
                        self.text.write("".join(part.text or "" for part in element.iter("{*}t")))
                case "txbxContent":
                    self._asides.append(element)
                case "noBreakHyphen":
                    self.text.write("-")
                case "sym":
                    self._symbol(_attribute(element, "font"), _attribute(element, "char"))
                case tag if tag in _GAPS:
                    self.text.gap(_GAPS[tag])
                case tag if (note := self._notes.pop((tag, _attribute(element, "id")), None)) is not None:
                    self._asides.append(note)
                case tag if tag not in _LEFT_OUT:
                    self.read(element)

    def _paragraph(self, paragraph: Element) -> None:
        if not self._in_aside:
            self._count += 1
            self.text.paragraph = self._count
        self.text.gap(PARAGRAPH)
        with self.text.non_prose(self._has_non_prose_style(paragraph, "{*}pPr/{*}pStyle")):
            self.read(paragraph)
        self.text.gap(PARAGRAPH)
        if not self._in_aside:
            self._in_aside = True
            for aside in self._asides:
                self.read(aside)
            self._asides, self._in_aside = [], False

    def _run(self, run: Element) -> None:
        hidden = run.find("{*}rPr/{*}vanish")
        if hidden is None or _attribute(hidden, "val") in ("0", "false", "off"):
            with self.text.non_prose(self._has_non_prose_style(run, "{*}rPr/{*}rStyle")):
                self.read(run, _attribute(run.find("{*}rPr/{*}vertAlign"), "val") == "superscript")

    def _has_non_prose_style(self, element: Element, path: str) -> bool:
        return _attribute(element.find(path), "val") in self._non_prose_styles

    def _symbol(self, font: str, code: str) -> None:
        try:
            character = chr(int(code[-2:], 16))
        except ValueError:
            return
        self.text.write(_SYMBOL.get(character, character) if font == "Symbol" else " ")
