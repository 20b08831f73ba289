from itertools import chain, islice

import click

from acrosense.cli.finder_options import lang_option
from acrosense.cli.inputs import documents, input_options
from acrosense.cli.inventory_option import inventory_option
from acrosense.cli.output import FORMATS, emit


@click.command()
@input_options
@click.option(
    "--accept",
    multiple=True,
    metavar="FILE|LIST",
    help="Short forms that need no definition: a file with one a line, or a list such as BMI,ECG.",
)
@inventory_option
@lang_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["lines", *FORMATS], case_sensitive=False),
    default="lines",
    show_default=True,
    help="Output format.",
)
def command(
    paths: tuple[str, ...],
    text_column: str | None,
    skip_bad: bool,
    accept: tuple[str, ...],
    inventory: str | None,
    lang: str | None,
    output_format: str,
) -> None:
    """Report abbreviations that an editor would query.

    These are the ones never defined, used before their definition, defined twice, defined in conflicting
    ways, or defined and never used. The exit status is 1 if there are any.

    \b
    acrosense check manuscript.docx
    acrosense check docs/ --accept accepted.txt
    """
    from acrosense.expansion.report import Finding, accepted_forms, check

    accepted = accepted_forms(accept)
    findings = (
        (document.id or "", finding)
        for document in documents(paths, text_column, skip_bad)
        for finding in check(document, inventory, accepted, lang)
    )
    first = list(islice(findings, 1))
    if output_format == "lines":
        for name, finding in chain(first, findings):
            click.echo(finding.as_line(name).encode(errors="replace"))
    else:
        rows = ({"doc": name, **finding.to_dict()} for name, finding in chain(first, findings))
        emit(rows, ["doc", *Finding.__struct_fields__], output_format, ["doc", "kind", "message"])
    click.get_current_context().exit(1 if first else 0)
