import click

from acrosense.cli.finder_options import lang_option
from acrosense.cli.inventory_option import inventory_option


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "-o", "--out", "--output", required=True, type=click.Path(dir_okay=False), help="The calibrator to write."
)
@inventory_option
@lang_option
def command(paths: tuple[str, ...], out: str, inventory: str | None, lang: str | None) -> None:
    """Adjust the probabilities of `expand` to your own labelled mentions.

    Each FILE is JSON Lines of mentions whose texts the inventory was not mined from. Use the
    result with `expand --calibrator`. It weighs the inventory's senses anew and adds none.

    \b
    {"text": "The HR was 1.4.", "short": "HR", "start": 4, "long": "hazard ratio"}

    \b
    acrosense train mentions labelled.jsonl --inventory pubmed.db -o calibrator.json
    """
    from acrosense.evaluation.mentions import train_mentions

    used = train_mentions(paths, out, inventory, lang)
    click.echo(f"Wrote {out}, fitted to {used:,} mentions.", err=True)
