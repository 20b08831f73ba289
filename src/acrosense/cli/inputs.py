"""The arguments and options of every command that reads documents."""

import sys
from collections.abc import Iterator, Sequence

import click

from acrosense.cli.output import Command
from acrosense.cli.progress import progress_bars
from acrosense.records import Document

_PATHS = click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
_TEXT_COLUMN = click.option(
    "--text-column", metavar="NAME", help="The column of a table, or key of a JSON record, with the text."
)
_SKIP_BAD = click.option("--skip-bad", is_flag=True, help="List bad files and records, and go on.")


def input_options(command: Command) -> Command:
    """PATH..., --text-column and --skip-bad, passed as `paths`, `text_column` and `skip_bad`."""
    return _PATHS(_TEXT_COLUMN(_SKIP_BAD(command)))


def documents(paths: Sequence[str], text_column: str | None, skip_bad: bool) -> Iterator[Document]:
    """The documents of `paths`, or of standard input if there are none."""
    from acrosense.readers import read

    if not paths and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("Name a file or a folder, or pipe text in.", click.get_current_context())
    # A bar would be drawn over results that go to the same terminal.
    if not paths or sys.stdout.isatty():
        yield from read(paths or "-", text_column, skip_bad)
    else:
        with progress_bars() as progress:
            yield from read(paths, text_column, skip_bad, progress)
