import click

from acrosense.cli.finder_options import lang_option
from acrosense.cli.inventory_option import inventories, inventory_option
from acrosense.cli.output import emit, format_option

_VARIANTS_SHOWN = 3


@click.command()
@click.argument("term", nargs=-1, required=True, metavar="TERM")
@inventory_option
@click.option("--long", is_flag=True, help="Search the long forms for these words instead.")
@lang_option
@format_option()
def command(
    term: tuple[str, ...], inventory: str | None, long: bool, lang: str | None, output_format: str
) -> None:
    """Show the senses of a short form, commonest first.

    \b
    acrosense lookup ER --inventory pubmed.db
    acrosense lookup --long estrogen receptor
    """
    from acrosense.expansion.well_known import well_known
    from acrosense.inventory.exports import COLUMNS, sense_rows
    from acrosense.inventory.lookup import lookup

    searched = inventories(inventory, lang)
    general = (
        {} if inventory else {k: v for i in reversed(searched) for k, v in well_known(i.info.lang).items()}
    )
    senses = lookup(" ".join(term), searched, long, general)
    rows = sense_rows(senses)
    if output_format == "table":
        others = ([v.long for v in sense.variants if v.long != sense.long] for sense in senses)
        rows = ({**row, "variants": longs[:_VARIANTS_SHOWN]} for row, longs in zip(rows, others, strict=True))
    emit(rows, COLUMNS, output_format)
