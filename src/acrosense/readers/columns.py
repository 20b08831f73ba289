"""Which columns of a table, or keys of a JSON record, hold the text, the id, the year and the link."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

from acrosense.errors import InputError
from acrosense.readers.non_prose import reads_as_prose
from acrosense.readers.word_lists import word_lists
from acrosense.records import Document, Record

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d|21\d\d)(?:(?:0[1-9]|1[0-2])[0-3]\d)?(?!\d)")
_DAYS_BEFORE_1970 = 25569
_LISTED = 40
_REMEDY = "choose the text column with --text-column"
# What R, pandas, databases and Scopus write for an empty cell.
_MISSING = (
    "NA",
    "N/A",
    "#N/A",
    "n/a",
    "NaN",
    "nan",
    "NULL",
    "null",
    "None",
    "\\N",
    "[No abstract available]",
)


# Where a row stands, such as "line 3", and its cells by column name.
Row = tuple[str, Mapping[str, Any]]


class Schema(Protocol):
    """The columns that a caller wants from a table."""

    # The names to assume for a table without a header. Empty if a header is needed.
    default_header: tuple[str, ...]

    def pick(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Those of `names` that are of use; none if a needed column is missing."""

    def refusal(self, file: str, names: tuple[str, ...], place: str | None) -> InputError:
        """The error for a table that has only these columns."""


class DocumentSchema:
    """The Schema of a corpus: some text, and perhaps an id, a year and a link."""

    default_header: tuple[str, ...] = ()

    def __init__(self, text_column: str | None) -> None:
        self.text_column = text_column

    def pick(self, names: tuple[str, ...]) -> tuple[str, ...]:
        roles = _recognise(names, self.text_column)
        return roles.text and tuple(
            dict.fromkeys(roles.text + roles.id + roles.year + roles.url + roles.doubtful)
        )

    def refusal(self, file: str, names: tuple[str, ...], place: str | None) -> InputError:
        wanted = f"no column is named '{self.text_column}'" if self.text_column else "no text column"
        return InputError(file, f"{wanted} among {listing(names)}", place, _REMEDY)

    def document(self, row: Row, file: str, number: int) -> Document:
        place, cells = row
        roles = _recognise(tuple(cells), self.text_column)
        for name in roles.doubtful:
            if "." in (cell := as_text(cells[name])) and reads_as_prose(cell):
                cause = f"it is unclear whether '{name}' holds the text; the columns are {listing(cells)}"
                raise InputError(file, cause, place, _REMEDY)
        texts = [text for name in roles.text if (text := as_text(cells[name])) not in _MISSING]
        if len(texts) > 1 and texts[-1].startswith(texts[0] + "\n"):
            del texts[0]
        return Document(
            join_texts(texts),
            _first(cells, roles.id) or f"{file}:{number}",
            next(filter(None, (_year_in(cells[name]) for name in roles.year)), None) if roles.year else None,
            _first(cells, roles.url),
        )


class _Roles(Record, frozen=True):
    """The names of the columns in each role. Texts are joined; of the others, the first filled one counts.

    Where only a title is recognised, the text may be in any of the `doubtful` columns.
    """

    text: tuple[str, ...]
    id: tuple[str, ...]
    year: tuple[str, ...]
    url: tuple[str, ...]
    doubtful: tuple[str, ...]


@lru_cache(256)
def _recognise(names: tuple[str, ...], text_column: str | None) -> _Roles:
    roles = {role: matching(names, usual) for role, usual in word_lists("columns").items()}
    doubtful: tuple[str, ...] = ()
    if text_column is not None:
        text = (text_column,) if text_column in names else matching(names, [text_column])[:1]
    else:
        body = roles["abstract"][:1] + roles["text"][:1] or roles["other text"][:1]
        text = roles["title"][:1] + body
        if not body:
            known = {name for found in roles.values() for name in found}
            doubtful = tuple(name for name in names if name not in known)
    return _Roles(text, roles["id"], roles["year"], roles["url"], doubtful)


def _year_in(value: object) -> int | None:
    """A date may be a count of milliseconds or seconds since 1970, or a spreadsheet's days since 1900."""
    text = as_text(value)
    number = int(text) if text.isdecimal() and len(text) < 14 else 0
    if 10**8 < number < 4 * 10**12:
        return time.gmtime(number // 1000 if number > 4 * 10**9 else number).tm_year
    if _DAYS_BEFORE_1970 < number < 3 * _DAYS_BEFORE_1970:
        return time.gmtime((number - _DAYS_BEFORE_1970) * 86400).tm_year
    return year_of(text)


def matching(names: Sequence[str], usual: Iterable[str]) -> tuple[str, ...]:
    """Those of `names` that are `usual` ones, in that order, whatever their case, spaces and punctuation."""
    rank = {_plain(name): index for index, name in reversed(list(enumerate(usual)))}
    return tuple(
        sorted((name for name in names if _plain(name) in rank), key=lambda name: rank[_plain(name)])
    )


def listing(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names if name]
    more = f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else ""
    return ", ".join(shown[:_LISTED]) + more or "its empty columns"


def join_texts(texts: Iterable[str]) -> str:
    """A title, an abstract and so on as one text, a line each. Any one of them alone counts."""
    return "\n".join([text for text in texts if text and not text.isspace()])


def year_of(date: str) -> int | None:
    """The year of a date, however it is spelled, if it has all four digits."""
    found = _YEAR.search(date)
    return int(found[1]) if found else None


def as_text(value: object) -> str:
    """A cell as text. Spreadsheets hold whole numbers as floats, and JSON holds paragraphs as lists."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, list | dict):
        return join_texts(map(as_text, _leaves(value)))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _leaves(value: object) -> Iterator[object]:
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), list | dict):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
        else:
            yield value


def _first(row: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    for name in names:
        if (value := as_text(row[name]).strip()) and value not in _MISSING:
            return value
    return None


def _plain(name: str) -> str:
    """A full stop is kept at the end, where it shows a sentence rather than a name."""
    return "".join(filter(str.isalnum, name.casefold())) + "." * name.endswith(".")
