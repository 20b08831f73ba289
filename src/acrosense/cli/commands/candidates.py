import sys
from typing import Any

import click

from acrosense.cli.engine_options import engine_options
from acrosense.cli.inputs import documents, input_options
from acrosense.cli.output import FORMATS, emit
from acrosense.cli.pair_options import dictionary_option
from acrosense.cli.progress import progress_bars


@click.command()
@input_options
@click.option("-o", "--out", "--output", metavar="FILE", help="Write here; with Spark, a folder of parts.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice([*FORMATS, "parquet", "svmlight"], case_sensitive=False),
    help="Output format.  [default: as FILE's ending says; else table on a terminal, jsonl elsewhere]",
)
@dictionary_option
@engine_options
def command(
    paths: tuple[str, ...], out: str | None, output_format: str | None, dictionary: str | None, **options: Any
) -> None:
    """List the Indonesian paper's candidate pairs with their eight features.

    Every likely short form is paired with each run of words beside it, right or wrong. To get
    definitions instead, use `find --method eight-features`.

    \b
    acrosense candidates news/ -o pairs.parquet
    acrosense candidates berita.jsonl --format svmlight
    """
    from acrosense.definitions.eight_features.dictionary import read_dictionary
    from acrosense.definitions.eight_features.generation import FEATURE_NAMES
    from acrosense.mining.candidates import candidate_batches, candidates

    on_terminal = out is None and sys.stdout.isatty()
    if (on_terminal and output_format == "parquet") or (out and output_format == "table"):
        raise click.UsageError("Parquet goes to a file or a pipe, and a table to standard output.")
    if output_format == "table" or (on_terminal and not output_format):
        found = documents(paths, options["text_column"], options["skip_bad"])
        batches = candidate_batches(found, read_dictionary(dictionary))
        rows = (row for batch in batches for row in batch.to_pylist())
        emit(rows, ["short", "long", *FEATURE_NAMES], "table")
        return
    if not paths and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("Name a file or a folder, or pipe text in.")
    with progress_bars() as progress:
        shown = None if on_terminal else progress  # A bar would be drawn over the rows.
        candidates(paths or "-", out, output_format, dictionary=dictionary, progress=shown, **options)
