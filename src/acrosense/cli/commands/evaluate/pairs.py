from typing import Any

import click

from acrosense.cli.output import emit, format_option
from acrosense.cli.pair_options import learner_options
from acrosense.cli.progress import progress_bars
from acrosense.definitions.eight_features import Settings
from acrosense.evaluation.pairs import FOLDS, evaluate_pairs


@click.command()
@click.argument("path", metavar="PAIRS", type=click.Path(readable=False))
@click.option("--train", metavar="FILE", help="Fit to these pairs.  [default: cross-validate on PAIRS]")
@click.option("--model", metavar="FILE", help="Score this model; --train then names what it was fitted to.")
@click.option(
    "--folds", type=click.IntRange(min=2), default=FOLDS, show_default=True, help="For cross-validation."
)
@learner_options
@format_option()
def command(
    path: str, train: str | None, model: str | None, folds: int, output_format: str, **settings: Any
) -> None:
    """Score a classifier of the eight-features method on labelled pairs.

    Prints precision, recall, F1 and the confusion matrix (tp, fn, fp, tn). `repeated` counts the scored
    pairs that are also among the training pairs, and `f1_unseen` is F1 without them.

    \b
    acrosense evaluate pairs test.txt --train train.txt --learner svm-poly
    acrosense evaluate pairs train.txt --learner knn-3 --features 5
    """
    with progress_bars() as progress:
        row = evaluate_pairs(path, train, Settings(**settings), model=model, folds=folds, progress=progress)
    emit([row], list(row), output_format)
