# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment"
"""A text's words and sentences, and the k-grams beside each short form (Algorithm 2 of Abidin et al.)."""

from collections.abc import Callable
from typing import NamedTuple

import cython
import numpy as np
from numpy.typing import NDArray

from acrosense.definitions.eight_features.short_forms import ShortForm, lower

# A longer word or gap is not prose. It ends the sentence, which bounds the length of a long form.
LONGEST_RUN = cython.declare(cython.Py_ssize_t, 64)


class Words(NamedTuple):
    """`lowered` is the text's code points; the rest have an item a word.

    `function` marks the conjunctions and prepositions.
    """

    text: str
    lowered: NDArray[np.uint32]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    opens_sentence: NDArray[np.uint8]
    capitalised: NDArray[np.uint8]
    function: NDArray[np.uint8]


def split_words(text: str, function_words: frozenset[str]) -> Words:
    lowered: str = lower(text)
    size: cython.Py_ssize_t = len(text)
    spans = np.empty((2, size // 2 + 1), np.int64)
    marks = np.empty((3, size // 2 + 1), np.uint8)
    span: cython.longlong[:, ::1] = spans.data
    mark: cython.uchar[:, ::1] = marks.data
    count: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = 0
    after_long_run: cython.bint = True
    while start < size:
        first: cython.Py_UCS4 = text[start]
        if not first.isalnum():
            start += 1
            continue
        opens: cython.bint = after_long_run or _ends_sentence(text, end, start)
        end = _word_end(text, start)
        after_long_run = end - start > LONGEST_RUN
        span[0, count] = start
        span[1, count] = end
        mark[0, count] = opens or after_long_run
        mark[1, count] = first.isupper()
        mark[2, count] = lowered[start:end] in function_words
        count += 1
        start = end
    code_points = np.frombuffer(bytearray(lowered, "utf-32-le", "surrogatepass"), "<u4")
    return Words(text, code_points, *spans[:, :count], *marks[:, :count])


def k_grams(
    words: Words, candidate: Callable[[str], ShortForm | None], start: cython.Py_ssize_t, wanted: cython.int
) -> tuple[NDArray[np.int64], list[ShortForm], int]:
    """The pairs of the short forms from word `start` on, until there are about `wanted`.

    Returns the pairs, their short forms, and the word to go on from. A pair is a row of word numbers:
    the short form's, then the long form's first and last; and last of all its index in the short forms.
    """
    text: str = words.text
    starts: cython.longlong[::1] = words.starts.data
    ends: cython.longlong[::1] = words.ends.data
    opens: cython.uchar[::1] = words.opens_sentence.data
    pairs = np.empty((wanted, 4), np.int64)
    rows: cython.longlong[:, ::1] = pairs.data
    forms: list[ShortForm] = []
    size: cython.Py_ssize_t = len(words.starts)
    count: cython.Py_ssize_t = 0
    word: cython.Py_ssize_t = start
    while word < size and count < wanted:
        form = candidate(text[starts[word] : ends[word]])
        if form is not None:
            window: cython.Py_ssize_t = form.window
            if count + window * window > len(pairs):
                pairs = np.resize(pairs, (wanted + window * window, 4))
                rows = pairs.data
            left: cython.Py_ssize_t = word
            while word - left < window and not opens[left]:
                left -= 1
            right: cython.Py_ssize_t = word
            while right - word < window and right + 1 < size and not opens[right + 1]:
                right += 1
            count = _add_k_grams(rows, count, word, left, word - 1, len(forms))
            count = _add_k_grams(rows, count, word, word + 1, right, len(forms))
            forms.append(form)
        word += 1
    return pairs[:count], forms, word


def utf8_slices(
    text: str, starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Slices of a text as Arrow stores strings: the bounds of each, and their UTF-8 end to end."""
    first = int(starts.min())
    encoded = np.frombuffer(bytearray(text[first : ends.max()] + " ", "utf-8", "replace"), np.uint8)
    places = np.flatnonzero(encoded & 0xC0 != 0x80)  # Where each character's bytes start.
    origins, bounds = places[starts - first], np.zeros(len(starts) + 1, np.int32)
    np.cumsum(places[ends - first] - origins, out=bounds[1:])
    joined = np.empty(bounds[len(starts)], np.uint8)
    source: cython.uchar[::1] = encoded.data
    target: cython.uchar[::1] = joined.data
    origin: cython.longlong[::1] = origins.astype(np.int64).data
    bound: cython.int[::1] = bounds.data
    row: cython.Py_ssize_t
    at: cython.Py_ssize_t
    for row in range(len(origins)):
        shift: cython.Py_ssize_t = origin[row] - bound[row]
        for at in range(bound[row], bound[row + 1]):
            target[at] = source[at + shift]
    return bounds, joined


@cython.cfunc
def _add_k_grams(
    rows: cython.longlong[:, ::1],
    count: cython.Py_ssize_t,
    short: cython.Py_ssize_t,
    left: cython.Py_ssize_t,
    right: cython.Py_ssize_t,
    form: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Add each run of two or more of the words `left` to `right`: under n² / 2 rows for n words."""
    first: cython.Py_ssize_t
    last: cython.Py_ssize_t
    for first in range(left, right):
        for last in range(first + 1, right + 1):
            rows[count, 0] = short
            rows[count, 1] = first
            rows[count, 2] = last
            rows[count, 3] = form
            count += 1
    return count


@cython.cfunc
def _word_end(text: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """A word is letters and digits, with any single hyphens and apostrophes between them."""
    size: cython.Py_ssize_t = len(text)
    end: cython.Py_ssize_t = start + 1
    while end < size:
        character: cython.Py_UCS4 = text[end]
        if not character.isalnum():
            if character not in "-'’" or end + 1 == size:
                break
            character = text[end + 1]
            if not character.isalnum():
                break
        end += 1
    return end


@cython.cfunc
def _ends_sentence(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Whether the gap between two words holds an empty line, or a full stop and then a space."""
    stopped: cython.bint = False
    line_ends: cython.int = 0
    at: cython.Py_ssize_t
    for at in range(start, end):
        character: cython.Py_UCS4 = text[at]
        stopped = stopped or character in ".!?"
        line_ends += character == "\n"
        if line_ends == 2 or (stopped and character.isspace()):
            return True
    return end - start > LONGEST_RUN
