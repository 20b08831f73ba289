import click

from acrosense.cli.finder_options import lang_option
from acrosense.cli.guess_options import calibrator_option, min_score_option
from acrosense.cli.inventory_option import inventory_option
from acrosense.cli.output import emit, format_option
from acrosense.contexts import METHODS

_MASKED_ONLY = ("methods", "ablation", "gold", "cut_off", "sample")
_LABELLED_ONLY = ("glossary", "min_score", "calibrator", "lang")


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False))
@inventory_option
@click.option("--glossary", "-g", metavar="FILE", help="A table of your own short and long forms.")
@min_score_option
@calibrator_option
@lang_option
@click.option("--masked", is_flag=True, help="PATH is a corpus: cross-validate on its masked definitions.")
@click.option(
    "--contexts",
    "methods",
    type=click.Choice(METHODS, case_sensitive=False),
    multiple=True,
    help="With --masked, a method to compare; may be repeated.  [default: all]",
)
@click.option("--ablation", is_flag=True, help="With --masked, add the rest of the paper's Table 5.")
@click.option("--gold", metavar="FILE", help="With --masked, the paper's Table 6 for these labelled groups.")
@click.option(
    "--cut-off",
    type=click.IntRange(min=2),
    default=10,
    show_default=True,
    metavar="N",
    help="With --masked, leave out senses defined fewer than N times.",
)
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="With --masked, only N short forms.")
@format_option()
def command(
    paths: tuple[str, ...],
    inventory: str | None,
    glossary: str | None,
    min_score: float | None,
    calibrator: str | None,
    lang: str | None,
    masked: bool,
    methods: tuple[str, ...],
    ablation: bool,
    gold: str | None,
    cut_off: int,
    sample: int | None,
    output_format: str,
) -> None:
    """Score `expand` against labelled mentions, or compare the context methods on a corpus.

    Each PATH is JSON Lines of mentions. Precision is over those that get an answer, and recall
    over all. With --masked, the senses are those of --inventory, or are mined from the corpus.

    \b
    {"text": "The HR was 1.4.", "short": "HR", "start": 4, "long": "hazard ratio"}

    \b
    acrosense evaluate mentions labelled.jsonl --inventory pubmed.db
    acrosense evaluate mentions abstracts/ --masked --inventory pubmed.db --ablation
    """
    ctx = click.get_current_context()
    for option in ctx.command.params:
        given = ctx.get_parameter_source(option.name or "") is click.core.ParameterSource.COMMANDLINE
        if given and option.name in (_LABELLED_ONLY if masked else _MASKED_ONLY):
            raise click.UsageError(f"{option.opts[0]} {'does not go with' if masked else 'needs'} --masked.")
    if masked:
        from acrosense.evaluation.disambiguation import Result, evaluate_masked

        results = evaluate_masked(paths, inventory, methods or METHODS, ablation, gold, cut_off, sample)
        emit((result.to_dict() for result in results), Result.__struct_fields__, output_format)
    else:
        from acrosense.evaluation.mentions import evaluate, read_mentions
        from acrosense.expansion import Expander

        expander = Expander(inventory, glossary, min_score=min_score, calibrator=calibrator)
        rows = [{"file": path, **evaluate(read_mentions([path]), expander, lang).row()} for path in paths]
        emit(rows, list(rows[0]), output_format)
