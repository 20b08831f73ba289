"""Fetching one thing from a portal: a listing, or an article with all its pages."""

import gzip
import io
import zlib
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.http import HtmlResponse, Response, TextResponse
from scrapy.http.request import NO_CALLBACK

from acrosense.crawl import links, manners
from acrosense.crawl.feeds import read_feed
from acrosense.crawl.job import Failure, Job
from acrosense.errors import AcrosenseError, InputError
from acrosense.readers.html import read_page

ARTICLE_PAGES = 50

_GONE = (404, 410)


class FetchError(Exception):
    """`gone` says that the page is not there, `lasting` that asking again would not help."""

    def __init__(self, url: str, cause: str, gone: bool = False, lasting: bool = False) -> None:
        super().__init__(url, cause)
        self.failure, self.gone, self.lasting = Failure(url, cause), gone, gone or lasting


class Pages:
    def __init__(self, engine: ExecutionEngine, job: Job) -> None:
        self._engine, self._job = engine, job

    async def listing(self, url: str) -> links.Listing:
        response = await self._fetch(url, manners.LISTING_LIMIT)
        data = _inflate(response) if response.body.startswith(b"\x1f\x8b") else response.body
        feed = read_feed(data, response.url, self._job.portal)
        if feed is not None:
            return feed
        return links.read_index(_html(response), self._job.portal)

    async def first_page(self, url: str) -> TextResponse:
        page = _html(await self._fetch(url))
        if page.url != url and urlsplit(page.url)[2:4] in (("", ""), ("/", "")):
            raise FetchError(url, "redirects to the front page")
        return page

    async def text(self, first: TextResponse) -> tuple[str, Failure | None]:
        """The text of the article that starts at `first`, and the failure that cut it short, if any."""
        page = first
        lines, visited, failure = _lines(page), {page.url}, None
        for number in range(2, ARTICLE_PAGES + 2):
            url = links.next_page(page, first.url, number, self._job.portal)
            if url is None or url in visited:
                break
            if number > ARTICLE_PAGES:
                failure = Failure(url, f"only the first {ARTICLE_PAGES} pages of an article are kept")
                break
            visited.add(url)
            try:
                page = _html(await self._fetch(url))
            except FetchError as error:
                if not error.lasting:
                    raise
                failure = Failure(url, f"{error.failure.cause}; the pages before it are kept")
                break
            seen = set(lines)  # Each page repeats the headline and the byline.
            lines += [line for line in _lines(page) if line not in seen]
        if not lines:
            raise FetchError(first.url, "the page holds no article text")
        return "\n\n".join(lines), failure

    async def _fetch(self, url: str, limit: int = manners.PAGE_LIMIT) -> Response:
        try:
            request = Request(url, callback=NO_CALLBACK, meta={"download_maxsize": limit})
        except ValueError as error:
            raise FetchError(url, "not a valid address", lasting=True) from error
        try:
            response = await self._engine.download_async(request)
        except AcrosenseError:
            raise
        except Exception as error:
            cause = manners.describe(error, request, self._job)
            raise FetchError(url, cause, lasting=manners.is_too_large(error)) from error
        if response.status != 200:
            raise FetchError(url, f"HTTP {response.status}", gone=response.status in _GONE)
        return response


def _html(response: Response) -> TextResponse:
    # Scrapy takes a reply for text whenever its first bytes look like text, whatever its declared type.
    kind = (response.headers.get("Content-Type") or b"html").lower()
    if not isinstance(response, TextResponse) or not any(word in kind for word in (b"html", b"text/")):
        raise FetchError(response.url, "not a web page", lasting=True)
    return response if isinstance(response, HtmlResponse) else response.replace(cls=HtmlResponse)


def _lines(page: TextResponse) -> list[str]:
    try:
        text = read_page(page.body, page.url, page.encoding).text
    except InputError as error:
        raise FetchError(page.url, error.cause) from error
    return [line for line in text.splitlines() if line.strip()]


def _inflate(response: Response) -> bytes:
    """A sitemap.xml.gz is compressed as a file, which HTTP leaves alone."""
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(response.body)).read(manners.LISTING_LIMIT + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FetchError(response.url, f"damaged gzip data ({error})") from error
    if len(data) > manners.LISTING_LIMIT:
        raise FetchError(response.url, f"inflates to over {manners.LISTING_LIMIT // manners.MEGABYTE} MB")
    return data
