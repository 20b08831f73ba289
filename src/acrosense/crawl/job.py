"""What a crawl is asked to do, and what it tells of its work."""

from datetime import date, timedelta

import msgspec

from acrosense.crawl.portals import Portal
from acrosense.records import Record

ZONES = timedelta(days=1)  # By this much two time zones may differ on an article's date.


class Job(msgspec.Struct, frozen=True):
    portal: Portal
    first: date
    last: date
    out: str
    delay: float
    timeout: float
    agent: str


class Failure(Record, frozen=True):
    url: str
    cause: str


class Report(msgspec.Struct, tag=True):
    """Articles `saved` by this run, `known` from earlier ones, and met but dated `outside` the range."""

    saved: int = 0
    known: int = 0
    outside: int = 0
    failures: list[Failure] = []


class Advance(msgspec.Struct, frozen=True, tag=True):
    stage: str
    done: int
    total: int | None


class Halt(msgspec.Struct, frozen=True, tag=True):
    """Why the crawl could not go on."""

    message: str


Message = Advance | Report | Halt
