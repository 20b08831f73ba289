from datetime import datetime
from pathlib import Path
from typing import Any

import click

from acrosense.cli.output import emit, format_option
from acrosense.cli.progress import progress_bars

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


@click.command()
@click.argument("portal")
@click.option("--from", "first", type=_DAY, required=True, metavar="YYYY-MM-DD", help="The first day.")
@click.option("--to", "last", type=_DAY, metavar="YYYY-MM-DD", help="The last day.  [default: today]")
@click.option(
    "-o",
    "--out",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder to fill.",
)
@click.option("--articles", metavar="REGEX", help="What the address of an article contains.")
@click.option("--host", "hosts", multiple=True, help="A further host that belongs to the portal; repeatable.")
@click.option(
    "--delay",
    type=click.FloatRange(0),
    default=1.0,
    show_default=True,
    help="Seconds between requests to a host.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30.0,
    show_default=True,
    help="Seconds that a reply may take.",
)
@click.option("--contact", metavar="ADDRESS", help="Your e-mail or web address, sent in the User-Agent.")
@format_option()
def command(portal: str, first: datetime, last: datetime | None, output_format: str, **options: Any) -> None:
    """Collect a news portal's articles into a folder that `mine` reads.

    PORTAL is detik, jpnn, kompas, liputan6, okezone, sindonews, tribunnews or viva; a portal file; or the
    address of a feed, a sitemap or an index page. Pages that failed are printed. Run it again to resume.

    \b
    acrosense crawl kompas --from 2024-10-01 --to 2024-10-07 -o news/
    acrosense crawl https://example.org/rss.xml --from 2024-10-01 -o news/
    acrosense crawl 'https://example.org/{yyyy}/{mm}/{dd}?page={page}' --from 2024-10-01 -o news/
    """
    from acrosense.crawl import crawl

    with progress_bars() as progress:
        report = crawl(portal, first.date(), (last or datetime.now()).date(), progress=progress, **options)
    if report.failures:
        emit((failure.to_dict() for failure in report.failures), ("url", "cause"), output_format)
