"""Forms as they read once the line breaks of their source are undone."""

import re

_HYPHEN_AT_LINE_END = re.compile(r"(?<=\w)([-‐\u00ad])[ \t]*[\r\n]\s*(?=(\w))")


def one_line(form: str, short: str | None = None) -> str:
    """The form with each run of white space as one space.

    Given a long form's `short` form, words split at a line's end are rejoined. The hyphen stays where the
    second part gives the short form a letter: low-density (LDL), but fibrillation (AF).
    """
    if short is not None and ("\n" in form or "\r" in form):
        letters = short.lower()[1:]
        form = _HYPHEN_AT_LINE_END.sub(
            lambda split: "-" * (split[1] != "\u00ad" and (not split[2].islower() or split[2] in letters)),
            form,
        )
    return " ".join(form.split())
