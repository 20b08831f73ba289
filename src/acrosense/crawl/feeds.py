"""The articles that an RSS feed, an Atom feed or a sitemap lists."""

import re
from contextlib import suppress
from datetime import date
from urllib.parse import urljoin

from lxml import etree

from acrosense.crawl.dates import day_in
from acrosense.crawl.links import Link, Listing, article_address
from acrosense.crawl.portals import Portal

_ROOTS = ("rss", "RDF", "feed", "urlset", "sitemapindex")


def read_feed(data: bytes, url: str, portal: Portal) -> Listing | None:
    """None if `data` is no feed or sitemap."""
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(recover=True, resolve_entities=False))
    except etree.XMLSyntaxError:
        return None
    if root is None or root.tag.rpartition("}")[2] not in _ROOTS:
        return None
    articles, sitemaps = [], []
    for entry in root.iter("{*}item", "{*}entry", "{*}url", "{*}sitemap"):
        address, changed = _address(entry, url, portal), _day(entry, "lastmod", "updated")
        if not address:
            continue
        if entry.tag.endswith("sitemap"):
            sitemaps.append(Link(address, changed=changed))
        elif re.search(portal.articles or "", address):
            day = _day(entry, "pubDate", "published", "publication_date", "date")
            articles.append(Link(article_address(address), day, changed))
    return Listing(tuple(articles), tuple(sitemaps))


def _address(entry: etree._Element, base: str, portal: Portal) -> str | None:
    """Feeds often send the link through another firm's counter, and keep the true address as the id."""
    links, ids = [], []
    for child in entry.iterchildren("{*}loc", "{*}link", "{*}origLink", "{*}guid"):
        text = (child.get("href") or child.text or "").strip()
        if not text or child.get("rel", "alternate") != "alternate":
            continue
        with suppress(ValueError):
            if not child.tag.endswith("guid"):
                links.append(urljoin(base, text))
            elif portal.owns(text):
                ids.append(text)
    return next(filter(portal.owns, [*links, *ids]), links[0] if links else None)


def _day(entry: etree._Element, *names: str) -> date | None:
    elements = entry.iter(*("{*}" + name for name in names))
    return next(filter(None, (day_in(element.text or "") for element in elements)), None)
