import sys
from collections.abc import Iterable
from typing import Any

import click

from acrosense.cli.engine_options import engine_options
from acrosense.cli.finder_options import lang_option
from acrosense.cli.guess_options import calibrator_option, min_score_option
from acrosense.cli.inputs import documents, input_options
from acrosense.cli.inventory_option import inventory_option
from acrosense.cli.output import FORMATS, emit
from acrosense.cli.progress import progress_bars
from acrosense.records import Document, Mention


@click.command()
@input_options
@inventory_option
@click.option(
    "--glossary", "-g", metavar="FILE", help="Your own short and long forms; they outrank the inventory."
)
@min_score_option
@click.option("--explain", is_flag=True, help="Show the words that decided each answer.")
@click.option(
    "--rewrite",
    is_flag=True,
    help="Print the text with long forms put in; guessed ones only with --min-score.",
)
@click.option("--first-use", is_flag=True, help="With --rewrite, spell out only each short form's first use.")
@lang_option
@calibrator_option
@click.option(
    "-o", "--out", "--output", metavar="FILE", help="Write here, on all cores; with Spark, a folder."
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice([*FORMATS, "parquet"], case_sensitive=False),
    help="Output format.  [default: as FILE's ending says; else table on a terminal, jsonl elsewhere]",
)
@engine_options
def command(
    paths: tuple[str, ...],
    rewrite: bool,
    first_use: bool,
    explain: bool,
    out: str | None,
    output_format: str | None,
    **options: Any,
) -> None:
    """Say what every abbreviation means, whether the text defines it or not.

    The text's own definition comes first, then your glossary, then the inventory. Where no meaning is
    likely enough, the long form is left empty: unsure.

    \b
    acrosense expand note.txt
    echo "Tamoxifen helps in ER positive tumours." | acrosense expand --explain
    acrosense expand draft.md --glossary terms.csv --rewrite
    acrosense expand abstracts/ --inventory pubmed.db -o mentions.parquet
    """
    chosen = {
        name: options.pop(name) for name in ("inventory", "glossary", "min_score", "lang", "calibrator")
    }
    in_bulk = bool(out or options["engine"] != "local" or options["master"] or options["workers"])
    in_bulk |= output_format == "parquet"
    if first_use and not rewrite:
        raise click.UsageError("--first-use needs --rewrite.")
    if rewrite and (in_bulk or explain or chosen["calibrator"]):
        raise click.UsageError(
            "--rewrite only prints text; give no --out, --explain, --calibrator or engine."
        )
    if in_bulk:
        _expand_in_bulk(paths, out, output_format, explain=explain, **chosen, **options)
        return
    found = documents(paths, options["text_column"], options["skip_bad"])
    if rewrite:
        del chosen["calibrator"]
        _print_rewritten(found, output_format, first_use=first_use, **chosen)
    else:
        _print_mentions(found, output_format, explain=explain, **chosen)


def _print_mentions(
    found: Iterable[Document], output_format: str | None, lang: str | None, **options: Any
) -> None:
    from acrosense.expansion import Expander

    expander = Expander(**options)
    output_format = output_format or ("table" if sys.stdout.isatty() else "jsonl")
    rows = ({"doc": it.id, **mention.to_dict()} for it in found for mention in expander(it, lang))
    if output_format == "table":
        rows = map(_for_reading, rows)  # type: ignore[assignment]
    shown = [
        "doc",
        "short",
        "start",
        "long",
        "score",
        "source",
        "evidence" if options["explain"] else "alternatives",
    ]
    emit(rows, ["doc", *Mention.__struct_fields__], output_format, shown)


def _for_reading(row: dict[str, Any]) -> dict[str, Any]:
    others = [f"{it['long']} {it['score']:.2f}" for it in row["alternatives"] if it["score"] >= 0.05]
    return row | {"long": row["long"] or "(unsure)", "alternatives": others}


def _print_rewritten(found: Iterable[Document], output_format: str | None, **options: Any) -> None:
    from acrosense.expansion.rewriting import rewrite

    if output_format:
        emit(({"doc": it.id, "text": rewrite(it, **options)} for it in found), ["doc", "text"], output_format)
        return
    separator = ""
    for document in found:
        text = rewrite(document, **options)
        sys.stdout.buffer.write((separator + text).encode(errors="replace"))
        separator = "" if text.endswith("\n") else "\n"
    sys.stdout.flush()


def _expand_in_bulk(
    paths: tuple[str, ...], out: str | None, output_format: str | None, **options: Any
) -> None:
    from acrosense.mining import expand_corpus

    on_terminal = out is None and sys.stdout.isatty()
    if output_format == "table" or (on_terminal and output_format == "parquet"):
        raise click.UsageError("Parquet goes to a file or a pipe, and a table takes no --out or engine.")
    with progress_bars() as progress:
        expand_corpus(paths or "-", out, output_format, progress=None if on_terminal else progress, **options)
