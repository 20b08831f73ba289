import click

from acrosense.cli.progress import progress_bars


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="LABELLED...", type=click.Path(readable=False))
@click.option("-o", "--out", "--output", required=True, metavar="FILE", help="Where to write the model.")
def command(paths: tuple[str, ...], out: str) -> None:
    """Fit the finder to texts whose definitions you have labelled.

    LABELLED is JSON Lines of {"text": ..., "pairs": [{"short": ..., "long": ...}]}, with all
    the pairs that each text defines.

    \b
    acrosense train definitions labelled.jsonl -o finder.model
    acrosense find report.docx --model finder.model
    """
    from acrosense.definitions.training import train_definitions

    with progress_bars() as progress:
        train_definitions(paths, out, progress)
