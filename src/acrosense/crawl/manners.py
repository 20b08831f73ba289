"""How the crawler behaves towards a portal: Scrapy's settings, and middlewares where those fall short."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.httpobj import urlparse_cached

from acrosense.crawl.job import Job
from acrosense.errors import AcrosenseError
from acrosense.wrapping import one_line

MEGABYTE = 1024 * 1024
PAGE_LIMIT = 10 * MEGABYTE
LISTING_LIMIT = 50 * MEGABYTE  # The sitemap protocol's own limit.
LONGEST_WAIT = 600

_ROBOT = "acrosense"
_BUSY = (429, 503)


def settings(job: Job) -> dict[str, Any]:
    return {
        "JOB": job,
        "USER_AGENT": job.agent,
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8"},
        "DOWNLOAD_MAXSIZE": PAGE_LIMIT,
        "DOWNLOAD_TIMEOUT": job.timeout,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "REDIRECT_MAX_TIMES": 5,
        "RETRY_TIMES": 2,
        "COOKIES_ENABLED": False,
        # A news page that refreshes to its front page after a minute is still the article.
        "METAREFRESH_MAXDELAY": 3,
        # Among the default extensions are a telnet console and a remote control, which open ports.
        "EXTENSIONS_BASE": {},
        "LOG_ENABLED": False,
        "DOWNLOADER_MIDDLEWARES": {OwnHosts: 40, Robots: 100, Pace: 950},
    }


class RobotsUnreadableError(IgnoreRequest):
    pass


class _Middleware:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.job: Job = crawler.settings["JOB"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class OwnHosts(_Middleware):
    """Sees every hop of a redirect. Scrapy's offsite filter would let other ports and schemes through."""

    def process_request(self, request: Request) -> None:
        if not self.job.portal.owns(request.url):
            way = f"redirects to {request.url}, which is " if request.meta.get("redirect_times") else ""
            raise IgnoreRequest(f"{way}outside the portal's hosts (--host adds one)")


class Robots(_Middleware):
    """RFC 9309. Scrapy's own takes a robots.txt that it cannot get as leave to fetch everything."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._rules: dict[str, asyncio.Task[Protego | str]] = {}

    async def process_request(self, request: Request) -> None:
        if request.meta.get("is_robots"):
            return
        parts = urlparse_cached(request)
        url = f"{parts.scheme}://{parts.netloc}/robots.txt"
        if url not in self._rules:
            self._rules[url] = asyncio.create_task(self._fetch(url))
        rules = await self._rules[url]
        if isinstance(rules, str):
            raise RobotsUnreadableError(f"cannot get {url} ({rules}), so nothing there may be fetched")
        if not rules.can_fetch(request.url, _ROBOT):
            raise IgnoreRequest("forbidden by robots.txt")
        request.meta["crawl_delay"] = rules.crawl_delay(_ROBOT) or 0

    async def _fetch(self, url: str) -> Protego | str:
        """The rules, or why there are none to be had."""
        request = Request(url, callback=NO_CALLBACK, meta={"is_robots": True})
        try:
            response = await self.crawler.engine.download_async(request)
        except AcrosenseError:
            raise
        except Exception as error:
            return describe(error, request, self.job)
        if response.status == 429 or response.status >= 500:
            return f"HTTP {response.status}"
        return Protego.parse(response.body.decode("utf-8-sig", "replace") if response.status < 300 else "")


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: float = float("-inf")
    pause: float = 0


class Pace(_Middleware):
    """One request at a time to a host, with a pause after each reply.

    Scrapy's own delay knows neither Retry-After nor Crawl-delay, and it retries without waiting.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)

    async def process_request(self, request: Request) -> None:
        name = urlparse_cached(request).netloc
        host = self._hosts[name]
        await host.turn.acquire()
        request.meta["turn"] = host
        pause = max(host.pause, request.meta.get("crawl_delay", 0))
        if pause > LONGEST_WAIT:
            raise AcrosenseError(
                f"{name} asks for a pause of {pause:.0f} seconds; run the same command after that to resume"
            )
        await asyncio.sleep(host.answered + max(pause, self.job.delay) - time.monotonic())

    def process_response(self, request: Request, response: Response) -> Response:
        pause = _retry_after(response) if response.status >= 300 else 0
        if not pause and (response.status in _BUSY or response.status >= 500):
            least = 1 if response.status in _BUSY else 0
            pause = min(60, max(self.job.delay, least) * 2 ** (request.meta.get("retry_times", 0) + 1))
        self._end_turn(request, pause)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._end_turn(request, None if isinstance(exception, AcrosenseError) else 0)

    def _end_turn(self, request: Request, pause: float | None) -> None:
        if host := request.meta.pop("turn", None):
            if pause is not None:
                host.answered, host.pause = time.monotonic(), pause
            host.turn.release()


def _retry_after(response: Response) -> float:
    """The header is a number of seconds or a date."""
    value = (response.headers.get("Retry-After") or b"").decode("ascii", "ignore").strip()
    if value.isdigit():
        return float(value)
    when = parsedate_tz(value)
    return max(0, mktime_tz(when) - time.time()) if when and when[0] <= 9999 else 0


def is_too_large(error: Exception) -> bool:
    """Scrapy cancels a download that passes the limit, and ignores a reply that inflates past it."""
    return isinstance(error, DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error)


def describe(error: Exception, request: Request, job: Job) -> str:
    """Why a download failed, in a user's words."""
    text = one_line(str(error))
    if is_too_large(error):
        return f"the reply is over {request.meta.get('download_maxsize', PAGE_LIMIT) // MEGABYTE} MB"
    if text == "max redirections reached":
        return "too many redirects"
    if "certificate verify failed" in text or "VerificationError" in text:
        return "the TLS certificate is not trusted"
    return {
        "DownloadTimeoutError": f"no whole reply within {job.timeout:g} seconds",
        "CannotResolveHostError": "unknown host",
        "DownloadConnectionRefusedError": "connection refused",
        "DownloadFailedError": "the connection failed",
        "ResponseDataLossError": "the reply was cut short",
    }.get(type(error).__name__, text or type(error).__name__)
