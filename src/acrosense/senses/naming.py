"""Writing a long form as a person would in a glossary: in the singular, with only its own capitals."""

import re
from collections.abc import Container, Mapping, Sequence

from acrosense.senses.forms import key_of, standard_words
from acrosense.senses.lexicon import LOWER, TITLE, look_up
from acrosense.senses.wording import singular_word, standard

_FIRST_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]{3,}$")
_TITLE_WORD = re.compile(r" [A-Z][a-z]{2}")
_SHOUTED = re.compile(r"[^\W\d_]{4,} [^\W\d_]{4}|[^\W\d_]{9}")
# A plainer spelling names the sense if it has this share of the commoner one's count.
_SINGULAR_SHARE = 0.2
_LOWER_CASE_SHARE = 0.4
_SPELT_OUT_SHARE = 0.2


def mid_sentence(long: str, inside: Mapping[str, int]) -> str:
    """A long form that opens a sentence, as it would stand in one. `inside` counts those that do."""
    lowered = long[0].lower() + long[1:]
    if long in inside or lowered in inside:
        return lowered if inside.get(lowered, 0) >= inside.get(long, 0) else long
    first = _FIRST_WORD.match(long)
    if not first or len(first[0]) < 2 or not first[0].istitle() or _TITLE_WORD.search(long):
        return long
    return lowered if _usual_case(first[0]) == LOWER else long


def unshouted(long: str) -> str:
    """A long form in capitals, as from a heading, with each word in its usual case."""
    if not (long.isupper() and _SHOUTED.search(long)):
        return long
    return _FIRST_WORD.sub(lambda word: _recased(word[0]), long)


def singular_form(long: str) -> str:
    last = _LAST_WORD.search(long)
    if not last:
        return long
    word = last[0]
    return long[: last.start()] + word[0] + singular_word(word[0].lower() + word[1:])[1:]


def name_of(longs: Sequence[str], counts: Mapping[str, int], nested: Container[str]) -> str:
    """The variant that names a sense: of the commonest wording, its plainest common spelling.

    `longs` come commonest first. Those in `nested` hold an abbreviation that another spells out.
    """
    wordings: dict[str, list[str]] = {}
    for long in longs:
        wordings.setdefault(key_of(long), []).append(long)

    def total(some: Sequence[str]) -> int:
        return sum(map(counts.__getitem__, some))

    spellings = min(
        wordings.values(),
        key=lambda some: (-total(some) * (_SPELT_OUT_SHARE if some[0] in nested else 1), _oddness(some[0])),
    )
    singulars = [long for long in spellings if singular_form(long) == long]
    if singulars and total(singulars) >= _SINGULAR_SHARE * total(spellings):
        spellings = singulars
    common = [long for long in spellings if counts[long] >= _LOWER_CASE_SHARE * counts[spellings[0]]]
    return min(common, key=lambda long: (len(_TITLE_WORD.findall(" " + long)), -counts[long]))


def _oddness(long: str) -> tuple[int, int]:
    """Among equally common wordings, a misspelling comes last, and then a longer one."""
    return sum(
        word.isalpha() and len(word) > 3 and not look_up(word)[0] for word in standard_words(long)
    ), len(long)


def _usual_case(word: str) -> int:
    return look_up(standard(word.lower()))[1]


def _recased(word: str) -> str:
    case = _usual_case(word)
    return word.lower() if case == LOWER else word.title() if case == TITLE else word
