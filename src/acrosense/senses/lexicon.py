"""What a large corpus says about single words: how common each is, and its usual letter case."""

import gzip
import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from acrosense.senses.wording import DATA, plain_words, standard

PATH = DATA / "lexicon.txt.gz"

UNKNOWN, LOWER, TITLE, CAPITALS = range(4)

_WORD = re.compile(r"[^\W\d_]{2,}")
_LEAST_DOCUMENTS = 4
# Ordinary words get capitals in titles and at the start of sentences, so a small share decides.
_LOWER_SHARE = 0.2


def look_up(word: str) -> tuple[int, int]:
    """A standard word's commonness, which is log2 of its count of documents, and its usual case."""
    return _entries().get(word, (0, UNKNOWN))


@cache
def _entries() -> dict[str, tuple[int, int]]:
    entries: dict[str, tuple[int, int]] = {}
    for line in gzip.decompress(PATH.read_bytes()).decode().splitlines():
        commonness, case, *words = line.split(" ")
        entries.update(dict.fromkeys(words, (int(commonness), int(case))))
    return entries


def count_lexicon(texts: Iterable[str]) -> bytes:
    """The content of the lexicon's file: a line for each commonness and case, with its words."""
    documents: Counter[str] = Counter()
    for text in texts:
        documents.update(set(_WORD.findall(text)))
    return _tabulate(documents)


def _tabulate(documents: Counter[str]) -> bytes:
    cases: dict[str, Counter[int]] = {}
    for spelling, count in documents.items():
        case = LOWER if spelling.islower() else TITLE if spelling.istitle() else CAPITALS
        cases.setdefault("".join(map(standard, plain_words(spelling))), Counter())[case] += count
    lines: dict[tuple[int, int], list[str]] = {}
    for word, counts in sorted(cases.items()):
        if (total := counts.total()) >= _LEAST_DOCUMENTS:
            case = (
                LOWER
                if counts[LOWER] >= _LOWER_SHARE * total
                else max(sorted(counts), key=counts.__getitem__)
            )
            lines.setdefault((int(math.log2(total)), case), []).append(word)
    text = "\n".join(" ".join([*map(str, facts), *words]) for facts, words in sorted(lines.items()))
    return gzip.compress(text.encode(), mtime=0)
