from typing import Any

import click

from acrosense.cli.output import emit, format_option
from acrosense.cli.sense_options import linkage_option, similarity_option, threshold_option
from acrosense.senses.settings import RECOGNITIONS, Recognition, SenseSettings


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--model", type=click.Path(), help="A model from `train senses`.  [default: the shipped one]")
@click.option(
    "--folds", type=click.IntRange(min=2), help="Cross-validate, fitting to the other folds of all files."
)
@similarity_option
@linkage_option
@threshold_option
@click.option("--curves", is_flag=True, help="Score each linkage at nine thresholds (Acromine's Figure 4).")
@click.option(
    "--plot", type=click.Path(dir_okay=False), help="Draw those curves to a .png, .svg or .pdf file."
)
@click.option("--ablation", is_flag=True, help="Score each kind of string measure (Acromine's Table 3).")
@click.option(
    "--recognition",
    type=click.Choice(RECOGNITIONS, case_sensitive=False),
    help="Score this recognition of long forms instead; each FILE then holds labelled definitions.",
)
@click.option(
    "--corpus", multiple=True, type=click.Path(readable=False), help="More evidence for --recognition."
)
@format_option()
def command(
    paths: tuple[str, ...],
    folds: int | None,
    curves: bool,
    plot: str | None,
    ablation: bool,
    recognition: Recognition | None,
    corpus: tuple[str, ...],
    output_format: str,
    **options: Any,
) -> None:
    """Score the grouping of long forms against labelled groups or pairs.

    The files are those of `train senses`. Precision, recall and F1 are over pairs of long forms.

    \b
    acrosense evaluate senses groups.jsonl pairs.jsonl --folds 5
    acrosense evaluate senses groups.jsonl --folds 10 --similarity string-measures --plot linkages.png
    acrosense evaluate senses definitions.jsonl --recognition nested-likelihood --corpus abstracts/
    """
    from acrosense.evaluation.recognition import evaluate_recognition
    from acrosense.evaluation.senses import ablate_features, compare_linkages, evaluate_senses

    if sum(map(bool, (curves or plot, ablation, recognition))) > 1:
        raise click.UsageError("Choose one of --curves, --ablation and --recognition.")
    if corpus and not recognition:
        raise click.UsageError("--corpus needs --recognition.")
    if (recognition or ablation) and options["model"]:
        raise click.UsageError("--model has no part in --recognition or --ablation.")
    if (recognition or ablation or curves or plot) and (
        options["linkage"] or options["threshold"] is not None
    ):
        raise click.UsageError(
            "--linkage and --threshold have no part in --curves, --ablation or --recognition."
        )
    if recognition:
        rows = evaluate_recognition(paths, recognition, corpus)
    elif ablation:
        rows = ablate_features(paths, folds)
    elif curves or plot:
        rows = compare_linkages(paths, SenseSettings(**options), folds, plot)
    else:
        rows = evaluate_senses(paths, SenseSettings(**options), folds)
    emit(rows, list(rows[0]), output_format)
