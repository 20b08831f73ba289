"""The default recognition: a short form's other definitions set each long form's boundaries right."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from acrosense.senses.forms import key_of, standard_words
from acrosense.senses.sightings import Sighting
from acrosense.senses.wording import plain_words

_TRIM_RATIO = 3  # How much commoner a part of a long form must be to take its place.
_RARE = 2  # Last words are cut only from long forms this rare; others may end in them by right.
_MOST_ADDED = 4
_WORD_START = re.compile(r"(?<![^\s/(\[\"“-])\w")
_WORD_END = re.compile(r"(?<=\w)(?=[\s,;])")


def recognise(short: str, sightings: Sequence[Sighting]) -> list[str | None]:
    """Each sighting's long form, lengthened or shortened to one that is better attested."""
    longs: list[str | None] = [sighting.long for sighting in sightings]
    counts: dict[str, int] = {}
    for sighting in sightings:
        counts[sighting.long] = counts.get(sighting.long, 0) + sighting.count
    if len(counts) < 2:
        return longs
    evidence = _Evidence(short, counts)
    trimmed = {long: part for long in counts if (part := evidence.trimmed(long))}
    cut_short = {long for long in counts if evidence.ends_another(long)}
    if trimmed or cut_short:
        for position, sighting in enumerate(sightings):
            whole = evidence.lengthened(sighting) if sighting.long in cut_short else None
            longs[position] = whole or trimmed.get(sighting.long, sighting.long)
    return longs


class _Evidence:
    def __init__(self, short: str, counts: dict[str, int]) -> None:
        self._letters = "".join(plain_words(short))
        self._support: dict[str, int] = {}
        self._endings: set[tuple[str, ...]] = set()
        for long, count in counts.items():
            key = key_of(long)
            self._support[key] = self._support.get(key, 0) + count
            words = standard_words(long)
            self._endings.update([words[start:] for start in range(1, min(len(words), _MOST_ADDED + 1))])
        # Only these can take another's place.
        self._common = [key for key, count in self._support.items() if count >= _TRIM_RATIO]

    def trimmed(self, long: str) -> str | None:
        """The best attested start or end of the long form that gives the short form as many initials."""
        key = key_of(long)
        least = _TRIM_RATIO * self._support[key]
        if not any(part in key and self._support[part] >= least for part in self._common):
            return None
        parts = [long[start.start() :] for start in _WORD_START.finditer(long, 1)]
        if self._support[key] <= _RARE:
            parts += [long[: end.start()] for end in _WORD_END.finditer(long)]
        return self._best(parts, least, long)

    def ends_another(self, long: str) -> bool:
        return standard_words(long) in self._endings

    def lengthened(self, sighting: Sighting) -> str | None:
        """The long form with words from before it, if that is attested and fits the short form as well."""
        before, long = sighting.before, sighting.long
        wholes = [before[start.start() :] + long for start in _WORD_START.finditer(before)]
        better = [whole for whole in wholes if self._fit(whole) > self._fit(long)]
        return self._best(better, 1, long) or self._best(wholes, self._support[key_of(long)] + 1, long)

    def _best(self, options: list[str], least: int, long: str) -> str | None:
        fit = self._fit(long)
        ranked = [
            (support, -len(option), option)
            for option in options
            if (support := self._support.get(key_of(option), 0)) >= least and self._fit(option) >= fit
        ]
        return max(ranked)[2] if ranked else None

    def _fit(self, long: str) -> int:
        """How many letters of the short form are initials of the long form."""
        return LCSseq.similarity(self._letters, "".join([word[0] for word in plain_words(long)]))
