"""A web page's title and article, without menus, scripts and advertisements."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from acrosense.readers.article import HEADINGS, INLINE, PARTS, find_article
from acrosense.readers.builder import LINE, PARAGRAPH, SourceBuilder
from acrosense.readers.columns import matching, year_of
from acrosense.readers.source import Source
from acrosense.readers.word_lists import word_lists
from acrosense.records import Document

_NON_PROSE = ("pre", "code", "kbd", "samp", "tt", "math", "address")
_LINES = ("br", "li", "dt")
# Runs that the source spells as they read, and single characters that it may spell as entities.
_PIECE = re.compile(r"([ !#-%(-;=?-~]+)|(?s:.)")
_DECLARED_ENCODING = re.compile(rb"(?i)<meta[^<>]{0,200}charset=[\"']?([\w-]+)")


def documents(source: Source) -> Iterator[Document]:
    yield _read(source, None, None)


def read_page(data: bytes, url: str | None = None, encoding: str | None = None) -> Document:
    """The title and article text of a page, with its year. `encoding` is the one that the server named."""
    return _read(Source(io.BytesIO(data), url or "page"), url, encoding)


def _read(source: Source, url: str | None, encoding: str | None) -> Document:
    text = SourceBuilder(_decoded(source, encoding))
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers read on after a stray </body> or </html>, and libxml2 does not.
    page = etree.fromstring(re.sub(r"(?i)</(?:body|html) *>", "", text.source).encode() or b" ", parser)
    if page is None:
        return Document("", source.name, url=url)
    if fatal := parser.error_log.filter_from_fatals():
        raise source.error("the HTML is nested too deeply", fatal[0].line)
    labels = {
        meta.get("property") or meta.get("name") or meta.get("itemprop") or "": meta.get("content", "")
        for meta in reversed(list(page.iter("meta")))
    }
    url = url or labels.get("og:url") or str(page.xpath("string(//link[@rel='canonical']/@href)")) or None
    year = _year(page, labels, url)
    headline = _headline(page, labels)
    if headline is not None:
        _write(text, headline)
        headline.clear(keep_tail=True)
    elif title := labels.get("og:title"):
        text.put(title, 0)
    body = page.find("body")
    if body is not None:
        text.cursor = 0
        article = find_article(body)
        _write(text, article)
        _list_abbreviations(text, article)
    return text.document(source.name, year, url)


def _decoded(source: Source, encoding: str | None) -> str:
    """A page in an encoding that people do not save in is taken at its word, unless it is valid UTF-8."""
    declared = _DECLARED_ENCODING.search(source.head, 0, 4096)
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(encoding or (declared[1].decode() if declared else "utf-8")).name
        if not re.fullmatch("utf.*|ascii|iso8859-1|cp1252", name) and not source.wide_encoding():
            "".encode(name)  # Some codecs, such as zlib, are not text encodings.
            data = source.whole()
            with suppress(UnicodeError):
                return data.decode("utf-8-sig")
            return data.decode(name, "replace")
    return source.text()


def _headline(page: HtmlElement, labels: dict[str, str]) -> HtmlElement | None:
    """The heading that the page's title repeats. Portals also put their own name in an <h1>."""
    title = page.find("head/title")
    names = _letters(labels.get("og:title", "")), _letters("" if title is None else title.text or "")
    repeated = [
        heading
        for heading in page.iter(*HEADINGS[:2])
        if (words := _letters(heading.text_content()))
        and any(words in name and 3 * len(words) > len(name) for name in names)
    ]
    if repeated:
        return repeated[0]
    return None if labels.get("og:title") or title is None or not names[1] else title


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text[:500].lower()))


def _year(page: HtmlElement, labels: dict[str, str], url: str | None) -> int | None:
    dates = [labels[name] for name in matching(list(labels), word_lists("page_parts")["date labels"])]
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        dates += re.findall(r'"datePublished"\s*:\s*"([^"]*)', script)
    dates += re.findall(r"/((?:19|20)\d\d)(?:/\d\d/|[01]\d[0-3]\d\d{6}\D)", url or "")
    for element in page.xpath("(//*[@itemprop='datePublished'] | //time)[position() < 4]"):
        dates.append(element.get("datetime") or element.get("content") or element.text_content())
    return next(filter(None, map(year_of, dates)), None)


def _write(text: SourceBuilder, root: HtmlElement) -> None:
    preformatted, non_prose_classes = 0, PARTS["non-prose classes"]
    for event, element in etree.iterwalk(root, ("start", "end")):
        tag, starts = element.tag, event == "start"
        if tag in _NON_PROSE or not non_prose_classes.isdisjoint(element.get("class", "").lower().split()):
            (text.start_non_prose if starts else text.end_non_prose)()
        preformatted += (tag == "pre") * (1 if starts else -1)
        _part(text, element, starts)
        if starts:
            line = min(element.sourceline or 1, len(text.line_starts) - 1)
            text.cursor = max(text.cursor, text.line_starts[line - 1])
        if starts and tag == "sup":
            text.put("", text.find(element.text or ""))
            text.write_raised(element.text or "")
        elif starts or element is not root:
            for piece in _PIECE.finditer((element.text if starts else element.tail) or ""):
                text.put(piece[0], text.find(piece[0]) if piece[1] else text.cursor)
                if preformatted and piece[0] == "\n":
                    text.gap(LINE)


def _list_abbreviations(text: SourceBuilder, article: HtmlElement) -> None:
    """The titles of <abbr> elements, as rows of an abbreviation list. Blogs also keep dates in them."""
    marked = {(it.text_content(), it.get("title", "")): it for it in article.iter("abbr", "acronym")}
    for (short, long), element in marked.items():
        if long[:1].isalpha() and not year_of(long):
            offset = text.line_starts[min(element.sourceline or 1, len(text.line_starts) - 1) - 1]
            text.put_row((short, offset), (long, offset))


def _part(text: SourceBuilder, element: HtmlElement, starts: bool) -> None:
    """Start or end a block. A definition list reads as a table of two columns."""
    tag = element.tag
    if tag == "tr" and not _is_layout(element):
        (text.start_row if starts else text.end_row)()
    elif tag in ("td", "th") and starts:
        text.start_cell()
    elif tag == "dd":
        text.gap("\t" if starts else LINE)
    elif tag in _LINES:
        if starts or tag == "li":
            text.gap(LINE)
    elif tag not in INLINE:
        text.gap(PARAGRAPH)


def _is_layout(row: HtmlElement) -> bool:
    """Old pages lay themselves out with tables, whose cells hold headings and further tables."""
    return next(row.iterdescendants("table", *HEADINGS), None) is not None
