"""The word lists of the method: Algorithm 1's dictionary, and the conjunctions and prepositions."""

import re
from functools import cache

from acrosense import languages
from acrosense.definitions.eight_features.short_forms import lower
from acrosense.errors import InputError
from acrosense.files import PathLike

LANGUAGE = "id"

_COMMENT = re.compile("#.*")
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")


@cache
def function_words() -> frozenset[str]:
    return _words(languages.data_path(LANGUAGE, "function_words.txt").read_text("utf-8"))


@cache
def _bundled() -> frozenset[str]:
    return _words(languages.data_path(LANGUAGE, "words.txt").read_text("utf-8"))


def read_dictionary(path: PathLike | None = None) -> frozenset[str]:
    """The bundled word list, or every word in the file at `path`. `#` starts a comment."""
    if path is None:
        return _bundled()
    from acrosense.readers import read_text

    if words := _words(read_text(path)):
        return words
    raise InputError(path, "holds no words", remedy="give a text file with one word a line")


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(lower(_COMMENT.sub("", text))))
