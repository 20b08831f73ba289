"""A long form as comparison sees it: its standard words, with what the lexicon knows of each."""

from functools import lru_cache
from zlib import crc32

import msgspec

from acrosense.senses.lexicon import look_up
from acrosense.senses.wording import GENERIC, GREEK, LINKING, PREFIXES, SYNONYM_SETS, plain_words, standard

PLAIN, NUMBER, GREEK_LETTER, LETTER, SIGN = range(5)

_GRAM_BITS = 512
_RAREST = 18  # Commonness is a log2, and the lexicon counts about 2**18 documents.
_MARK_WEIGHT = 3


class Word(msgspec.Struct, frozen=True, gc=False):
    """`weight` is how much the word tells. Words whose `synonyms` have a bit in common mean the same.

    `grams` is a bit set of hashed letter trigrams.
    """

    text: str
    kind: int
    commonness: int
    weight: int
    case: int
    generic: bool
    synonyms: int
    grams: int


class Form(msgspec.Struct, frozen=True, gc=False):
    key: str
    texts: tuple[str, ...]
    words: tuple[Word, ...]
    initials: str
    grams: int


_standard = lru_cache(maxsize=1 << 17)(standard)


@lru_cache(maxsize=1 << 13)
def standard_words(long: str) -> tuple[str, ...]:
    """The words that count, each in its standard form."""
    words, prefix = [], ""
    for word in plain_words(long):
        if prefix:
            if len(word) < 3 or word.isdigit():
                words.append(prefix)
            else:
                word = prefix + word
            prefix = ""
        if word in PREFIXES:
            prefix = word
        elif word not in LINKING:
            words.append(_standard(word))
    return (*words, prefix) if prefix else tuple(words)


def key_of(long: str) -> str:
    """The standard words run together. Long forms with one key always have one sense."""
    words = standard_words(long)
    key = "".join(words)
    if key.isalpha():
        return key
    pairs = zip(("", *words), words, strict=False)
    return (
        "".join(["," + word if word.isdigit() and last.isdigit() else word for last, word in pairs]) or long
    )


def form_of(long: str) -> Form:
    texts = standard_words(long)
    words = tuple(map(describe, texts))
    grams = 0
    for word in words:
        grams |= word.grams
    return Form(key_of(long), texts, words, "".join([text[0] for text in texts]), grams)


@lru_cache(maxsize=1 << 17)
def describe(text: str) -> Word:
    padded, grams = b" " + text.encode(), 0
    for start in range(max(1, len(padded) - 2)):
        grams |= 1 << crc32(padded[start : start + 3]) % _GRAM_BITS
    kind, synonyms = _kind(text), SYNONYM_SETS.get(text, 0)
    if synonyms:
        # Synonyms share bits whatever their letters, so that their long forms get compared.
        grams |= 0b111 << 4 * synonyms.bit_length() % _GRAM_BITS
    commonness, case = look_up(text)
    weight = max(1, _RAREST - commonness) if kind == PLAIN else _MARK_WEIGHT
    return Word(text, kind, commonness, weight, case, text in GENERIC, synonyms, grams)


def _kind(text: str) -> int:
    if text.isdigit():
        return NUMBER
    if text in GREEK:
        return GREEK_LETTER
    if text in ("+", "-"):
        return SIGN
    return LETTER if len(text) == 1 and text.isascii() else PLAIN
