# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The features of a Difference, by which the word-alignment model judges two long forms.

Each function gives the values of one aspect, in the order of the names above it.
"""

import cython
from rapidfuzz.distance import OSA, Indel, LCSseq, Postfix, Prefix

from acrosense.senses.difference import Difference, share_stem
from acrosense.senses.distinctions import content_weight, is_established, rivals, weight
from acrosense.senses.forms import GREEK_LETTER, LETTER, NUMBER, PLAIN, Form, Word
from acrosense.senses.lexicon import LOWER

_ABSENT = -9

_similarity = Indel.normalized_similarity
_edits = OSA.distance
_common_subsequence = LCSseq.similarity
_common_start = Prefix.similarity
_common_end = Postfix.similarity


def features(difference: Difference) -> list[float]:
    return [
        *_whole_forms(difference.a, difference.b),
        *_paired_words(difference),
        *_rests(difference.a_rest, difference.b_rest),
        *_respellings(difference.respelt),
        *_extra_words(difference),
        *_kinds_of_extra_word(difference.a_extra, difference.b_extra),
        *_short_form_fit(difference),
    ]


_WHOLE_FORMS = "likeness edits containment trigram_dice length length_gap words same_start same_end"


@cython.cfunc
def _whole_forms(a: Form, b: Form) -> tuple[float, ...]:
    size = len(a.key)
    return (
        _similarity(a.key, b.key),
        _edits(a.key, b.key),
        _common_subsequence(a.key, b.key) / size,
        2 * (a.grams & b.grams).bit_count() / (a.grams.bit_count() + b.grams.bit_count()),
        size,
        len(b.key) - size,
        len(b.words),
        _common_start(a.key, b.key) / size,
        _common_end(a.key, b.key) / size,
    )


_PAIRED_WORDS = "shared_words shared_weight swaps synonyms regrouped shortest_nested"


@cython.cfunc
def _paired_words(difference: Difference) -> tuple[float, ...]:
    nested = difference.nested
    return (
        len(difference.shared),
        weight(difference.shared),
        difference.swaps,
        difference.synonyms,
        difference.regrouped,
        min([len(word.text) for word in nested]) if nested else 0,
    )


_RESTS = "rest_likeness rest_edits rest_shorter rest_longer rest_start rest_end core_shorter core_longer"


@cython.cfunc
def _rests(a: str, b: str) -> tuple[float, ...]:
    """The core of a rest is what lies between the start and the end that both rests have."""
    start: cython.int = _common_start(a, b)
    end: cython.int = _common_end(a[start:], b[start:])
    shorter, longer = min(len(a), len(b)), max(len(a), len(b))
    return (
        _similarity(a, b),
        _edits(a, b),
        shorter,
        longer,
        start,
        end,
        shorter - start - end,
        longer - start - end,
    )


_RESPELT = "respelt derived unrelated worst_likeness worst_rarer worst_commoner worst_start worst_length"


@cython.cfunc
def _respellings(respelt: list[tuple[Word, Word]]) -> tuple[float, ...]:
    if not respelt:
        return 0, 0, 0, 1, _ABSENT, _ABSENT, _ABSENT, _ABSENT
    derived: cython.int = 0
    unrelated: cython.int = 0
    for x, y in respelt:
        if share_stem(x.text, y.text):
            derived += 1
        else:
            unrelated += is_established(x) and is_established(y)
    x, y = respelt[len(respelt) - 1]
    length = min(len(x.text), len(y.text))
    return (
        len(respelt),
        derived,
        unrelated,
        _similarity(x.text, y.text),
        min(x.commonness, y.commonness),
        max(x.commonness, y.commonness),
        _common_start(x.text, y.text) / length,
        length,
    )


_EXTRA = "extra_fewer extra_more extra_lighter extra_heavier extra_share extra_first extra_last rivals"


@cython.cfunc
def _extra_words(difference: Difference) -> tuple[float, ...]:
    a, b, a_extra, b_extra = difference.a, difference.b, difference.a_extra, difference.b_extra
    a_weight, b_weight = content_weight(a_extra), content_weight(b_extra)
    return (
        min(len(a_extra), len(b_extra)),
        max(len(a_extra), len(b_extra)),
        min(a_weight, b_weight),
        max(a_weight, b_weight),
        weight(a_extra + b_extra) / weight(a.words + b.words),
        (difference.a_free & 1) + (difference.b_free & 1),
        (difference.a_free >> len(a.words) - 1) + (difference.b_free >> len(b.words) - 1),
        rivals(difference),
    )


_KINDS = "generic names numbers ones greek letters marks_on_both"


@cython.cfunc
def _kinds_of_extra_word(a_extra: list[Word], b_extra: list[Word]) -> tuple[float, ...]:
    extra = a_extra + b_extra
    kinds = [word.kind for word in extra]
    return (
        len([word for word in extra if word.generic]),
        len([word for word in extra if word.case > LOWER and word.kind == PLAIN]),
        kinds.count(NUMBER),
        len([word for word in extra if word.text == "1"]),
        kinds.count(GREEK_LETTER),
        kinds.count(LETTER),
        any(kinds[: len(a_extra)]) and any(kinds[len(a_extra) :]),
    )


_SHORT_FORM_FIT = "initials_apart short_fit short_fit_gap short_length short_needs_extra"


@cython.cfunc
def _short_form_fit(difference: Difference) -> tuple[float, ...]:
    """How many of the short form's letters the initials give, and how many only the extra words give."""
    short, a, b = difference.short, difference.a.initials, difference.b.initials
    if not short:
        return Indel.distance(a, b), _ABSENT, _ABSENT, 0, _ABSENT
    a_fit, b_fit = _common_subsequence(short, a), _common_subsequence(short, b)
    a_loss = a_fit - _common_subsequence(short, _without(a, difference.a_free))
    b_loss = b_fit - _common_subsequence(short, _without(b, difference.b_free))
    return (
        Indel.distance(a, b),
        min(a_fit, b_fit) / len(short),
        b_fit - a_fit,
        len(short),
        max(a_loss, b_loss),
    )


@cython.cfunc
def _without(initials: str, positions: int) -> str:
    return (
        "".join([letter for i, letter in enumerate(initials) if not positions >> i & 1])
        if positions
        else initials
    )


NAMES = tuple(
    " ".join([_WHOLE_FORMS, _PAIRED_WORDS, _RESTS, _RESPELT, _EXTRA, _KINDS, _SHORT_FORM_FIT]).split()
)
