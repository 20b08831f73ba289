"""The process in which a crawl runs: a job comes in on standard input, and messages go out.

Scrapy needs a process to itself. Its reactor starts only once, and it takes over logging.
"""

import logging
import os
import sqlite3
import ssl
import sys
import threading

import certifi
import msgspec
from scrapy.crawler import AsyncCrawlerProcess
from twisted.logger import globalLogBeginner

from acrosense.crawl import manners
from acrosense.crawl.job import Halt, Job, Message, Report
from acrosense.crawl.spider import PortalSpider
from acrosense.errors import AcrosenseError


def _send(message: Message) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


def _end_with_caller() -> None:
    """Standard input closes when the caller is interrupted or killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _name_authorities() -> None:
    """Twisted's own OpenSSL finds certificate authorities only on Linux, so it is told of Python's."""
    paths = ssl.get_default_verify_paths()
    os.environ.setdefault("SSL_CERT_FILE", paths.cafile or certifi.where())
    if paths.capath:
        os.environ.setdefault("SSL_CERT_DIR", paths.capath)


def main() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    threading.Thread(target=_end_with_caller, daemon=True).start()
    _name_authorities()
    logging.disable()
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)
    process = AsyncCrawlerProcess(manners.settings(job))
    crawler = process.create_crawler(PortalSpider)
    crawling = process.crawl(crawler, job, _send)
    process.start(install_signal_handlers=False)
    crawling.result()
    assert isinstance(crawler.spider, PortalSpider)
    match crawler.spider.outcome:
        case Report() as report:
            _send(report)
        case AcrosenseError() as error:
            _send(Halt(str(error)))
        case OSError() as error:
            _send(Halt(f"{error.filename or job.out}: {error.strerror}"))
        case sqlite3.Error() as error:
            _send(Halt(f"{job.out}: cannot keep the crawl's notes ({error})"))
        case Exception() as error:
            raise error


if __name__ == "__main__":
    main()
