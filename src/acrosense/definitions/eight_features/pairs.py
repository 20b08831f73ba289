"""Labelled pairs of a short form and a long form, and the files that hold them."""

import re
from collections.abc import Sequence

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.records import Record

MAX_LINE = 10_000

_LABELS = {
    **dict.fromkeys(["1", "+1", "1.0", "positive", "true"], True),
    **dict.fromkeys(["-1", "−1", "-1.0", "0", "0.0", "negative", "false"], False),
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
    """The pairs of a file of `short=>long label` or `short::long label` lines, or of `svm_light_line`s.

    Feature values on a line are ignored, as are empty lines and those that start with `#`.
    """
    from acrosense.readers import read_lines

    pairs = []
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if line and not line.startswith("#"):
            try:
                pairs.append(_parse(line))
            except ValueError as error:
                remedy = "write each pair as 'KPK=>Komisi Pemberantasan Korupsi 1', with -1 for a wrong one"
                raise InputError(path, str(error), f"line {number}", remedy) from None
    if not pairs:
        raise InputError(path, "holds no pairs", remedy="give a file of 'short=>long label' lines")
    return pairs


def svm_light_line(short: str, long: str, values: Sequence[str]) -> str:
    """A pair in SVM-light's format, with the target 0, which there means not yet labelled."""
    numbered = " ".join([f"{number}:{value}" for number, value in enumerate(values, 1)])
    return f"0 {numbered} # {short}=>{' '.join(long.split())}\n"


def _parse(line: str) -> Pair:
    if len(line) > MAX_LINE:
        raise ValueError(f"the line is over {MAX_LINE:,} characters long")
    if match := _SVM_LIGHT.fullmatch(line):
        label, forms = match.groups()
        if label == "0":
            raise ValueError("the pair has no label yet: its first field is 0, not 1 or -1")
    else:
        words = line.split()
        while words and _FEATURE.fullmatch(words[-1]):
            words.pop()
        match = _LABELLED.fullmatch(" ".join(words))
        forms, label = match.groups() if match else (line, "")
    if not _SEPARATOR.search(line):
        raise ValueError("there is no => or :: between a short form and a long form")
    if label.lower() not in _LABELS:
        raise ValueError("the pair has no label")
    sides = [side.strip() for side in _SEPARATOR.split(forms, maxsplit=1)]
    if len(sides) < 2 or not all(sides):
        raise ValueError("the short form or the long form is missing")
    return Pair(sides[0], sides[1], _LABELS[label.lower()])
