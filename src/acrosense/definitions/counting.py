"""Corpus evidence for the ranker, gathered with no label and no model.

Three kinds of key share one hash table, each with two bytes:

- a word: how often it is written in lower case, and the odds that it opens a long form
  rather than stands just before one;
- a short form: how often it is bracketed, and the share of those times that it is plainly spelt out,
  and the same for a word as the last before a bracket;
- a short form with the words before its bracket: how often they meet, and the share of those times taken
  by the commonest next word to the left. That share is low at a long form's true start. A long form
  that is always spelt out from there is marked SETTLED instead.
"""

import math
from collections import Counter
from collections.abc import Iterable

from acrosense.definitions.model import SETTLED
from acrosense.definitions.probes import Observer, ending_key
from acrosense.definitions.text import word_key
from acrosense.definitions.vocabularies import vocabulary_for

_BUCKETS, _SLOTS = 1 << 16, 4
_LEAST_WORD_COUNT = 4
_WORD_SAMPLE = 4  # Word frequencies come from one text in so many.


def count_corpus(texts: Iterable[str]) -> bytes:
    """The table that a model keeps as its `counts`. It holds hashes, never words."""
    tally = _Tally()
    for number, text in enumerate(texts):
        tally.add_brackets(text)
        if number % _WORD_SAMPLE == 0:
            tally.tokens.update(text.split())
    return _lay_out({**tally.word_entries(), **tally.short_entries(), **tally.phrase_entries()})


class _Tally:
    def __init__(self) -> None:
        self.observer = Observer(b"")
        self.tokens: Counter[str] = Counter()
        self.shorts: Counter[int] = Counter()
        self.spelt_out: Counter[int] = Counter()
        self.opens: Counter[int] = Counter()
        self.precedes: Counter[int] = Counter()
        self.phrases: Counter[tuple[int, int]] = Counter()  # Keyed with the phrase one word shorter.

    def add_brackets(self, text: str) -> None:
        met = set()
        for short, phrases, words, first in self.observer.read(text, vocabulary_for(text, None)):
            if short in met:
                continue
            met.add(short)
            bracketed = [short, *map(ending_key, words[:1])]
            self.shorts.update(bracketed)
            self.phrases.update(zip(phrases, [short, *phrases], strict=False))
            if first >= 0:
                self.spelt_out.update([*bracketed, phrases[first]])
                self.opens[words[first]] += 1
                self.precedes.update(words[first + 1 : first + 2])

    def word_entries(self) -> dict[int, tuple[int, int]]:
        frequencies: Counter[int] = Counter()
        for token, count in self.tokens.items():
            if (word := token.rstrip(".,;:")).islower() and word.isalpha():
                frequencies[word_key(word)] += count
        return {
            key: (_log(frequencies[key]), _log_odds(self.opens[key], self.precedes[key]))
            for key, count in (frequencies + self.opens + self.precedes).items()
            if count >= _LEAST_WORD_COUNT
        }

    def short_entries(self) -> dict[int, tuple[int, int]]:
        return {key: (_log(n), _share(self.spelt_out[key], n)) for key, n in self.shorts.items() if n > 1}

    def phrase_entries(self) -> dict[int, tuple[int, int]]:
        repeated = [(keys, count) for keys, count in self.phrases.items() if count > 1]
        commonest: Counter[int] = Counter()
        for (_, shorter), count in repeated:
            commonest[shorter] = max(commonest[shorter], count)
        entries = {}
        for (key, _), count in repeated:
            settled = count >= 3 and self.spelt_out[key] >= 0.9 * count and commonest[key] < 0.6 * count
            entries[key] = (
                _log(count),
                SETTLED if settled else max(SETTLED + 1, _share(commonest[key], count)),
            )
        return entries


def _log(count: int) -> int:
    return round(4 * math.log2(1 + count))


def _log_odds(yes: int, no: int) -> int:
    return 128 + round(4 * math.log2((yes + 1) / (no + 1)))


def _share(part: int, whole: int) -> int:
    return min(255, 255 * part // whole)


def _lay_out(entries: dict[int, tuple[int, int]]) -> bytes:
    """A full bucket keeps its commonest entries."""
    buckets = [bytearray() for _ in range(_BUCKETS)]
    for key, values in sorted(entries.items(), key=lambda entry: (-entry[1][0], entry[0])):
        bucket = buckets[key >> 15]
        if len(bucket) < 4 * _SLOTS:
            bucket.extend((key & 255, key >> 8 & 255, *values))
    return b"".join(bucket.ljust(4 * _SLOTS, b"\0") for bucket in buckets)
