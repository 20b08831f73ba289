"""The vocabulary that a text is read with: that of the language given, or of the one told from the text."""

from collections.abc import Iterable
from functools import cache, lru_cache

from acrosense import languages
from acrosense.definitions.ranker import Detector
from acrosense.definitions.roles import trigger_masks, word_roles
from acrosense.definitions.text import Vocabulary


def _build(codes: Iterable[str], blends: bool) -> Vocabulary:
    roles = word_roles([languages.pack(code) for code in codes])
    return Vocabulary(roles, trigger_masks(roles), blends)


@lru_cache(maxsize=64)
def vocabulary_of(lang: str) -> Vocabulary:
    """A language without a pack has no cues, so that only the language-neutral patterns apply."""
    pack = languages.pack(lang)
    return _build([*sorted(pack.borrows), pack.code], pack.blends)


@cache
def untold_vocabulary() -> Vocabulary:
    """A text that is too short to tell its language may hold the cues of any."""
    return _build(languages.codes(), False)


@cache
def detector() -> Detector:
    codes = [languages.UNDETERMINED, *languages.codes()]
    markers = {word: number for number, code in enumerate(codes) for word in languages.pack(code).markers}
    return Detector(
        Vocabulary(markers, [0] * 256, False),
        codes,
        lambda number: vocabulary_of(codes[number]) if number else untold_vocabulary(),
    )


def detect_language(text: str) -> str:
    """The code of the pack that fits the text, or "und" if none does."""
    return detector().language(text)


def vocabulary_for(text: str, lang: str | None) -> Vocabulary:
    if lang is None and (lang := detect_language(text)) == languages.UNDETERMINED:
        return untold_vocabulary()
    return vocabulary_of(lang)
