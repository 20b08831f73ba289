"""Finding the places where a text says what a short form means."""

import re
from functools import cache
from importlib import import_module
from typing import Protocol

from acrosense import languages
from acrosense.definitions.letters import long_start
from acrosense.errors import AcrosenseError
from acrosense.files import PathLike
from acrosense.records import Definition

METHODS = ("ranker", "eight-features")

_BRACKETED = re.compile(r"\(([^\W_][\w/+.-]{1,11})[);,]")


class Finder(Protocol):
    def __call__(self, text: str, lang: str | None = None) -> list[Definition]: ...


def detect_language(text: str) -> str:
    """The code of the pack that fits the text best, or "und"."""
    words = text[:300].lower().split()
    votes = {code: sum(word in languages.pack(code).markers for word in words) for code in languages.codes()}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else languages.UNDETERMINED


def _bracketed(text: str, lang: str | None = None) -> list[Definition]:
    found = []
    for match in _BRACKETED.finditer(text):
        short, end = match[1], match.start() - (text[match.start() - 1] == " ")
        start = -1 if short.islower() else long_start(text, short, end)
        long = text[start:end]
        if start >= 0 and len(long) > len(short) and len(long.split()) <= len(short) + 3 and "(" not in long:
            found.append(Definition(short, long, match.start(1), match.end(1), start, end, 0.9))
    return found


@cache
def finder(method: str = "ranker", model: PathLike | None = None) -> Finder:
    """The finder of a method, with its shipped model or the one at `model`."""
    if method not in METHODS:
        raise AcrosenseError(f"unknown method {method!r}; use {' or '.join(METHODS)}")
    if method == "ranker":
        return _bracketed
    loaded: Finder = import_module("acrosense.definitions.eight_features").load_finder(model)
    return loaded


def find(
    text: str, lang: str | None = None, model: PathLike | None = None, method: str = "ranker"
) -> list[Definition]:
    """The definitions in a text, in order. The language is told from the text unless `lang` gives it."""
    return finder(method, model)(text, lang)
