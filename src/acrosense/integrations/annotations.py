"""Definitions as BioC XML and as Ab3P's lines."""

import re
from collections.abc import Iterable
from typing import IO

from acrosense.records import Definition, Document
from acrosense.wrapping import one_line

Found = Iterable[tuple[Document, list[Definition]]]

# XML cannot hold these, and a parser would fold a carriage return, so each becomes a space and offsets hold.
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_ab3p(found: Found, out: IO[bytes]) -> None:
    """Each text on one line, then `  short|long|score` lines. The format has no escape, so | becomes ¦."""
    for document, definitions in found:
        lines = [one_line(document.text)]
        for definition in definitions:
            short, long = (one_line(form).replace("|", "¦") for form in (definition.short, definition.long))
            lines.append(f"  {short}|{long}|{definition.score:.6g}")
        out.write("\n".join([*lines, ""]).encode(errors="replace"))


def write_bioc(found: Found, out: IO[bytes]) -> None:
    """A collection with a passage a document. Offsets count code points."""
    from lxml import etree
    from lxml.builder import E  # type: ignore[import-not-found]  # lxml-stubs lacks it.

    def annotation(name: str, role: str, start: int, form: str) -> object:
        location = E.location(offset=str(start), length=str(len(form)))
        infons = E.infon("ABBR", key="type"), E.infon(role, key="ABBR")
        return E.annotation(*infons, location, E.text(_NOT_XML.sub(" ", form)), id=name)

    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n')
    out.write(b"<collection>\n<source>acrosense</source>\n<date/>\n<key/>\n")
    for document, definitions in found:
        passage = E.passage(E.offset("0"), E.text(_NOT_XML.sub(" ", document.text)))
        for number, definition in enumerate(definitions):
            passage.append(annotation(f"SF{number}", "ShortForm", definition.short_start, definition.short))
            passage.append(annotation(f"LF{number}", "LongForm", definition.long_start, definition.long))
        for number, definition in enumerate(definitions):
            infons = E.infon("ABBR", key="type"), E.infon(f"{definition.score:.6g}", key="score")
            nodes = (
                E.node(refid=f"LF{number}", role="LongForm"),
                E.node(refid=f"SF{number}", role="ShortForm"),
            )
            passage.append(E.relation(*infons, *nodes, id=f"R{number}"))
        element = E.document(E.id(_NOT_XML.sub(" ", document.id or "")), passage)
        out.write(etree.tostring(element, encoding="utf-8", pretty_print=True))
    out.write(b"</collection>\n")
