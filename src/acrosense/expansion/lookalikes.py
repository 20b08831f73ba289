"""Telling short forms from what looks like them: words in capitals, numerals, units and formulas."""

import re
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache

import msgspec

from acrosense import languages
from acrosense.contexts.general_words import frequency_as_word, is_name

_COMMON_WORD = 2e-5  # A word of up to three letters must be this common: AMP is no word, but NEW is.
_LONGEST_CAPITALS = 8
_WINDOW = 60

_NUMERAL = re.compile(
    r"X{0,3}(IX|IV|V?I{0,3})[a-dA-D]?(-[IVX\d]+[a-dA-D]?)?"
    r"|(?=.{4})M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
)
# Two capitals or more, as in siRNA, HbA1c and PD-L1, but not a name (McDonald), a code or a measure.
_PLAIN_MIXTURE = re.compile(
    r"(?!\d|(\D*\d){4}|.*[A-Z][a-z]{3}|[a-z]{5}|Ma?c[A-Z]|[A-Z][a-z]{2}[A-Z][a-z])(?=([^A-Z]*[A-Z]){2})[\w&+-]+"
)
_LABEL = re.compile(r"[A-Z]\d\d?[a-z]?")
_FORMULA = re.compile(r"(?!\w*\d\d)((Na|K|Ca|Mg|Cl|Fe|Zn|Cu|Li|Al|Mn|Ti|Si|Ag|Br|Cd|H|C|N|O|S|P|F)[2-9]?)+")
_AFTER_NUMERAL = re.compile(r"\b[IVX]+[a-d]?(?:[-–/]|,? (?:\w{2,4} )?)$")
_COMPARISON = re.compile(r"\s?[<>=≤≥]|[- ]values?\b")
_CAPITALS_BEFORE = re.compile(r"(?:\b[A-Z]+,?[ -]){1,3}$")
_CAPITALS_AFTER = re.compile(r"(?:,?[ -][A-Z]+\b){1,3}")
_CAPITALS = re.compile(r"[A-Z]{2,}")
_AFTER_TOWN = re.compile(r"(?:[\w,;] |[(-])[A-Z][a-z]+, $")
_ADDRESS_END = re.compile(r"[),;.]| \d{5}")
_OPERATOR = re.compile(r"(?<= )(?:AND|OR|NOT)(?= )")
_DECIMAL = re.compile(r"\d[.,·]\d")


class _Lists(msgspec.Struct, frozen=True):
    numbered: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    units_after_numbers: frozenset[str] = frozenset()


class Shape(msgspec.Struct, frozen=True, gc=False):
    """What a form looks like. A `plain` one is a short form even if no one knows what it means.

    A `doubtful` one can be something else in one place, though it is a short form in the next.
    """

    plain: bool = False
    doubtful: bool = False
    word: bool = False
    stop_word: bool = False
    label: bool = False
    numeral: bool = False
    unit: bool = False


_PLAIN, _NOT_PLAIN = Shape(plain=True), Shape()


@cache
def _lists(lang: str) -> _Lists:
    found: dict[str, list[str]] = {}
    for path in (languages.data_path(folder, "lookalikes.toml") for folder in ("", lang)):
        if path.exists():
            found |= {key: it.split() for key, it in tomllib.loads(path.read_text(encoding="utf-8")).items()}
    return msgspec.convert(found, _Lists)


@lru_cache(1 << 12)
def shape(form: str, lang: str) -> Shape:
    lists = _lists(lang)
    if form in lists.units:
        return Shape(unit=True)
    if _is_label(form):
        return Shape(doubtful=True, label=True, numeral=not form[1].isdigit())
    if form.isalpha() and (form.isupper() or form[1:].islower() or form.islower()):
        rarest = _COMMON_WORD if len(form) <= 3 and form.isupper() else 0
        stop_word = form.lower() in languages.pack(lang).stop_words
        if stop_word or len(form) == 1 or frequency_as_word(form, lang) > rarest:
            return Shape(doubtful=True, word=True, stop_word=stop_word)
        plain = form.isupper() and len(form) <= _LONGEST_CAPITALS
    else:
        plain = _PLAIN_MIXTURE.fullmatch(form) is not None and not _FORMULA.fullmatch(form)
    if form in lists.units_after_numbers:
        return Shape(plain, doubtful=True)
    return _PLAIN if plain else _NOT_PLAIN


def is_lookalike(
    text: str, start: int, end: int, crowded: bool, lang: str, is_short_form: Callable[[str], bool]
) -> bool:
    """Whether, just here, a doubtful form is something else. `crowded` says that capitals stand beside it.

    `is_short_form` tells the words in capitals that are not signs of shouting.
    """
    form, before = text[start:end], text[start - _WINDOW if start > _WINDOW else 0 : start]
    if form in _lists(lang).units_after_numbers and before.rstrip()[-1:].isdigit():
        return True
    if len(form) == 1 and (form.lower() in languages.pack(lang).stop_words or _COMPARISON.match(text, end)):
        return True
    if (len(form) == 1 or _is_label(form)) and _is_numbered(before, lang):
        return True
    if not form.isupper():
        return shape(form, lang).stop_word and (form.islower() or _opens_sentence(before))
    if len(form) > 3 and text[end : end + 1] in ":\r\n" and _opens_sentence(before):
        return text[end : end + 1] == ":" or not is_short_form(form)
    return crowded and is_shouted(text, start, end, lang, is_short_form)


def is_shouted(text: str, start: int, end: int, lang: str, is_short_form: Callable[[str], bool]) -> bool:
    """Whether an ordinary word in capitals stands in the same run of capitals."""
    before = _CAPITALS_BEFORE.search(text[max(0, start - _WINDOW) : start])
    after = _CAPITALS_AFTER.match(text, end, end + _WINDOW)
    run = _CAPITALS.findall(" ".join(match[0] for match in (before, after) if match))
    return any(
        len(word) > _LONGEST_CAPITALS or (shape(word, lang).word and not is_short_form(word)) for word in run
    )


def ends_address(text: str, start: int, end: int) -> bool:
    """Whether two letters stand where a state's code does, as in "(Acme, Irvine, CA)"."""
    in_place = end - start == 2 and _ADDRESS_END.match(text, end)
    return bool(in_place and _AFTER_TOWN.search(text, max(0, start - _WINDOW), start))


def is_in_query(text: str, start: int, end: int) -> bool:
    """Whether this is one of the operators of a database search, and so no odds ratio."""
    if not _OPERATOR.match(text, start):
        return False
    around = text[max(0, start - _WINDOW) : end + _WINDOW]
    return len(_OPERATOR.findall(around)) > 1 and not _DECIMAL.search(around)


def _is_label(form: str) -> bool:
    """A Roman numeral, or a letter with a number, as in Figure S1."""
    if form[1:2].isdigit():
        return _LABEL.fullmatch(form) is not None
    return form[0] in "IVXLCDM" and len(form) > 1 and _NUMERAL.fullmatch(form) is not None


def _opens_sentence(before: str) -> bool:
    return before.rstrip(" \t\"'“(#*")[-1:] in ".!?:\r\n"


def _is_numbered(before: str, lang: str) -> bool:
    """After a word such as "stage", another numeral, or a name (Henry IV)."""
    earlier, _, last = before.rstrip().rpartition(" ")
    word, numbered = last.strip("(.").lower(), _lists(lang).numbered
    if word in numbered or word.removesuffix("s") in numbered:
        return True
    if last.isalpha() and last.istitle():
        return not _opens_sentence(earlier) or is_name(last, lang)
    return _AFTER_NUMERAL.search(before[-12:]) is not None
