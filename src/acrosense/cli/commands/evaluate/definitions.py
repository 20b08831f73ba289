import click

from acrosense.cli.finder_options import finder_options
from acrosense.cli.output import emit, format_option
from acrosense.evaluation.definitions import Mistake, evaluate_definitions, mistakes, score


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="LABELLED...", type=click.Path(readable=False))
@finder_options
@click.option(
    "--folds", type=click.IntRange(min=2), help="Cross-validate by text: train a ranker for each of N folds."
)
@click.option("--errors", is_flag=True, help="List the missed and wrong pairs instead of the scores.")
@format_option()
def command(
    paths: tuple[str, ...],
    lang: str | None,
    model: str | None,
    method: str,
    folds: int | None,
    errors: bool,
    output_format: str,
) -> None:
    """Score the finder on labelled texts: precision, recall and F1.

    LABELLED is as for 'acrosense train definitions'. Pairs match exactly, but for case and white
    space. Those in a text's "optional" list count neither way.

    \b
    acrosense evaluate definitions held-out.jsonl --model finder.model
    acrosense evaluate definitions labelled.jsonl --folds 5
    acrosense evaluate definitions held-out.jsonl --errors
    """
    outcomes = evaluate_definitions(paths, lang, model, method, folds)
    if errors:
        emit((mistake.to_dict() for mistake in mistakes(outcomes)), Mistake.__struct_fields__, output_format)
    else:
        row = score(outcomes).row()
        emit([row], list(row), output_format)
