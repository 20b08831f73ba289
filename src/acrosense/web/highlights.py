"""A text in pieces, each with whether to stress it. Templates turn these into markup, so text stays text."""

import re
from collections.abc import Iterable
from itertools import groupby

from acrosense.definitions import explain
from acrosense.records import Definition

Pieces = list[tuple[str, bool]]


def letters(short: str, long: str) -> Pieces:
    """Stress the letters of the long form that spell the short form."""
    start = len(long) + 2
    definition = Definition(short, long, start, start + len(short), 0, len(long), 1.0)
    places = {match.long_at for match in explain(f"{long} ({short})", definition)}
    runs = groupby(enumerate(long), lambda letter: letter[0] in places)
    return [("".join(letter for _, letter in run), stressed) for stressed, run in runs]


def words(text: str, starts: Iterable[str]) -> Pieces:
    """Stress where words begin with any of `starts`, in any case."""
    return _split(rf"(?i)(?<!\w)({'|'.join(map(re.escape, starts))})", text)


def mentions(text: str, short: str) -> Pieces:
    return _split(rf"(?<!\w)({re.escape(short)}s?)(?!\w)", text)


def _split(pattern: str, text: str) -> Pieces:
    return [(piece, bool(number % 2)) for number, piece in enumerate(re.split(pattern, text))]
