"""Rebuild each language's general_words.txt: how common its words are outside any one field.

    pip install wordfreq
    python scripts/general_words.py en /usr/share/dict/american-english
    python scripts/general_words.py id DATA/indonesian/news

Frequencies come from wordfreq, which ignores case. The second argument, a word list or a corpus, says
which of them are ordinary words and names rather than abbreviations.
"""

import argparse
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

import wordfreq

import acrosense
from acrosense.languages import data_path

HEADER = """\
# Words of the general language, by frequency on the Zipf scale (log10 of uses in a billion words).
# An ordinary word is in lower case, a name has an initial capital, and anything else is in capitals.
# Frequencies: wordfreq 3.1 by Robyn Speer, https://github.com/rspeer/wordfreq, which credits its sources,
# among them SUBTLEX (freely available data), Google Books Ngrams, Wikipedia and OpenSubtitles.
# This file is under CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/.
"""
WORDS = 30_000
_WORD = re.compile(r"[^\W\d_]+")
_VOWEL = re.compile(r"[aeiouy]")


def spellings(source: Path) -> set[str]:
    """A word list's entries, or the commonest spelling of each word that a corpus uses three times."""
    if source.is_file():
        return set(source.read_text(encoding="utf-8").split())
    counts = Counter(word for document in acrosense.read(source) for word in _WORD.findall(document.text))
    return set({word.lower(): word for word, count in reversed(counts.most_common()) if count >= 3}.values())


def spelled(word: str, known: set[str]) -> str:
    forms = (word, word.capitalize()) if _VOWEL.search(word) else ()
    return next((form for form in forms if form in known), word.upper())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lang")
    parser.add_argument("spellings", type=Path)
    arguments = parser.parse_args()
    known = spellings(arguments.spellings)
    words = [word for word in wordfreq.top_n_list(arguments.lang, WORDS) if word.isascii() and word.isalpha()]
    bands = groupby(words, lambda word: round(wordfreq.zipf_frequency(word, arguments.lang), 1))
    lines = [f"{zipf} {' '.join(spelled(word, known) for word in band)}\n" for zipf, band in bands]
    data_path(arguments.lang, "general_words.txt").write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
