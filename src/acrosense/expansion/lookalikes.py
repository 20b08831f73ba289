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
    r"(X{0,3}(IX|IV|V?I{0,3}))[a-dA-D]?|(?=.{4})M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
)
_FORMULA = re.compile(r"(?!\w*\d\d)((Na|K|Ca|Mg|Cl|Fe|Zn|Cu|Li|Al|Mn|Ti|Si|Ag|Br|Cd|H|C|N|O|S|P|F)[2-9]?)+")
_CODE = re.compile(r"\d{4}|^\d")
_LAST_WORD = re.compile(r"([^\W_]+)\.?\s$")
_AFTER_NUMERAL = re.compile(r"\b[IVX]+[a-d]?(?:[-–/]|,? (?:\w{2,4} )?)$")
_AFTER_NUMBER = re.compile(r"\d\s?$")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s\"'“(]*$")
_COMPARISON = re.compile(r"\s?[<>=≤≥]|[- ]values?\b")
_CAPITALS_BEFORE = re.compile(r"(?:\b[A-Z]+,?[ -]){1,3}$")
_CAPITALS_AFTER = re.compile(r"(?:,?[ -][A-Z]+\b){1,3}")
_CAPITALS = re.compile(r"[A-Z]{2,}")
_FILE_TYPE = re.compile(r"\.[a-z]{2,4}\b")


class _Lists(msgspec.Struct, frozen=True):
    numbered: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    units_after_numbers: frozenset[str] = frozenset()


class Shape(msgspec.Struct, frozen=True, gc=False):
    """What a form looks like. A `plain` one is a short form even if no one knows what it means."""

    plain: bool
    word: bool
    stop_word: bool
    numeral: bool
    unit: bool
    needs_checking: bool


@cache
def _lists(lang: str) -> _Lists:
    found: dict[str, list[str]] = {}
    for path in (languages.data_path(folder, "lookalikes.toml") for folder in ("", lang)):
        if path.exists():
            found |= {key: it.split() for key, it in tomllib.loads(path.read_text(encoding="utf-8")).items()}
    return msgspec.convert(found, _Lists)


@lru_cache(maxsize=50_000)
def shape(form: str, lang: str) -> Shape:
    lists = _lists(lang)
    one_case = form.isalpha() and (form.isupper() or form[1:].islower() or form.islower())
    stop_word = one_case and form.lower() in languages.pack(lang).stop_words
    word = stop_word or (one_case and frequency_as_word(form, lang) > (len(form) <= 3) * _COMMON_WORD)
    numeral = (
        form[0] in "IVXLCDM" and len(form) > 1 and _NUMERAL.fullmatch(form.partition("-")[0]) is not None
    )
    unit = form in lists.units
    capitals, small = sum(map(str.isupper, form)), sum(map(str.islower, form))
    plain = (
        capitals >= 2
        and (small <= capitals or form.lstrip("abcdefghijklmnopqrstuvwxyz").isupper())
        and not (word or numeral or unit or "." in form or _CODE.search(form))
        and not (form.isalpha() and capitals > _LONGEST_CAPITALS)
        and (form.isupper() and form.isalpha() or not _FORMULA.fullmatch(form))
    )
    checked = word or numeral or len(form) == 1 or form in lists.units_after_numbers
    return Shape(plain, word, stop_word, numeral, unit, checked)


def is_lookalike(text: str, start: int, end: int, lang: str, is_short_form: Callable[[str], bool]) -> bool:
    """Whether, just here, a form that can be a short form is something else.

    `is_short_form` tells the words in capitals that are not signs of shouting.
    """
    form, before = text[start:end], text[max(0, start - _WINDOW) : start]
    looks = shape(form, lang)
    if _FILE_TYPE.match(text, end):
        return True
    if looks.numeral and _is_numbered(before, lang):
        return True
    if form in _lists(lang).units_after_numbers and _AFTER_NUMBER.search(before):
        return True
    if len(form) == 1:
        return bool(_COMPARISON.match(text, end)) or looks.stop_word or _is_numbered(before, lang)
    if not form.isupper():
        return looks.stop_word and (form.islower() or _SENTENCE_START.search(before) is not None)
    if looks.word and len(form) > 3 and _SENTENCE_START.search(before) and text[end : end + 1] in ":\r\n":
        return not is_short_form(form)
    return looks.word and is_shouted(text, start, end, lang, is_short_form)


def is_shouted(text: str, start: int, end: int, lang: str, is_short_form: Callable[[str], bool]) -> bool:
    """Whether an ordinary word in capitals stands in the same run of capitals."""
    before = _CAPITALS_BEFORE.search(text[max(0, start - _WINDOW) : start])
    after = _CAPITALS_AFTER.match(text, end, end + _WINDOW)
    run = _CAPITALS.findall(" ".join(match[0] for match in (before, after) if match))
    return any(
        len(word) > _LONGEST_CAPITALS or (shape(word, lang).word and not is_short_form(word)) for word in run
    )


def _is_numbered(before: str, lang: str) -> bool:
    """After a word such as "stage", another numeral, or a name (Henry IV)."""
    last = _LAST_WORD.search(before)
    if last and (last[1].lower() in _lists(lang).numbered or last[1].lower()[:-1] in _lists(lang).numbered):
        return True
    if last and last[1].istitle() and "." not in last[0]:
        return not _SENTENCE_START.search(before[: last.start()]) or is_name(last[1], lang)
    return _AFTER_NUMERAL.search(before) is not None
