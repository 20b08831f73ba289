"""The `acrosense` program: its top-level options, and how failures reach the user."""

import io
import logging
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import NoReturn

import click

import acrosense
from acrosense.cli.discovery import PackageGroup
from acrosense.errors import AcrosenseError
from acrosense.wrapping import one_line

BAD_INPUT = 2
INTERRUPTED = 130


def _show_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        compiled = any(Path(acrosense.__file__).parent.rglob("*" + EXTENSION_SUFFIXES[0]))
        click.echo(f"acrosense {acrosense.__version__} ({'compiled' if compiled else 'uncompiled'})")
        ctx.exit()


program = PackageGroup(
    "acrosense.cli.commands",
    name="acrosense",
    help="""Find what abbreviations mean.

    \b
    acrosense find paper.pdf                  the definitions in a document
    acrosense expand note.txt                 every abbreviation, defined or not
    acrosense mine abstracts/ -o pubmed.db    an inventory of a corpus's senses
    acrosense lookup ER --inventory pubmed.db
    """,
    params=[
        click.Option(
            ["--version"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_show_version,
            help="Show the version, and whether the hot loops are compiled.",
        )
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def main() -> None:
    """Run the program. What the library logs goes to standard error."""
    _prepare_streams()
    messages = logging.getLogger("acrosense")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    messages.propagate = False
    try:
        sys.exit(program.main(prog_name="acrosense", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(BAD_INPUT)
    except click.UsageError as error:
        _fail(
            f"{error.format_message()} See '{error.ctx.command_path if error.ctx else 'acrosense'} --help'."
        )
    except click.Abort:
        _fail("interrupted", INTERRUPTED)
    except (AcrosenseError, click.ClickException) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))


def _prepare_streams() -> None:
    """A scheduler may start the program with a stream closed, and a terminal's encoding may lack a letter."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    click.echo("acrosense: " + one_line(message), err=True)
    sys.exit(status)
