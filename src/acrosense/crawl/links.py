"""Which links of a page lead to articles, and which to the page that follows it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit

import msgspec
from scrapy.http import TextResponse

from acrosense.crawl.portals import Portal

_PARTS = tomllib.loads(Path(__file__).with_name("addresses.toml").read_text(encoding="utf-8"))
_ANY = {name: f"(?:{'|'.join(patterns)})" for name, patterns in _PARTS.items()}

_TRACKING = re.compile(f"{_ANY['tracking']}=", re.IGNORECASE)
_PAGE_PARAMETER = re.compile(rf"{_ANY['page_parameters']}=(\d+|all)$", re.IGNORECASE)
_PAGE_JOINTS = ("/", *(f"/{folder}/" for folder in _PARTS["page_folders"]))
_REL_NEXT = "a[rel~=next], link[rel~=next]"

# The general rule: a headline of four words or more, or a long number, outside the usual listing sections.
_HEADLINE_OR_NUMBER = re.compile(r"[^\W_]+(?:[-.][^\W_]+){3}|\d{5}")
_NO_ARTICLE = re.compile(rf"/{_ANY['sections']}(/|$)|\.{_ANY['files']}$", re.IGNORECASE)
_LONGEST_ADDRESS = 2000


class Link(msgspec.Struct, frozen=True):
    """An address, with the days of publication and of the last change where a feed gives them."""

    url: str
    day: date | None = None
    changed: date | None = None


class Listing(msgspec.Struct, frozen=True):
    """What an index page, feed or sitemap leads to: articles, further sitemaps, or its next page."""

    articles: tuple[Link, ...] = ()
    sitemaps: tuple[Link, ...] = ()
    next_page: str | None = None


def read_index(page: TextResponse, portal: Portal) -> Listing:
    following = next(_addresses(page, _REL_NEXT), None)
    urls = dict.fromkeys(article_address(url) for url in _addresses(page, "a") if portal.owns(url))
    urls.pop(article_address(page.url), None)
    return Listing(tuple(Link(url) for url in urls if _is_article(url, portal)), next_page=following)


def next_page(page: TextResponse, first: str, number: int, portal: Portal) -> str | None:
    """The address of page `number` of the article that starts at `first`, if `page` links to it.

    rel="next" alone does not do, since many sites point it at the next article.
    """
    if portal.next_page:
        return next(_addresses(page, portal.next_page), None)
    start = urlsplit(article_address(first))
    stem = _stem(start.path)
    marked = set(_addresses(page, _REL_NEXT))
    for url in _addresses(page, "a, link"):
        link, bare = urlsplit(url), urlsplit(article_address(url))
        if (bare.netloc, bare.query) != (start.netloc, start.query):
            continue
        paging = (_PAGE_PARAMETER.match(parameter) for parameter in link.query.split("&"))
        if _stem(link.path) == stem and any(match and match[1] == str(number) for match in paging):
            return url
        joints = (*_PAGE_JOINTS, *(("-", "_") if url in marked else ()))
        if any(_stem(link.path) == f"{stem}{joint}{number}" for joint in joints):
            return url
    return None


def article_address(url: str) -> str:
    """`url` without what leaves the article the same: a fragment, tracking and a page number."""
    parts = urlsplit(url)
    kept = (p for p in parts.query.split("&") if not (_TRACKING.match(p) or _PAGE_PARAMETER.match(p)))
    return urlunsplit(parts._replace(query="&".join(kept), fragment=""))


def _is_article(url: str, portal: Portal) -> bool:
    if portal.articles:
        return bool(re.search(portal.articles, url))
    path = urlsplit(url).path
    return bool(_HEADLINE_OR_NUMBER.search(path)) and not _NO_ARTICLE.search(path)


def _addresses(page: TextResponse, selector: str) -> Iterator[str]:
    for href in page.css(selector).xpath("@href").getall():
        if len(href) <= _LONGEST_ADDRESS:
            with suppress(ValueError):  # Pages hold such things as "http://[your site]".
                yield page.urljoin(href.strip()).partition("#")[0]


def _stem(path: str) -> str:
    return re.sub(r"(\.html?|/)$", "", path)
