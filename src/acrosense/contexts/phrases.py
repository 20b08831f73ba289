# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""Phrases whose initials spell a short form, in a text that never says so."""

from collections.abc import Set
from typing import Any

import cython

from acrosense.contexts.terms import Words

REACH = cython.declare(cython.Py_ssize_t, 1500)  # words searched on each side of the first use
MOST_LETTERS = 8
MOST_PHRASES = 24


def best_phrase(
    words: Words, short: str, offset: int, stop_words: Set[str], longs: list[str]
) -> tuple[int | None, str, int]:
    """Which of `longs` the best phrase is, if any, the phrase or "", and its number of uses."""
    phrases = _spelling_phrases(words, short, offset, stop_words)
    if not phrases:
        return None, "", 0
    keys = [_key(phrase) for phrase in phrases]
    long: str
    key: str
    for index, long in enumerate(longs):
        for key in keys:
            if 0 <= len(long) - len(key) <= 1 and _key(long) == key:
                return index, phrases[keys.index(key)], keys.count(key)
    repeats, capitals, phrase = max(
        [(keys.count(key), has_capitals(phrase), phrase) for key, phrase in zip(keys, phrases, strict=True)]
    )
    # Any two initials meet now and then, and so do three if words may be skipped between them.
    length: cython.Py_ssize_t = _key(phrase).count(" ") + 1
    by_chance = repeats == 1 and not capitals and (length == 2 or len(short) < min(length, 5))
    return (None, "", 0) if by_chance else (None, phrase, repeats)


def has_capitals(phrase: str) -> bool:
    return phrase[0].isupper() and phrase.rpartition(" ")[2][0].isupper()


@cython.cfunc
def _key(long: str) -> str:
    return long.lower().replace("-", " ").removesuffix("s")


def _spelling_phrases(words: Words, short: str, offset: int, stop_words: Set[str]) -> list[str]:
    """Each run of words near `offset` with the letters of `short` as initials. Stop words may be skipped."""
    letters: str = short.lower()
    if not letters.isalnum():
        letters = letters.replace("-", "").replace(".", "").replace("&", "")
    found: list[str] = []
    if not (2 <= len(letters) <= MOST_LETTERS and letters.isascii()):
        return found
    text: str = words.text
    cells: cython.uint[::1] = words.cells
    count: cython.Py_ssize_t = words.count
    centre: cython.Py_ssize_t = words.index_at(offset)
    initial: cython.uint = ord(letters[0])
    first: cython.Py_ssize_t
    for first in range(max(0, centre - REACH), min(count, centre + REACH)):
        if _initial(text, cells[3 * first + 1]) == initial:
            last: cython.Py_ssize_t = _last_word(text, cells, count, first, letters, stop_words)
            if (
                last > 0
                and _is_content(text, cells, first, stop_words)
                and _is_content(text, cells, last, stop_words)
            ):
                found.append(text[cells[3 * first + 1] : cells[3 * last + 2]])
                if len(found) == MOST_PHRASES:
                    break
    return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _initial(text: str, at: cython.Py_ssize_t) -> cython.uint:
    character: cython.Py_UCS4 = text[at]
    code: cython.uint = ord(character)
    return code | 32


@cython.cfunc
def _is_content(text: str, cells: cython.uint[::1], word: cython.Py_ssize_t, stop_words: Any) -> cython.bint:
    return (
        not cells[3 * word] & 1 and text[cells[3 * word + 1] : cells[3 * word + 2]].lower() not in stop_words
    )


@cython.cfunc
def _last_word(
    text: str,
    cells: cython.uint[::1],
    count: cython.Py_ssize_t,
    first: cython.Py_ssize_t,
    letters: str,
    stop_words: Any,
) -> cython.Py_ssize_t:
    """The word that supplies the last letter, or 0."""
    matched: cython.Py_ssize_t = 1
    skipped: cython.Py_ssize_t = 0
    word: cython.Py_ssize_t
    for word in range(first + 1, count):
        start: cython.Py_ssize_t = cells[3 * word + 1]
        gap: cython.Py_UCS4 = text[start - 1]
        if cells[3 * word - 1] + 1 != start or gap not in " -":
            break
        if _initial(text, start) == _initial(letters, matched):
            matched += 1
            if matched == len(letters):
                return word
        elif (
            skipped < 2
            and cells[3 * word + 2] - start <= 3
            and not _is_content(text, cells, word, stop_words)
        ):
            skipped += 1
        else:
            break
    return 0
