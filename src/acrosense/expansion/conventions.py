"""How documents are written in a language, from its `editing.toml`."""

import re
import tomllib
from functools import cache

import msgspec

from acrosense import languages

Rules = tuple[tuple[str, str], ...]


class Conventions(msgspec.Struct, frozen=True):
    summary_headings: frozenset[str] = frozenset()
    body_headings: frozenset[str] = frozenset()
    caption_words: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    label_words: frozenset[str] = frozenset()
    plurals: Rules = ()
    singulars: Rules = ()


@cache
def conventions(lang: str) -> Conventions:
    path = languages.data_path(lang, "editing.toml")
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")) if path.exists() else {}, Conventions)


def inflect(long: str, rules: Rules) -> str:
    for pattern, ending in rules:
        inflected, changes = re.subn(pattern, ending, long, count=1)
        if changes:
            return inflected
    return long
