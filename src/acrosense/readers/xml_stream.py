"""The records of a large XML file, one at a time, with no external entity, DTD or network access."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from lxml import etree

from acrosense.readers.source import Source

Element = etree._Element

# Leave collect_ids alone: turning it off makes libxml2 try to load the DTD.
SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def elements(source: Source, tags: Sequence[str]) -> Iterator[Element]:
    """Each element with one of `tags`, once it is complete. It is emptied when the next is asked for."""
    parser = etree.XMLPullParser(tag=tags, encoding="utf-8", **SAFE)
    held = 0
    try:
        for chunk in utf8_chunks(source):
            held += len(chunk)
            source.check_size(held, "a record")
            parser.feed(chunk)
            for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                yield element
                held = 0
                element.clear()
                while (parent := element.getparent()) is not None and element.getprevious() is not None:
                    del parent[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error(xml_fault(error), error.lineno, "download or export it again") from error


def utf8_chunks(source: Source) -> Iterator[bytes]:
    """The content as UTF-8, with its declaration blanked out.

    An editor that saves XML in another encoding leaves that as it was, and servers put blank lines above it.
    """
    for number, text in enumerate(source.decoded_chunks()):
        if number == 0 and (declaration := re.match(r"\s*<\?xml\s[^<>]*>", text)):
            text = re.sub(r"\S", " ", declaration[0]) + text[declaration.end() :]
        yield text.encode()


def text_of(element: Element | None) -> str:
    """An element's text without its inline markup."""
    if element is None:
        return ""
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


def xml_fault(error: etree.XMLSyntaxError) -> str:
    """libxml2's message, without its advice to programmers."""
    cause = re.split(r",? (?:use|try|see) [xX][mM][lL]|, line \d+, column", error.msg or "no content")[0]
    return f"broken XML ({cause.strip()})"
