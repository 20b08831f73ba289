from pathlib import Path

import click

from acrosense.cli.finder_options import lang_option
from acrosense.cli.inputs import documents, input_options
from acrosense.cli.inventory_option import inventories, inventory_option, min_count_option
from acrosense.inventory.exports import FORMATS, export


@click.command()
@input_options
@inventory_option
@click.option(
    "--starter", is_flag=True, help="Export the starter inventory of --lang (English if not given)."
)
@lang_option
@click.option(
    "-o", "--out", "--output", "output", metavar="FILE", help="Where to write.  [default: standard output]"
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="[default: by the extension of --output, else jsonl]",
)
@min_count_option
@click.option("--ambiguous", is_flag=True, help="Keep ambiguous short forms in synonym files.")
def command(
    paths: tuple[str, ...],
    text_column: str | None,
    skip_bad: bool,
    inventory: str | None,
    starter: bool,
    lang: str | None,
    output: str | None,
    output_format: str | None,
    min_count: int,
    ambiguous: bool,
) -> None:
    """Write an inventory, or the definitions in documents, for another tool.

    \b
    acrosense export pubmed.db -o glossary.csv
    acrosense export pubmed.db --format solr --min-count 3 -o synonyms.txt
    acrosense export paper.docx -o acronyms.tex
    """
    from acrosense.inventory import is_inventory

    if len(paths) == 1 and not inventory and Path(paths[0]).is_file() and is_inventory(paths[0]):
        inventory, paths = paths[0], ()
    if sum(map(bool, (paths, inventory, starter))) > 1:
        raise click.UsageError("Name one source: documents, an inventory or --starter.")
    if output and any(Path(path).resolve() == Path(output).resolve() for path in paths):
        raise click.UsageError(f"{output} is also the input; choose another output path.")
    stored = inventory or starter
    source = inventories(inventory, lang or "en")[0] if stored else documents(paths, text_column, skip_bad)
    export(source, output, output_format, min_count=min_count, ambiguous=ambiguous, lang=lang)
