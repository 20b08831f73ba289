import click

from acrosense.cli.sense_options import similarity_option
from acrosense.senses.settings import SimilarityName


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "-o", "--out", "--output", required=True, type=click.Path(dir_okay=False), help="The model file to write."
)
@similarity_option
@click.option("--scratch", is_flag=True, help="Start from nothing, and not from the shipped model.")
def command(paths: tuple[str, ...], out: str, similarity: SimilarityName, scratch: bool) -> None:
    """Fit the model that says whether two long forms have one sense.

    Each FILE is JSON Lines of groups or of pairs, or a table with the columns a, b and same. Use the model
    with `mine --sense-model` or `evaluate senses --model`.

    \b
    {"short": "ER", "groups": [["estrogen receptor", "oestrogen receptor"], ["emergency room"]]}
    {"a": "protein L15", "b": "protein L23", "same": false}

    \b
    acrosense train senses groups.jsonl pairs.csv -o senses.json
    """
    from acrosense.senses.training import train_senses

    pairs = train_senses(paths, out, similarity, scratch)
    click.echo(f"Wrote {out}, fitted to {pairs:,} comparisons.", err=True)
