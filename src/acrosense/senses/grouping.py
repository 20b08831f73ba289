"""Long forms grouped by sense."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W_]+")


def _key(long: str) -> str:
    return "".join(word.removesuffix("s") for word in _WORD.findall(long.lower())).replace("oe", "e")


def same_sense(a: str, b: str, short: str | None = None) -> bool:
    return _key(a) == _key(b)


def cluster(longs: Iterable[str], short: str | None = None) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for long in dict.fromkeys(longs):
        groups.setdefault(_key(long), []).append(long)
    return list(groups.values())
