"""Results on standard output: a table on a terminal, JSON Lines in a pipe, or the format asked for."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

import click

from acrosense.rows import Row, write_csv, write_jsonl

Command = TypeVar("Command", bound=Callable[..., Any])

FORMATS = ("table", "jsonl", "csv", "tsv")
_TABLE_ROWS = 500  # A table is laid out whole, so a long result is printed as several.
_UNSEEN_WIDTH = 200  # for a table in a file or a pipe
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def format_option(*extra: str) -> Callable[[Command], Command]:
    """`--format`, passed as `output_format`. `extra` names formats that the command writes itself."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice([*FORMATS, *extra], case_sensitive=False),
        default=lambda: "table" if sys.stdout.isatty() else "jsonl",
        help="Output format.  [default: table on a terminal, else jsonl]",
    )


def emit(
    rows: Iterable[Row], columns: Sequence[str], output_format: str, shown: Sequence[str] | None = None
) -> None:
    """Print rows as they come. A table has only the `shown` columns, if given."""
    if output_format == "table":
        _print_tables(rows, shown or columns)
    elif output_format == "jsonl":
        write_jsonl(rows, sys.stdout.buffer)
    else:
        write_csv(rows, columns, sys.stdout.buffer, "\t" if output_format == "tsv" else ",")
    sys.stdout.flush()


def _print_tables(rows: Iterable[Row], columns: Sequence[str]) -> None:
    from rich.console import Console
    from rich.table import Table

    width = None if sys.stdout.isatty() else _UNSEEN_WIDTH
    console, rows, empty = Console(markup=False, emoji=False, highlight=False, width=width), iter(rows), True
    while batch := list(islice(rows, _TABLE_ROWS)):
        table, empty = Table(box=None, pad_edge=False), False
        filled = [column for column in columns if any(row.get(column) not in ([], ()) for row in batch)]
        for column in filled:
            numeric = isinstance(batch[0].get(column), int | float)
            table.add_column(column, justify="right" if numeric else "left", overflow="fold")
        for row in batch:
            table.add_row(*(_readable(row.get(column)) for column in filled))
        console.print(table)
    if empty:
        click.echo("Nothing found.", err=True)


def _readable(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        return "; ".join(map(_readable, value))
    return str(getattr(value, "long", value)).translate(_CONTROLS)
