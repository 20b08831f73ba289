"""PubMed XML: journal and book articles, and the deletions of the daily update files."""

from collections.abc import Iterator
from typing import cast

from acrosense.readers.columns import join_texts, year_of
from acrosense.readers.source import Source
from acrosense.readers.xml_stream import Element, elements, text_of
from acrosense.records import Document, Revision
from acrosense.wrapping import one_line

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", *_DELETIONS)


def documents(source: Source) -> Iterator[Document]:
    for record in elements(source, _RECORDS):
        if record.tag in _DELETIONS:
            for deleted in record.iterchildren("PMID"):
                yield Document("", text_of(deleted), revision=_revision(deleted, deleted=True))
        elif len(record) and (pmid := _child(record[0], "PMID")) is not None:
            yield _document(record[0], pmid)
        else:
            source.reject(source.error("this record has no PMID", cast(int, record.sourceline)))


def _document(citation: Element, pmid: Element) -> Document:
    """A book's fields stand in the citation itself, and a journal article's in its <Article>."""
    article = _child(citation, "Article")
    if article is None:
        article = citation
    title = (
        _text(_child(article, "ArticleTitle"))
        or _text(_child(article, "VernacularTitle"))
        or _text(next(article.iter("BookTitle"), None))
    )
    abstract = _child(article, "Abstract")
    if abstract is None:
        abstract = _child(citation, "OtherAbstract")
    sections = [] if abstract is None else [_section(part) for part in abstract.iterchildren("AbstractText")]
    published = next(article.iter("PubDate"), None)
    revised = _child(citation, "DateRevised")
    return Document(
        join_texts([title, " ".join(filter(None, sections))]),
        text_of(pmid).strip(),
        year_of(published[0].text or "") if published is not None and len(published) else None,
        revision=_revision(
            pmid, "" if revised is None else "".join([text_of(part).zfill(2) for part in revised])
        ),
    )


def _section(part: Element) -> str:
    label, text = part.get("Label"), _text(part)
    return f"{label}: {text}" if label and text and label != "UNLABELLED" else text


def _text(element: Element | None) -> str:
    text = text_of(element)
    return one_line(text) if "\n" in text or "  " in text else text.strip()


def _child(parent: Element, tag: str) -> Element | None:
    return next(parent.iterchildren(tag), None)


def _revision(pmid: Element, date: str = "", deleted: bool = False) -> Revision:
    version = pmid.get("Version", "")[:6]
    return Revision(text_of(pmid).strip(), int(version) if version.isdecimal() else 1, date, deleted)
