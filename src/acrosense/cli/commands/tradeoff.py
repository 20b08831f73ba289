from pathlib import Path
from typing import Any

import click

from acrosense.cli.output import emit, format_option
from acrosense.cli.progress import progress_bars
from acrosense.tradeoff import TASKS, Budget, Columns, Design, Goal, tradeoff
from acrosense.tradeoff.settings import AVERAGES, TIMES
from acrosense.tradeoff.units import parse_bytes, parse_seconds

_SHOWN = (
    "learner",
    "size_bytes",
    "status",
    "quality",
    "feature_seconds",
    "fit_seconds",
    "predict_seconds",
    "performance",
)
_HEADINGS = {
    "size_bytes": "bytes",
    "feature_seconds": "features",
    "fit_seconds": "fit",
    "predict_seconds": "predict",
}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _weights(text: str) -> tuple[float, ...]:
    return tuple(map(float, _items(text)))


def _condition(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not equals:
        raise ValueError("write COLUMN=VALUE.")
    return column.strip(), value


@click.command("tradeoff", short_help="Study which learner, and how much data, is worth the time.")
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--out",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where results.csv and report.html go. Run again with the same folder to resume.",
)
@click.option("--task", type=click.Choice(TASKS, case_sensitive=False), help="[default: told from the data]")
@click.option(
    "--learners",
    type=_items,
    metavar="NAME,...",
    help="Of svm, logistic-regression, naive-bayes, knn, decision-tree and random-forest; "
    "for ner, of crf, perceptron and hmm.  [default: all of the task's]",
)
@click.option("--text-column", metavar="NAME", help="The column of texts, if its name is unusual.")
@click.option("--label-column", metavar="NAME", help="The column of labels or stars, if its name is unusual.")
@click.option("--where", type=_condition, multiple=True, metavar="COLUMN=VALUE", help="Use only these rows.")
@click.option("--skip-bad", is_flag=True, help="Leave out rows without a text or a label.")
@click.option(
    "--sizes",
    type=_items,
    metavar="SIZE,...",
    help="Training sizes, such as 500KB,2MB,100%.  [default: five, doubling up to all the data]",
)
@click.option(
    "--holdout", type=float, metavar="SHARE", help=f"The share kept for testing.  [default: {Design.holdout}]"
)
@click.option("--folds", type=int, metavar="K", help="Cross-validate instead.")
@click.option("--seed", default=Design.seed, show_default=True, help="For the splits and the learners.")
@click.option(
    "--time-budget",
    type=parse_seconds,
    metavar="TIME",
    help="Stop a run after this CPU time.  [default: 10min]",
)
@click.option(
    "--memory-budget",
    type=parse_bytes,
    metavar="SIZE",
    help="Stop a run that adds this much memory.  [default: 4GB]",
)
@click.option(
    "--workers", type=click.IntRange(1), help="Runs at once.  [default: as the cores and memory allow]"
)
@click.option(
    "--max-training-time",
    type=parse_seconds,
    metavar="TIME",
    help="Recommend only what trains in this time, such as 30s.",
)
@click.option(
    "--max-prediction-time",
    type=parse_seconds,
    metavar="TIME",
    help="Recommend only what predicts one example in this time, such as 2ms.",
)
@click.option(
    "--min-quality",
    type=float,
    metavar="F1",
    help="Recommend the quickest that reaches this.  [default: the best, less the tolerance]",
)
@click.option(
    "--tolerance", default=Goal.tolerance, show_default=True, help="A difference in F1 that does not matter."
)
@click.option(
    "--average",
    type=click.Choice(AVERAGES),
    help="The F1 that counts as quality.  [default: micro for ner and disambiguation, else macro]",
)
@click.option(
    "--weights",
    type=_weights,
    default="1,1,1",
    show_default=True,
    metavar="Q,S,T",
    help="The exponents in Performance = Quality x Size / Time.",
)
@click.option(
    "--time",
    type=click.Choice(TIMES),
    default=Goal.time,
    show_default=True,
    help="That Time: features and fitting, fitting alone, or prediction too.",
)
@format_option()
def command(data: Path, out: Path, output_format: str, **given: Any) -> None:
    """Compare learners on growing parts of labelled DATA: their quality, time and memory.

    DATA is a table of texts with labels or stars (CSV, Excel, Parquet, JSON Lines), CoNLL columns, or
    labelled pairs. For --task disambiguation it is a corpus that defines its abbreviations.

    \b
    acrosense tradeoff reviews.csv -o study
    acrosense tradeoff news.conll -o study --folds 5 --max-training-time 30s
    """
    if given["folds"] is not None and given["holdout"] is not None:
        raise click.UsageError("Give --folds or --holdout, not both.")
    holdout = Design.holdout if given["holdout"] is None else given["holdout"]
    with progress_bars() as progress:
        study = tradeoff(
            data,
            out,
            given["learners"],
            task=given["task"],
            columns=Columns(
                given["text_column"], given["label_column"], dict(given["where"]), given["skip_bad"]
            ),
            design=Design(given["sizes"] or (), given["folds"], holdout, given["seed"]),
            budget=Budget(given["time_budget"] or Budget.seconds, given["memory_budget"] or Budget.memory),
            goal=Goal(**{name: given[name] for name in Goal.__dataclass_fields__}),
            workers=given["workers"],
            progress=progress,
        )
    rows = [result.row() for result in study.results]
    if output_format == "table":
        rows = [{_HEADINGS.get(name, name): row[name] for name in _SHOWN} for row in rows]
    emit(rows, list(rows[0]), output_format)
    click.echo(f"\n{study.recommendation}\nThe report is {out / 'report.html'}", err=True)
