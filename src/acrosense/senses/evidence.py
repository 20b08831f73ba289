"""The default recognition: a short form's other definitions set boundaries right and expose junk."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from acrosense.senses.forms import key_of, standard_words
from acrosense.senses.sightings import Sighting
from acrosense.senses.wording import LINKING, plain_words

_TRIM_RATIO = 3  # How much commoner a part of a long form must be to take its place.
_RARE = 2  # Last words are cut only from long forms this rare; others may end in them by right.
_MOST_ADDED = 4
_LONGEST = 400
# A long form seen once is junk if the finder doubted it and another has been seen this often.
_DOUBTFUL = 0.6
_ESTABLISHED = 10
_WORD_START = re.compile(r"(?<![^\s/(\[\"“-])\w")
_WORD_END = re.compile(r"(?<=\w)(?=[\s,;])")


def recognise(short: str, sightings: Sequence[Sighting]) -> list[str | None]:
    """Each sighting's long form, lengthened or shortened to one that is better attested; None for junk."""
    counts: dict[str, int] = {}
    for sighting in sightings:
        counts[sighting.long] = counts.get(sighting.long, 0) + sighting.count
    repairs: dict[str, str | None] = {long: None for long in counts if _says_nothing(long, short)}
    if len(counts) < 2:
        return [repairs.get(sighting.long, sighting.long) for sighting in sightings]
    evidence = _Evidence(short, {long: count for long, count in counts.items() if long not in repairs})
    for long in counts.keys() - repairs:
        if part := evidence.trimmed(long):
            repairs[long] = part
    longs: list[str | None] = []
    for sighting in sightings:
        if sighting.long in evidence.cut_short and (whole := evidence.lengthened(sighting)):
            longs.append(whole)
        elif sighting.long in repairs:
            longs.append(repairs[sighting.long])
        elif sighting.score < _DOUBTFUL and evidence.is_outweighed(sighting.long):
            longs.append(None)
        else:
            longs.append(sighting.long)
    return longs


def _says_nothing(long: str, short: str) -> bool:
    """Whether the long form is empty, or only the short form again."""
    return len(long) <= len(short) + 3 and plain_words(long) in ([], plain_words(short))


class _Evidence:
    def __init__(self, short: str, counts: dict[str, int]) -> None:
        self._short = short
        self._keys = {long: key_of(long) for long in counts}
        self._support: dict[str, int] = {}
        words_of = {long: standard_words(long) for long in counts}
        endings = set()
        for long, key in self._keys.items():
            self._support[key] = self._support.get(key, 0) + counts[long]
            words = words_of[long]
            endings.update([words[start:] for start in range(1, min(len(words), _MOST_ADDED + 1))])
        self.cut_short = {long for long, words in words_of.items() if words in endings}
        self._common = sorted([(count, key) for key, count in self._support.items() if count >= _TRIM_RATIO])[
            ::-1
        ]

    def trimmed(self, long: str) -> str | None:
        """The best attested start or end of the long form that gives the short form as many initials."""
        key = self._keys[long]
        least = _TRIM_RATIO * self._support[key]
        if len(long) > _LONGEST or not self._holds_commoner(key, least):
            return None
        parts = [long[start.start() :] for start in _WORD_START.finditer(long, 1)]
        if self._support[key] <= _RARE:
            parts += [long[: end.start()] for end in _WORD_END.finditer(long)]
        return self._best(parts, least, self._fit(long))

    def lengthened(self, sighting: Sighting) -> str | None:
        """The long form with words from before it, if that is commoner, or is attested and fits better."""
        before, long = sighting.before, sighting.long
        wholes = [before[start.start() :] + long for start in _WORD_START.finditer(before)]
        wholes = [whole for whole in wholes if key_of(whole) in self._support]
        if not wholes:
            return None
        fit = self._fit(long)
        return self._best(wholes, 1, fit + 1) or self._best(wholes, self._support[self._keys[long]] + 1, fit)

    def is_outweighed(self, long: str) -> bool:
        return (
            self._support[self._keys[long]] == 1 and bool(self._common) and self._common[0][0] >= _ESTABLISHED
        )

    def _holds_commoner(self, key: str, least: int) -> bool:
        for count, other in self._common:
            if count < least:
                break
            if other in key:
                return True
        return False

    def _best(self, options: list[str], least: int, fit: int) -> str | None:
        ranked = [
            (support, -len(option), option)
            for option in options
            if (support := self._support.get(key_of(option), 0)) >= least
            and _stands_alone(option)
            and self._fit(option) >= fit
        ]
        return max(ranked)[2] if ranked else None

    def _fit(self, long: str) -> int:
        """How many letters of the short form are initials of the long form."""
        initials = "".join([word[0] for word in plain_words(long)])
        return LCSseq.similarity("".join(plain_words(self._short)), initials)


def _stands_alone(long: str) -> bool:
    words = long.lower().split()
    balanced = long.count("(") == long.count(")") and long.count("[") == long.count("]")
    return balanced and words[0] not in LINKING and words[-1] not in LINKING
