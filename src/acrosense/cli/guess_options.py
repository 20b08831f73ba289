"""The options that say when a guess is given, shared by the commands that expand."""

import click

min_score_option = click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Say unsure unless a guess has this probability. Higher is more precise.  [default: 0.5]",
)
calibrator_option = click.option(
    "--calibrator", metavar="FILE", help="A calibrator of your own, from 'acrosense train mentions'."
)
