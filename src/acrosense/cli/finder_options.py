"""The options that choose a finder, shared by the commands that find definitions."""

import click

from acrosense.cli.output import Command
from acrosense.definitions import METHODS

lang_option = click.option(
    "--lang", metavar="CODE", help="The language, such as en or id.  [default: told from each text]"
)
model_option = click.option(
    "--model", type=click.Path(dir_okay=False), help="A model from 'train definitions' or 'train pairs'."
)
method_option = click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=METHODS[0],
    show_default=True,
    help="How definitions are found.",
)


def finder_options(command: Command) -> Command:
    """Add `--lang`, `--model` and `--method`."""
    return lang_option(model_option(method_option(command)))
