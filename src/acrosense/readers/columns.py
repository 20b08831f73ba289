"""Which columns of a table, or keys of a JSON record, hold the text, the id, the year and the link."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from acrosense.readers.source import Source
from acrosense.records import Document, Record

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d|21\d\d)(?:(?:0[1-9]|1[0-2])[0-3]\d)?(?!\d)")
_LISTED = 40


class Columns(Record, frozen=True):
    """The names of the columns in each role. Texts are joined; of the others, the first filled one counts."""

    text: tuple[str, ...]
    id: tuple[str, ...]
    year: tuple[str, ...]
    url: tuple[str, ...]

    def document(self, row: Mapping[str, Any], file: str, number: int) -> Document:
        return Document(
            join_texts([as_text(row.get(name)) for name in self.text]),
            _first(row, self.id) or f"{file}:{number}",
            next(filter(None, (year_of(as_text(row.get(name))) for name in self.year)), None),
            _first(row, self.url),
        )


def recognise(names: Iterable[str], text_column: str | None = None) -> Columns:
    """The roles of the columns `names`. `text` is empty if none of them is known to hold text."""
    names = list(names)
    roles = {role: matching(names, usual) for role, usual in _usual_names().items()}
    if text_column is not None:
        text = (text_column,) if text_column in names else matching(names, [text_column])[:1]
    else:
        body = roles["abstract"][:1] + roles["text"][:1] or roles["other text"][:1]
        text = roles["title"][:1] + body
    return Columns(text, roles["id"], roles["year"], roles["url"])


def has_text(names: Iterable[str], text_column: str | None = None) -> bool:
    return bool(recognise(names, text_column).text)


def matching(names: Sequence[str], usual: Iterable[str]) -> tuple[str, ...]:
    """Those of `names` that are `usual` ones, in that order, whatever their case, spaces and punctuation."""
    rank = {_plain(name): index for index, name in reversed(list(enumerate(usual)))}
    return tuple(
        sorted((name for name in names if _plain(name) in rank), key=lambda name: rank[_plain(name)])
    )


def no_text_cause(source: Source, names: Iterable[str]) -> str:
    wanted = f"no column is named '{source.text_column}'" if source.text_column else "no text column"
    return f"{wanted} among {listing(names)}"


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
        return join_texts(map(as_text, value.values() if isinstance(value, dict) else value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _first(row: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    for name in names:
        if value := as_text(row.get(name)).strip():
            return value
    return None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _usual_names() -> dict[str, list[str]]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return {role: names.split(", ") for role, names in (line.split("\t") for line in lines)}
