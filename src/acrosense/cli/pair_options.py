"""The options that `candidates`, `train pairs` and `evaluate pairs` share."""

import click

from acrosense.cli.output import Command
from acrosense.definitions.eight_features import BERT_LEARNERS, LEARNERS, Settings

_DEFAULT = Settings()
_LEARNER_OPTIONS = (
    click.option(
        "--learner",
        type=click.Choice([*LEARNERS, *BERT_LEARNERS], case_sensitive=False),
        default=_DEFAULT.learner,
        metavar="NAME",
        show_default=True,
        help=f"One of {', '.join([*LEARNERS, *BERT_LEARNERS])}.",
    ),
    click.option(
        "--features",
        type=click.Choice([5, 8]),
        default=_DEFAULT.features,
        show_default=True,
        help="SVM and K-NN: use F1 to F5, or all eight.",
    ),
    click.option(
        "--epochs",
        type=click.IntRange(min=1),
        default=_DEFAULT.epochs,
        show_default=True,
        help="BERT: passes over the pairs.",
    ),
    click.option(
        "--learning-rate",
        type=click.FloatRange(0, 1, min_open=True),
        default=_DEFAULT.learning_rate,
        show_default=True,
        help="BERT: the peak learning rate.",
    ),
    click.option(
        "--checkpoint",
        metavar="FOLDER|NAME",
        help="BERT: start from this pretrained model.  [default: the learner's, downloaded on first use]",
    ),
    click.option(
        "--device", type=click.Choice(["cpu", "cuda"]), help="BERT: where to run.  [default: a GPU if any]"
    ),
)

dictionary_option = click.option(
    "--dictionary",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Ordinary words, which are short forms only in capitals.  [default: the bundled Indonesian list]",
)


def learner_options(command: Command) -> Command:
    """The fields of `Settings`, passed under their own names."""
    for option in reversed(_LEARNER_OPTIONS):
        command = option(command)
    return command
