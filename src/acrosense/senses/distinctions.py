# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The differences of wording that settle, without a model, that two long forms name different things."""

from collections.abc import Sequence

import cython

from acrosense.senses.difference import Difference, share_stem
from acrosense.senses.forms import LETTER, PLAIN, Form, Word
from acrosense.senses.wording import AGENTS

# Two degrees of commonness: a word that is no typing error, and one that is no rare spelling either.
_ESTABLISHED = 4
_COMMON = 6


def plainly_differ(difference: Difference) -> bool:
    """Whether a whole word makes the two forms name different things, however alike they are otherwise."""
    if _names_what_acts_on(difference.a, difference.a_free) or _names_what_acts_on(
        difference.b, difference.b_free
    ):
        return True
    a, b = difference.a, difference.b
    if _mostly_extra(a, difference.a_extra) and _mostly_extra(b, difference.b_extra):
        return True
    # The fewer words there are in common, the more one word decides.
    shared: cython.int = len(difference.shared)
    if shared <= 1:
        for x, y in difference.respelt:
            if _are_look_alikes(x, y):
                return True
        for word in difference.nested:
            if word.kind == LETTER:  # Protein C is not any protein whose name starts with c.
                return True
    return shared <= 2 and rivals(difference) > 0


@cython.cfunc
def _mostly_extra(form: Form, extra: list[Word]) -> cython.bint:
    return 2 * content_weight(extra) >= weight(form.words)


@cython.cfunc
def _names_what_acts_on(form: Form, free: int) -> cython.bint:
    """Whether the form adds a last word such as "inhibitor"."""
    last = len(form.texts) - 1
    return free >> last == 1 and form.texts[last] in AGENTS


@cython.cfunc
def _are_look_alikes(x: Word, y: Word) -> cython.bint:
    """Whether both words are too common to be misspellings, and neither is formed from the other."""
    if x.commonness < _COMMON or y.commonness < _COMMON:
        return False
    return not (x.text.endswith(y.text) or y.text.endswith(x.text) or share_stem(x.text, y.text))


def rivals(difference: Difference) -> int:
    """How many pairs of different words compete for one letter, as renal and respiratory do in ARF."""
    count: cython.int = 0
    for x in difference.a_extra:
        for y in difference.b_extra:
            if x.text[0] == y.text[0] and not (x.generic and y.generic):
                count += is_established(x) and is_established(y)
    return count


@cython.ccall
def is_established(word: Word) -> cython.bint:
    return word.commonness >= _ESTABLISHED and word.kind == PLAIN and len(word.text) > 2


@cython.ccall
def weight(words: Sequence[Word]) -> cython.int:
    total: cython.int = 0
    for word in words:
        total += word.weight
    return total


@cython.ccall
def content_weight(words: Sequence[Word]) -> cython.int:
    """The weight without generic words, numbers and other marks."""
    return weight([word for word in words if word.kind == PLAIN and not word.generic])
