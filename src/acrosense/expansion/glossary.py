"""A user's own list of short forms and their meanings."""

import logging
from collections.abc import Iterable, Mapping

from acrosense.errors import AcrosenseError, InputError
from acrosense.files import PathLike
from acrosense.wrapping import one_line

log = logging.getLogger(__name__)

GlossarySource = PathLike | Mapping[str, str | Iterable[str]]
Glossary = dict[str, list[str]]

_COLUMNS = {
    "short": ["short form", "abbreviation", "abbreviations", "abbr", "abbrev", "acronym", "acronyms",
              "initialism", "sf", "singkatan", "akronim", "term", "key"],
    "long": ["long form", "expansion", "full form", "full name", "stands for", "meaning", "definition", "lf",
             "kepanjangan", "arti", "sense", "name", "description", "value"],
}  # fmt: skip


def read_glossary(source: GlossarySource) -> Glossary:
    """Each short form's long forms, from a table with a row a sense, or a mapping to one or several."""
    glossary: Glossary = {}
    for short, long in _mapped(source) if isinstance(source, Mapping) else _rows(source):
        longs = glossary.setdefault(one_line(short), [])
        if one_line(long).casefold() not in map(str.casefold, longs):
            longs.append(one_line(long))
    if not glossary and not isinstance(source, Mapping):
        log.warning("%s has no entries.", source)
    return glossary


def _mapped(source: Mapping[str, str | Iterable[str]]) -> Iterable[tuple[str, str]]:
    for short, given in source.items():
        longs = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        for long in longs:
            if not all(isinstance(form, str) and form.strip() for form in (short, long)):
                raise AcrosenseError(f"the glossary entry {short!r}: {long!r} must be two non-empty strings")
            yield short, long


def _rows(path: PathLike) -> Iterable[tuple[str, str]]:
    from acrosense.readers import read_table

    for row in read_table(path, _COLUMNS, positional=True):
        if row["short"] and row["long"]:
            yield row["short"], row["long"]
        elif row["short"] or row["long"]:
            cause = f"'{row['short'] or row['long']}' has no {'long' if row['short'] else 'short'} form"
            raise InputError(path, cause, row["place"], "fill it in or remove the row")
