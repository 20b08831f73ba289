import sys
from collections.abc import Iterable, Iterator

import click
from msgspec import defstruct
from msgspec.structs import asdict, astuple

from acrosense import definitions
from acrosense.cli.finder_options import finder_options
from acrosense.cli.inputs import documents, input_options
from acrosense.cli.output import emit, format_option
from acrosense.definitions.explanation import marked
from acrosense.records import Definition, Document
from acrosense.rows import Row, write_jsonl

Found = Iterable[tuple[Document, list[Definition]]]

_COLUMNS = ["doc", *Definition.__struct_fields__]
# Quicker to make and to encode than a dict, which matters when a corpus is piped through.
_Line = defstruct("_Line", _COLUMNS, gc=False)


@click.command()
@input_options
@finder_options
@click.option("--explain", is_flag=True, help="Show which letters matched where.")
@format_option("bioc", "ab3p")
def command(
    paths: tuple[str, ...],
    text_column: str | None,
    skip_bad: bool,
    lang: str | None,
    model: str | None,
    method: str,
    explain: bool,
    output_format: str,
) -> None:
    """Find the abbreviations that documents define.

    Reads files, folders or standard input. Each row is one definition, with its offsets in the
    document's text and the probability that it is right.

    \b
    acrosense find paper.pdf
    acrosense find abstracts/ --format csv > definitions.csv
    echo "The heart rate (HR) rose." | acrosense find --explain
    """
    find = definitions.finder(method, model)
    found = ((document, find(document.text, lang)) for document in documents(paths, text_column, skip_bad))
    if output_format in ("bioc", "ab3p"):
        from acrosense.integrations.annotations import write_ab3p, write_bioc

        if explain:
            raise click.UsageError(f"--explain has no place in the {output_format} format.")
        (write_bioc if output_format == "bioc" else write_ab3p)(found, sys.stdout.buffer)
        sys.stdout.flush()
    elif explain:
        columns = [*_COLUMNS, "matched", "letters"]
        emit(_explained(found, lang), columns, output_format, ["doc", "short", "matched", "score"])
    elif output_format == "jsonl":
        lines = (_Line(document.id, *astuple(one)) for document, some in found for one in some)
        write_jsonl(lines, sys.stdout.buffer)
        sys.stdout.flush()
    else:
        rows = ({"doc": document.id, **asdict(one)} for document, some in found for one in some)
        emit(rows, _COLUMNS, output_format, ["doc", "short", "long", "score"])


def _explained(found: Found, lang: str | None) -> Iterator[Row]:
    for document, some in found:
        for one in some:
            letters = definitions.explain(document.text, one, lang)
            yield {"doc": document.id, **asdict(one), "matched": marked(one, letters), "letters": letters}
