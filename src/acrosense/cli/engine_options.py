"""The options that choose where a corpus job runs."""

import click

from acrosense.cli.output import Command

_ENGINE = click.option(
    "--engine",
    type=click.Choice(["local", "spark"], case_sensitive=False),
    default="local",
    show_default=True,
    help="Run on this machine's cores, or on Apache Spark.",
)
_MASTER = click.option(
    "--master", metavar="URL", help="Spark's master, such as yarn.  [default: spark-submit's, else local]"
)
_WORKERS = click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(min=1),
    help="Processes on this machine.  [default: one a core]",
)


def engine_options(command: Command) -> Command:
    """Add `--engine`, `--master` and `--workers`."""
    return _ENGINE(_MASTER(_WORKERS(command)))
