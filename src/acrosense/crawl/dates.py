"""The day on which an article was published.

A wrong day would drop the article from the crawl, so dates in running text and side links never count.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime

from scrapy.http import TextResponse

from acrosense.readers.columns import matching
from acrosense.readers.word_lists import word_lists

_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/](\d\d)[-/](\d\d)(?!\d)")
_IN_UTC = re.compile(r"\d(Z|\+00:?00| GMT| UTC)$")


def day_in(text: str) -> date | None:
    """The day in an ISO 8601 or RFC 822 time, as written: in the writer's time zone."""
    with suppress(ValueError, OverflowError):
        match = _YEAR_FIRST.search(text)
        return date(*map(int, match.groups())) if match else parsedate_to_datetime(text).date()
    return None


def day_in_address(url: str) -> date | None:
    """Only folders count, since a headline may name another day."""
    return day_in(_date_folders(url))


def stated_day(page: TextResponse, listed: date | None = None) -> date | None:
    """A time in UTC may fall a day off the portal's own, under which the page was `listed`."""
    for statement in _statements(page):
        if day := day_in(statement):
            shifted = listed and _IN_UTC.search(statement.strip()) and abs(day - listed).days <= 1
            return listed if shifted else day
    return None


def _date_folders(url: str) -> str:
    match = re.search(r"/\d{4}/\d\d/\d\d/", url)
    return match[0] if match else ""


def _statements(page: TextResponse) -> Iterator[str]:
    labels = {
        meta.xpath("@property | @name | @itemprop").get(""): meta.attrib["content"]
        for meta in page.css("meta[content]")
    }
    yield from (labels[name] for name in matching(list(labels), word_lists("page_parts")["date labels"]))
    yield from page.css("script[type='application/ld+json']::text").re(r'"datePublished"\s*:\s*"([^"]*)')
    for url in (page.url, page.css("link[rel=canonical]::attr(href)").get(""), labels.get("og:url", "")):
        yield _date_folders(url)
    yield page.xpath("(//article)[.//h1]//time/@datetime | //*[@itemprop='datePublished']/@datetime").get("")
