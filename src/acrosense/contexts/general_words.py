"""The general language, against which a corpus's own words stand out."""

from functools import cache

from acrosense import languages


@cache
def bands(lang: str) -> list[tuple[float, str]]:
    """Each frequency (uses a word of running text) with the words that have it, separated by spaces."""
    path = languages.data_path(lang, "general_words.txt")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = (line.partition(" ") for line in lines if not line.startswith("#"))
    return [(10 ** (float(zipf) - 9), words) for zipf, _, words in rows]


def frequency_as_word(form: str, lang: str) -> float:
    """How common this is, in whatever case, as a dictionary word or a name of five letters or more."""
    known = _frequencies(lang)
    return known.get(form.lower()) or (known.get(form.capitalize(), 0) if len(form) >= 5 else 0)


def is_name(word: str, lang: str) -> bool:
    return word.istitle() and word in _frequencies(lang)


@cache
def _frequencies(lang: str) -> dict[str, float]:
    return {word: frequency for frequency, words in bands(lang) for word in words.split()}
