"""Labelled pairs of a short form and a long form, and the files that hold them."""

import re
from collections.abc import Iterator
from pathlib import Path

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.records import Record
from acrosense.wrapping import one_line

MAX_LINE = 10_000

_LABELS = {
    **dict.fromkeys(["1", "+1", "1.0", "positive", "true"], True),
    **dict.fromkeys(["-1", "−1", "-1.0", "0", "0.0", "negative", "false"], False),
}
_TABLES = frozenset([".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".parquet"])
_COLUMNS = {
    "short": ["short form", "acronym", "abbreviation", "akronim", "singkatan"],
    "long": ["long form", "expansion", "ekspansi", "kepanjangan"],
    "label": ["class", "target", "kelas"],
}
_SEPARATOR = re.compile("=>|::")
_FEATURE = re.compile(r"\d+:[-+.\deE]+")
_LABELLED = re.compile(r"(.*)(?:[\s,;]|=>|::)(.+)")
_SVM_LIGHT = re.compile(rf"(\S+)(?:\s+{_FEATURE.pattern})+\s*#(.*)")


class Pair(Record, frozen=True):
    """`label` says whether `long` is what `short` stands for."""

    short: str
    long: str
    label: bool


def read_pairs(path: PathLike) -> list[Pair]:
    """The pairs of a file of lines, or of a table with the columns short, long and label.

    A line is `short=>long label`, `short::long label` or SVM-light's `label 1:... # short=>long`.
    Its feature values are ignored, as are empty lines and those that start with `#`.
    """
    is_table = _TABLES.intersection(Path(Path(path).name.lower()).suffixes[-2:])
    pairs = list(_table_pairs(path) if is_table else _line_pairs(path))
    if not pairs:
        raise InputError(path, "holds no pairs", remedy="give a file of 'short=>long label' lines")
    return pairs


def _table_pairs(path: PathLike) -> Iterator[Pair]:
    from acrosense.readers import read_table

    for row in read_table(path, _COLUMNS, positional=True):
        try:
            yield _pair(row["short"], row["long"], row["label"])
        except ValueError as error:
            raise InputError(path, str(error), row["place"], "correct the row or remove it") from None


def _line_pairs(path: PathLike) -> Iterator[Pair]:
    from acrosense.readers import read_lines

    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if line and not line.startswith("#"):
            try:
                yield _pair(*_fields(line))
            except ValueError as error:
                remedy = "write each pair as in 'KPK=>Komisi Pemberantasan Korupsi 1'"
                raise InputError(path, str(error), f"line {number}", remedy) from None


def _fields(line: str) -> tuple[str, str, str]:
    if len(line) > MAX_LINE:
        raise ValueError(f"the line is over {MAX_LINE:,} characters long")
    if not _SEPARATOR.search(line):
        raise ValueError("there is no => or :: between a short form and a long form")
    if match := _SVM_LIGHT.fullmatch(line):
        label, forms = "" if match[1] == "0" else match[1], match[2]  # Here 0 means not yet labelled.
    else:
        words = line.split()
        while _FEATURE.fullmatch(words[-1]):
            words.pop()
        match = _LABELLED.fullmatch(" ".join(words))
        forms, label = match.groups() if match else (line, "")
    short, *long = _SEPARATOR.split(forms, maxsplit=1)
    return short, "".join(long), label


def _pair(short: str, long: str, label: str) -> Pair:
    if label.lower() not in _LABELS:
        found = f" (found {label[:20]!r})" if label else ""
        raise ValueError(f"the pair has no label, 1 for right or -1 for wrong{found}")
    if not (short.strip() and long.strip()):
        raise ValueError("the short form or the long form is missing")
    return Pair(short.strip(), one_line(long), _LABELS[label.lower()])
