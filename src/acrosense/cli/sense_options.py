"""The options that choose how long forms become senses."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from acrosense.senses.settings import LINKAGES, RECOGNITIONS, SIMILARITIES, SenseSettings

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

recognition_option: Decorator = click.option(
    "--recognition",
    type=click.Choice(RECOGNITIONS, case_sensitive=False),
    default=RECOGNITIONS[0],
    show_default=True,
    help="How long forms are told from junk; nested-likelihood is Acromine's LH score.",
)
similarity_option: Decorator = click.option(
    "--similarity",
    type=click.Choice(SIMILARITIES, case_sensitive=False),
    default=SIMILARITIES[0],
    show_default=True,
    help="How two long forms are compared; string-measures is Acromine's logistic regression.",
)
linkage_option: Decorator = click.option(
    "--linkage",
    type=click.Choice(LINKAGES, case_sensitive=False),
    help="How groups of long forms merge.  [default: guarded; single for string-measures]",
)
threshold_option: Decorator = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Merge below this distance, 1 - P(same sense).  [default: the similarity's own]",
)


def sense_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options of `mine`. The command gets them as one SenseSettings, `senses`."""

    @recognition_option
    @similarity_option
    @linkage_option
    @threshold_option
    @click.option(
        "--sense-model", type=click.Path(exists=True, dir_okay=False), help="A model from `train senses`."
    )
    @wraps(command)
    def with_settings(**options: Any) -> Any:
        names = "recognition", "similarity", "linkage", "threshold", "sense_model"
        settings = SenseSettings(*(options.pop(name) for name in names))
        return command(senses=settings, **options)

    return with_settings
