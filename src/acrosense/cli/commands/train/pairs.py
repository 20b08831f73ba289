from typing import Any

import click

from acrosense.cli.pair_options import dictionary_option, learner_options
from acrosense.cli.progress import progress_bars
from acrosense.definitions.eight_features import Settings, train_pairs


@click.command()
@click.argument("path", metavar="PAIRS", type=click.Path(readable=False))
@click.option("-o", "--out", "--output", required=True, metavar="FILE", help="Where to write the model.")
@learner_options
@dictionary_option
def command(path: str, out: str, dictionary: str | None, **settings: Any) -> None:
    """Fit the classifier of the eight-features method.

    PAIRS has one pair a line, as `short=>long label` or `short::long label`, where the label is 1 or -1.

    \b
    acrosense train pairs pairs.txt -o pairs.model --learner svm-poly
    acrosense find berita.jsonl --model pairs.model
    """
    with progress_bars() as progress:
        count = train_pairs(path, out, Settings(**settings), dictionary, progress)
    click.echo(f"Fitted {settings['learner']} to {count:,} pairs and wrote {out}.", err=True)
