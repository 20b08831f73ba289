"""Collecting a news portal's articles into a folder that `mine` reads."""

import logging
import os
import subprocess
import sys
from collections.abc import Sequence
from datetime import date

import msgspec

from acrosense.crawl.job import ZONES, Advance, Failure, Halt, Job, Message, Report
from acrosense.crawl.portals import Portal, load_portal, portal_names
from acrosense.errors import AcrosenseError, require_extra
from acrosense.files import PathLike
from acrosense.records import Progress

__all__ = ["Failure", "Portal", "Report", "crawl", "load_portal", "portal_names"]

log = logging.getLogger(__name__)

_LONGEST = 3600


def crawl(
    portal: PathLike,
    first: date,
    last: date,
    out: PathLike,
    *,
    articles: str | None = None,
    hosts: Sequence[str] = (),
    delay: float = 1.0,
    timeout: float = 30.0,
    contact: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Add to the folder `out` the articles that `portal` published from `first` to `last`, both included.

    `portal` is a known name, a portal file, or the address of a feed, a sitemap or an index page.
    `delay` is the seconds between requests to a host. `contact` tells the portal whom to write to.
    Pages that failed are in the report; a crawl that finds no article at all raises AcrosenseError.
    """
    from importlib.metadata import version

    require_extra("crawl", "scrapy")
    first, last = (date(day.year, day.month, day.day) for day in (first, last))  # A datetime is a date too.
    if first > last:
        raise AcrosenseError(f"the first day, {first}, is after the last, {last}")
    latest = date.today() + ZONES
    if first > latest:
        raise AcrosenseError(f"the first day, {first}, is in the future")
    last = min(last, latest)  # Or a dated index would be asked for every day to come.
    if not (0 <= delay <= _LONGEST and 0 < timeout <= _LONGEST):
        raise AcrosenseError(f"the delay and the timeout must be between 0 and {_LONGEST} seconds")
    if contact and not (contact.isascii() and contact.isprintable()):
        raise AcrosenseError("the contact must be one line of ASCII, such as an e-mail address")
    agent = f"acrosense/{version('acrosense')} (abbreviation research{'; ' + contact if contact else ''})"
    job = Job(load_portal(portal, articles, hosts), first, last, os.fspath(out), delay, timeout, agent)
    report = _run(job, progress)
    log.info(
        "%s: %d articles saved, %d there already, %d of other days left out, %d failed",
        *(job.out, report.saved, report.known, report.outside, len(report.failures)),
    )
    return report


def _run(job: Job, progress: Progress | None) -> Report:
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        try:
            child.stdin.write(msgspec.json.encode(job) + b"\n")
            child.stdin.flush()
            for line in child.stdout:
                match msgspec.json.decode(line, type=Message):
                    case Advance(stage, done, total) if progress:
                        progress(stage, done, total)
                    case Report() as report:
                        return report
                    case Halt(message):
                        raise AcrosenseError(message)
        finally:
            child.terminate()
    raise AcrosenseError("the crawl ended unexpectedly; run the same command to resume it")
