"""Abbreviations that general readers know, from each language's `well_known.tsv`."""

from collections.abc import Mapping
from functools import cache

from acrosense import languages


@cache
def well_known(lang: str) -> Mapping[str, str]:
    """Each well-known short form's usual meaning outside specialist writing."""
    return {short: long for short, long, _ in _rows(lang)}


@cache
def everyday(lang: str) -> frozenset[str]:
    """The well-known short forms that an editor would not ask any author to define."""
    return frozenset(short for short, _, mark in _rows(lang) if mark == "yes")


def _rows(lang: str) -> list[list[str]]:
    path = languages.data_path(lang, "well_known.tsv")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [line.split("\t") for line in lines[1:]]
