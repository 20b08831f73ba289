"""RSS and Atom feeds: a document an item."""

import re
from collections.abc import Iterator
from html import unescape

from acrosense.readers.columns import join_texts, year_of
from acrosense.readers.source import Source
from acrosense.readers.xml_stream import Element, elements, text_of
from acrosense.records import Document
from acrosense.wrapping import one_line


def documents(source: Source) -> Iterator[Document]:
    for number, item in enumerate(elements(source, ["{*}item", "{*}entry"]), 1):
        link = item.find("{*}link")
        yield Document(
            join_texts([_field(item, "title"), _field(item, "encoded", "content", "description", "summary")]),
            _field(item, "guid", "id") or f"{source.name}:{number}",
            year_of(_field(item, "pubDate", "published", "date", "updated")),
            None if link is None else link.get("href") or text_of(link).strip(),
        )


def _field(item: Element, *tags: str) -> str:
    """The first of the fields that has text, without the HTML that feeds hold in escaped form."""
    for tag in tags:
        markup = text_of(item.find("{*}" + tag))
        markup = re.sub(r"(?i)</?(?:br|p|div|li|h\d|td)\b[^<>]*>", " ", markup)
        if text := one_line(unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", markup))):
            return text
    return ""
