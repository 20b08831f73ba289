# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Matching a short form's letters to the words before its bracket."""

import cython


def long_start(text: str, short: str, end: cython.Py_ssize_t) -> int:
    """Where the shortest run of words up to `end` that holds the letters of `short` starts, or -1."""
    floor: cython.Py_ssize_t = max(0, end - 20 * len(short) - 20)
    at: cython.Py_ssize_t = end
    letters = [letter for letter in short.lower() if letter.isalnum()]
    index: cython.Py_ssize_t
    for index in range(len(letters) - 1, -1, -1):
        at -= 1
        while at >= floor and (
            text[at].lower() != letters[index] or (index == 0 and at > 0 and text[at - 1].isalnum())
        ):
            at -= 1
        if at < floor:
            return -1
    return at if letters else -1
