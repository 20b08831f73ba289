"""`acrosense mine`."""

import sys
from typing import Any

import click

from acrosense.cli.engine_options import engine_options
from acrosense.cli.finder_options import finder_options
from acrosense.cli.inputs import input_options
from acrosense.cli.progress import progress_bars
from acrosense.cli.sense_options import sense_options
from acrosense.contexts import METHODS


@click.command("mine")
@input_options
@click.option("-o", "--out", "--output", metavar="FILE", required=True, help="The inventory to write.")
@click.option(
    "--examples",
    metavar="N",
    type=click.IntRange(min=0),
    default=0,
    help="Store up to N defining sentences a sense, with their links.  [default: none]",
)
@engine_options
@finder_options
@sense_options
@click.option(
    "--contexts",
    type=click.Choice(METHODS, case_sensitive=False),
    default=METHODS[0],
    show_default=True,
    help="How a sense is chosen from its context; maxent is Acromine's classifier.",
)
def command(paths: tuple[str, ...], **options: Any) -> None:
    """Build an inventory of a corpus's abbreviations and their senses.

    Finished work is kept in FILE.work/. The same command resumes after an interruption, and reads
    only the files that were added or changed.

    \b
    acrosense mine abstracts/ -o pubmed.db
    acrosense mine news/ -o berita.db --examples 3
    acrosense mine hdfs:///pubmed -o hdfs:///pubmed.db --engine spark --master yarn
    """
    from acrosense.mining import mine

    if not paths and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("Name a file or a folder, or pipe text in.", click.get_current_context())
    with progress_bars() as progress:
        mine(paths or "-", progress=progress, **options)
