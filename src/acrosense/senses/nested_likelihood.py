"""Recognition of long forms by co-occurrence: section 2.1 of the sense inventory paper."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from acrosense import languages
from acrosense.records import Definition
from acrosense.senses.sightings import Sighting

Words = tuple[str, ...]

_LEAST_SCORE = 2.0
_MOST_WORDS = 12
_REACH = 160
_BRACKET = re.compile(r"\((?=\w)([^\s(),;=<>%]{2,10}(?: [^\s(),;=<>%]{1,4})?)\)")
_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")


def candidates(text: str) -> list[Definition]:
    """Each bracketed short form with the words before it (equation 1), among which `recognise` chooses."""
    found = []
    for bracket in _BRACKET.finditer(text):
        short, opening = bracket[1], bracket.start()
        if short == short.lower():
            continue
        reach = max(0, opening - _REACH)
        sentence = max(reach, *(text.rfind(stop, reach, opening) for stop in (". ", "; ", ": ", "\n\n")))
        words = list(_WORD.finditer(text, sentence, opening))[-_MOST_WORDS:]
        if words:
            start, end = words[0].start(), words[-1].end()
            found.append(Definition(short, text[start:end], *bracket.span(1), start, end, 1.0))
    return found


def recognise(short: str, sightings: Sequence[Sighting]) -> list[str | None]:
    """The valid long form that each sighting ends in, as it is written there, or None."""
    if sum(sighting.count for sighting in sightings) <= _LEAST_SCORE:
        return [None] * len(sightings)
    runs = [tuple(_WORD.findall(sighting.long.lower()))[-_MOST_WORDS:] for sighting in sightings]
    counts: Counter[Words] = Counter()
    for run, sighting in zip(runs, sightings, strict=True):
        counts[run] += sighting.count
    valid = _valid(short, likelihoods(counts))
    longs: list[str | None] = []
    for run, sighting in zip(runs, sightings, strict=True):
        size = next((size for size in range(1, len(run) + 1) if run[-size:] in valid), 0)
        starts = [word.start() for word in _WORD.finditer(sighting.long)] if size else []
        longs.append(sighting.long[starts[-size] :] if 0 < size <= len(starts) else None)
    return longs


def likelihoods(counts: Counter[Words]) -> dict[Words, float]:
    """Equation 2 for each ending c of the counted runs of words.

    LH(c) = freq(c) - sum(freq(t)**2) / sum(freq(t)), where t is c with one more word in front.
    """
    frequency: Counter[Words] = Counter()
    for run, count in counts.items():
        for start in range(len(run)):
            frequency[run[start:]] += count
    sums: Counter[Words] = Counter()
    squares: Counter[Words] = Counter()
    for longer, count in frequency.items():
        sums[longer[1:]] += count
        squares[longer[1:]] += count * count
    return {words: count - squares[words] / (sums[words] or 1) for words, count in frequency.items()}


def _valid(short: str, scores: dict[Words, float]) -> set[Words]:
    """The candidates that pass the three rules, taken from the highest score down."""
    letters = "".join(filter(str.isalnum, short.lower()))
    chosen: set[Words] = set()
    nested: set[Words] = set()
    for _, words in sorted((-score, words) for words, score in scores.items() if score > _LEAST_SCORE):
        endings = {words[start:] for start in range(len(words))}
        if words[0] in _function_words() or words in nested or endings & chosen:
            continue
        if _can_spell(letters, words):
            chosen.add(words)
            nested |= endings
    return chosen


def _can_spell(letters: str, words: Words) -> bool:
    """Whether the words, in some order, hold the letters in theirs."""

    @cache
    def spell(done: int, used: int) -> bool:
        if done == len(letters):
            return True
        for number, word in enumerate(words):
            if not used >> number & 1 and letters[done] in word:
                reached = done
                for letter in word:
                    reached += letters.startswith(letter, reached)
                if spell(reached, used | 1 << number):
                    return True
        return False

    return not Counter(letters) - Counter("".join(words)) and spell(0, 0)


@cache
def _function_words() -> frozenset[str]:
    return frozenset().union(*(languages.pack(code).stop_words for code in languages.codes()))
