import click

from acrosense.cli.inventory_option import inventories, inventory_option, min_count_option
from acrosense.cli.output import emit, format_option

_LONGS_SHOWN = 3


@click.command()
@click.argument("path", metavar="NAMES")
@inventory_option
@click.option(
    "--names", "list_names", is_flag=True, help="List the conflicting names instead of counting records."
)
@min_count_option
@format_option()
def command(path: str, inventory: str | None, list_names: bool, min_count: int, output_format: str) -> None:
    """Compare a list of names with an inventory's short forms.

    Counts the records that have a name which is also a short form with k senses or more. NAMES is a
    Swiss-Prot flat file, a table such as NCBI's gene_info, or a list with a name a line.

    \b
    acrosense conflicts Homo_sapiens.gene_info.gz --inventory pubmed.db
    acrosense conflicts genes.txt --names
    """
    from acrosense.inventory.conflicts import Conflict, ConflictCount, conflicts

    report = conflicts(path, inventories(inventory, "en")[0], min_count)
    if list_names:
        shown = _LONGS_SHOWN if output_format == "table" else None
        rows = (name.to_dict() | {"longs": name.longs[:shown]} for name in report.names)
        emit(rows, Conflict.__struct_fields__, output_format)
    else:
        emit((count.to_dict() for count in report.table), ConflictCount.__struct_fields__, output_format)
