"""The word lists and spelling rules of data/wording.toml, and the plain words of a text."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")

_TABLE = tomllib.loads((DATA / "wording.toml").read_text(encoding="utf-8"))
_PLURAL_ENDINGS = [(re.compile(pattern), ending) for pattern, ending in _TABLE["plural_endings"]]
_SPELLINGS = [(re.compile(pattern), spelling) for pattern, spelling in _TABLE["spellings"]]
_ANY_SPELLING = re.compile("|".join(pattern for pattern, _ in _TABLE["spellings"]))
_IRREGULAR: dict[str, str] = {word: word for word in _TABLE["singulars"].split()} | _TABLE[
    "irregular_plurals"
]
_NUMERALS = {
    numeral: str(number)
    for series in _TABLE["numerals"].values()
    for number, numeral in enumerate(series.split(), 1)
}
_SYMBOLS = {
    **dict.fromkeys((*range(768, 880), 173, 8203), ""),  # Accents and invisible breaks.
    **{
        code: f" {unicodedata.name(chr(code)).split()[-1].lower().replace('lamda', 'lambda')} "
        for code in range(ord("α"), ord("ω") + 1)
    },
    ord("’"): "'",
    ord("−"): "-",
}
# Letters and digits part, as in "L15". A sign counts where it is no hyphen: "CD4+", "CD4- cell", "(-)".
_LETTER = r"[^\W\d_]"
_NUMBER_OR_SIGN = r"\d+|\+|(?<=[\d(])-(?=[ )]|$)"
_WORD = re.compile(f"{_LETTER}+|{_NUMBER_OR_SIGN}")
_ENDINGS = re.compile(r"'s\b|\(s\)|(?<=\d)(?:st|nd|rd|th)\b")


def singular_word(word: str) -> str:
    """A lower-case word without its plural ending."""
    if word.endswith("s") and word not in _IRREGULAR:
        for pattern, ending in _PLURAL_ENDINGS:
            if found := pattern.search(word):
                return word[: found.start()] + str(ending)
    return _IRREGULAR.get(word, word)


def standard(word: str) -> str:
    """The one form that a plain word shares with its plural and its other spellings."""
    if word in _NUMERALS:
        return _NUMERALS[word]
    word = singular_word(word)
    if _ANY_SPELLING.search(word):
        for pattern, spelling in _SPELLINGS:
            word = pattern.sub(spelling, word)
    return word


def plain_words(text: str) -> list[str]:
    """The words in lower case, without accents or possessives, and with Greek letters spelt out."""
    word = _WORD
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("ß", "β")).casefold().translate(_SYMBOLS)
        word = _word_with_signs()
    return word.findall(_ENDINGS.sub("", text.lower()))


@cache
def _word_with_signs() -> re.Pattern[str]:
    """To `re`, the vowel signs of Indic scripts and Thai and the voicing marks of kana are no letters."""
    characters = map(chr, (*range(0x900, 0x1800), 0x3099, 0x309A))
    signs = "".join(sign for sign in characters if unicodedata.category(sign).startswith("M"))
    return re.compile(rf"(?:{_LETTER}|[{signs}])+|{_NUMBER_OR_SIGN}")


def _words(text: str) -> frozenset[str]:
    return frozenset(map(standard, text.split()))


def _numbered(sets: list[str]) -> dict[str, int]:
    return {word: number for number, words in enumerate(sets, 1) for word in _words(words)}


def _memberships(sets: list[str]) -> dict[str, int]:
    """For each word, a bit for each set that holds it."""
    bits: dict[str, int] = {}
    for number, words in enumerate(sets):
        for word in _words(words):
            bits[word] = bits.get(word, 0) | 1 << number
    return bits


LINKING = _words(_TABLE["linking"])
GENERIC = _words(_TABLE["generic"])
AGENTS = _words(_TABLE["agents"])
GREEK = frozenset(_TABLE["greek"].split())
PREFIXES = frozenset(_TABLE["prefixes"].split())
SUFFIXES = frozenset(["", *_TABLE["suffixes"].split()])
NEGATIONS = tuple(_TABLE["negations"].split())
SYNONYM_SETS = _memberships(_TABLE["synonyms"])
CONTRASTING_WORDS = _numbered(_TABLE["contrasting_words"])
CONTRASTING_ENDINGS = _numbered(_TABLE["contrasting_endings"])
CONTRASTING_PREFIXES = _numbered(_TABLE["contrasting_prefixes"])
