"""The walk: each day's index, page by page, and the articles that it lists."""

import asyncio
from collections.abc import AsyncIterator, Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from scrapy import Spider

from acrosense.crawl.dates import day_in_address, stated_day
from acrosense.crawl.folder import Article, Folder
from acrosense.crawl.job import ZONES, Advance, Failure, Job, Report
from acrosense.crawl.links import Link, Listing
from acrosense.crawl.manners import RobotsUnreadableError
from acrosense.crawl.pages import FetchError, Pages
from acrosense.crawl.portals import is_daily, is_dated, is_paged
from acrosense.errors import AcrosenseError

INDEX_PAGES = 10_000

_AT_ONCE = 8


class PortalSpider(Spider):
    name = "portal"

    def __init__(self, job: Job, progress: Callable[[Advance], None]) -> None:
        super().__init__()
        self.outcome: Report | Exception | None = None
        self._job, self._progress = job, progress

    async def start(self) -> AsyncIterator[Any]:
        try:
            self.outcome = await Walk(self._job, Pages(self.crawler.engine, self._job), self._progress).run()
        except Exception as error:  # Scrapy would log it and finish as if all were well.
            self.outcome = error
        return
        yield


class Walk:
    def __init__(self, job: Job, pages: Pages, progress: Callable[[Advance], None]) -> None:
        self._job, self._pages, self._progress = job, pages, progress
        self._folder = Folder(Path(job.out), job.portal.name)
        self._report = Report()
        self._met: dict[str, date | None] = {}
        self._sitemaps: set[str] = set()

    async def run(self) -> Report:
        job, report = self._job, self._report
        days = [job.first + timedelta(n) for n in range((job.last - job.first).days + 1)]
        # The last day of each address: a month's index is complete only when the month is.
        indexes = {
            (pattern, job.portal.address(pattern, day, 1)): day
            for pattern in job.portal.index
            for day in (days if is_dated(pattern) else [job.last])
        }
        empty: dict[str, Failure] = {}
        fruitful = set()
        for done, ((pattern, url), day) in enumerate(indexes.items()):
            self._progress(Advance("indexes", done, len(indexes)))
            before = len(report.failures)
            if await self._walk_index(pattern, day):
                fruitful.add(pattern)
                continue
            if len(report.failures) == before:
                rule = f"the rule {job.portal.articles}" if job.portal.articles else "the general rule"
                report.failures.append(Failure(url, f"no link fits {rule} for articles (--articles)"))
            empty.setdefault(pattern, report.failures[before])
        for pattern, failure in empty.items():
            if pattern not in fruitful:
                raise AcrosenseError(
                    f"{failure.url}: {failure.cause}; the index yields no article, "
                    f"so check the pattern {pattern}"
                )
        if not report.saved + report.known:
            raise AcrosenseError(self._why_nothing())
        return report

    def _why_nothing(self) -> str:
        job, failures = self._job, self._report.failures
        reasons = [f"{self._report.outside} are of other days"] if self._report.outside else []
        if failures:
            reasons.append(f"{len(failures)} failed, first {failures[0].url}: {failures[0].cause}")
        return (
            f"{' '.join(job.portal.index)}: the index yields no article from {job.first} to {job.last} "
            f"({'; '.join(reasons)}); check the dates and the pattern"
        )

    async def _walk_index(self, pattern: str, day: date) -> bool:
        """Collect what one index lists, on all its pages. Return whether it lists anything."""
        portal, listed = self._job.portal, set[str]()
        index_day = day if is_daily(pattern) else None
        settled = index_day is not None and index_day + ZONES < date.today()
        url = portal.address(pattern, day, 1)
        for page in range(1, INDEX_PAGES + 1):
            listing = await self._listing(url, settled, first=page == 1)
            if listing.sitemaps:
                return await self._walk_sitemaps(listing)
            fresh = [link for link in listing.articles if link.url not in listed]
            listed.update(link.url for link in fresh)
            days = await self._collect_all(fresh, index_day)
            following = portal.address(pattern, day, page + 1) if is_paged(pattern) else listing.next_page
            # Past its end an index is empty, repeats itself, or has only side links to other days.
            if index_day:
                ended = all(found and abs(found - index_day) > ZONES for found in days)
            else:
                ended = all(found and found < self._job.first for found in days) and not (
                    days and is_dated(pattern)
                )
            if ended or following is None:
                return bool(listed)
            url = following
        self._report.failures.append(Failure(url, f"only the first {INDEX_PAGES} index pages are read"))
        return True

    async def _walk_sitemaps(self, index: Listing) -> bool:
        waiting, listed = list(index.sitemaps), False
        while waiting and len(self._sitemaps) < INDEX_PAGES:
            sitemap = waiting.pop()
            if sitemap.url in self._sitemaps:
                continue
            self._sitemaps.add(sitemap.url)
            if sitemap.changed and self._job.first - sitemap.changed > ZONES:
                continue
            listing = await self._listing(sitemap.url, settled=False, first=True)
            waiting += listing.sitemaps
            listed |= bool(await self._collect_all(list(listing.articles), None))
        if waiting:
            self._report.failures.append(Failure(waiting[-1].url, f"only {INDEX_PAGES} sitemaps are read"))
        return listed

    async def _listing(self, url: str, settled: bool, first: bool) -> Listing:
        """A `settled` listing is of a day that is over, so it is fetched once only."""
        portal = self._job.portal
        key = f"listing {url} {portal.articles} {portal.hosts}"
        if settled and (noted := self._folder.recall(key, Listing)) is not None:
            return noted
        try:
            listing = await self._pages.listing(url)
        except FetchError as error:
            if isinstance(error.__cause__, RobotsUnreadableError) and not self._met:
                raise AcrosenseError(error.failure.cause) from error
            listing = Listing()
            if first or not error.gone:
                self._report.failures.append(error.failure)
                return listing
        if settled and (listing.articles or not first):
            self._folder.note(key, listing)
        return listing

    async def _collect_all(self, articles: list[Link], index_day: date | None) -> list[date | None]:
        """Collect the articles, a few at a time, and return their days as far as known."""
        waiting = iter(articles)

        async def work() -> None:
            for link in waiting:
                if link.url not in self._met:
                    self._met[link.url] = None
                    self._met[link.url] = await self._collect(link, index_day)
                    self._progress(Advance("articles", self._report.saved + self._report.known, None))

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        return [self._met[link.url] for link in articles]

    async def _collect(self, link: Link, index_day: date | None) -> date | None:
        folder, report = self._folder, self._report
        for url in (link.url, folder.recall(f"alias {link.url}", str)):
            if url in folder.days:
                return self._count_known(folder.days[url])
        if failure := folder.recall(f"failure {link.url}", Failure):
            report.failures.append(failure)
            return None
        day = link.day or folder.recall(f"day {link.url}", date)
        if outside := self._surely_outside(link, day):
            report.outside += 1
            return outside
        try:
            return await self._fetch_article(link, index_day)
        except FetchError as error:
            report.failures.append(error.failure)
            if error.lasting:
                folder.note(f"failure {link.url}", error.failure)
            return None

    async def _fetch_article(self, link: Link, index_day: date | None) -> date | None:
        page = await self._pages.first_page(link.url)
        day = link.day or stated_day(page, index_day) or index_day or link.changed
        if not self._wanted(day):
            self._folder.note(f"day {link.url}", day)
            self._report.outside += 1
            return day
        text, failure = await self._pages.text(page)
        if failure:
            self._report.failures.append(failure)
        if page.url in self._folder.days:
            self._folder.note(f"alias {link.url}", page.url)
            return self._count_known(self._folder.days[page.url])
        self._folder.add(Article(link.url, page.url, day, day.year if day else None, text))
        self._met.setdefault(page.url, day)
        self._report.saved += 1
        return day

    def _surely_outside(self, link: Link, day: date | None) -> date | None:
        """A date that puts an article outside the range without a request for it."""
        first, last = self._job.first, self._job.last
        if day:
            return None if self._wanted(day) else day
        if link.changed and first - link.changed > ZONES:
            return link.changed
        hinted = day_in_address(link.url)
        return hinted if hinted and max(first - hinted, hinted - last) > ZONES else None

    def _count_known(self, day: date | None) -> date | None:
        if self._wanted(day):
            self._report.known += 1
        else:
            self._report.outside += 1
        return day

    def _wanted(self, day: date | None) -> bool:
        return day is None or self._job.first <= day <= self._job.last
