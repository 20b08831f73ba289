"""Long forms whose senses someone has judged: the files of `train senses` and `evaluate senses`."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import read_records, read_table

MOST_LONG_FORMS = 5000

_COLUMNS = {
    "a": ["a", "long a", "long_a", "first", "left"],
    "b": ["b", "long b", "long_b", "second", "right"],
    "same": ["same", "label", "match"],
    "short": ["short", "short form", "abbreviation", "acronym"],
}
_ANSWERS = dict.fromkeys(["true", "yes", "y", "1", "1.0", "same"], True)
_ANSWERS |= dict.fromkeys(["false", "no", "n", "0", "0.0", "different"], False)
_SHAPES = 'each record is {"short": ..., "groups": [[...], ...]} or {"a": ..., "b": ..., "same": true}'


class Labelled(msgspec.Struct, frozen=True):
    """Long forms by sense. A judged pair is one group of two, or two groups of one."""

    groups: list[list[str]]
    short: str | None = None

    @property
    def senses(self) -> dict[str, int]:
        """Each long form's group. One that is listed in several belongs to the last."""
        return {long: number for number, longs in enumerate(self.groups) for long in longs}


class _Row(msgspec.Struct):
    short: str | None = None
    groups: list[list[str]] | None = None
    a: str | None = None
    b: str | None = None
    same: bool | int | str | None = None


def read_labelled(path: PathLike) -> list[Labelled]:
    """Groups or pairs from JSON or JSON Lines, or pairs from a table with the columns a, b and same."""
    labelled = [_checked(row, path, place) for place, row in _rows(path)]
    if not labelled:
        raise InputError(path, "no labelled long forms", remedy=_SHAPES)
    return labelled


def digest(labelled: Sequence[Labelled]) -> str:
    return hashlib.sha256(msgspec.json.encode(labelled)).hexdigest()[:16]


def _rows(path: PathLike) -> Iterator[tuple[str, _Row]]:
    if {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet"} & {end.lower() for end in Path(path).suffixes}:
        for cells in read_table(path, _COLUMNS, required=["a", "b", "same"]):
            yield (
                cells["place"],
                _Row(cells.get("short") or None, None, cells["a"], cells["b"], cells["same"]),
            )
    else:
        for number, row in enumerate(read_records(path, _Row), 1):
            yield f"record {number}", row


def _checked(row: _Row, path: PathLike, place: str) -> Labelled:
    if row.groups is not None:
        if sum(map(len, row.groups)) > MOST_LONG_FORMS:
            raise InputError(path, f"more than {MOST_LONG_FORMS:,} long forms", place, "split the record")
        return Labelled(row.groups, row.short)
    if not row.a or not row.b or row.same is None:
        raise InputError(path, "neither groups nor a whole pair", place, _SHAPES)
    same = _ANSWERS.get(str(row.same).strip().lower())
    if same is None:
        raise InputError(path, f"'same' is {row.same!r}", place, "write true or false")
    return Labelled([[row.a, row.b]] if same else [[row.a], [row.b]], row.short)
