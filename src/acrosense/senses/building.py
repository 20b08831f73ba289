"""From the sightings of a short form to its senses."""

import re
from collections.abc import Mapping, Sequence

from acrosense.records import Sense, Variant
from acrosense.senses import evidence, nested_likelihood
from acrosense.senses.forms import key_of
from acrosense.senses.grouping import group
from acrosense.senses.naming import mid_sentence, name_of, singular_form, unshouted
from acrosense.senses.settings import Recognition, SenseSettings
from acrosense.senses.short_forms import singular
from acrosense.senses.sightings import SENTENCE_START, Sighting
from acrosense.senses.similarity import load_similarity

_ABBREVIATION = re.compile(r"\b\w*[A-Z]\w*\b")


def build_senses(
    short: str, sightings: Sequence[Sighting], dominant: Mapping[str, str], settings: SenseSettings
) -> tuple[list[Sense], list[int]]:
    """The senses, commonest first, and the index of each sighting's sense, or -1 for junk.

    `dominant` has the commonest long form of other short forms, by which nested ones are spelt out.
    The result does not depend on the order of the sightings.
    """
    longs = _as_written_alone(recognise(short, sightings, settings.recognition), sightings)
    counts: dict[str, int] = {}
    years: dict[str, int] = {}
    for long, sighting in zip(longs, sightings, strict=True):
        if long:
            counts[long] = counts.get(long, 0) + sighting.count
            if sighting.since is not None:
                years[long] = min(sighting.since, years.get(long, sighting.since))
    aliases: dict[str, str] = {}
    if len(counts) < 2:
        groups = [[long] for long in counts]
    else:
        similarity = load_similarity(settings.similarity, settings.model)
        aliases = _spelt_out(counts, dominant) if similarity.linkage == "guarded" else {}
        groups = group(counts, short, similarity, settings, aliases)
    senses = [_sense(short, variants, counts, years, aliases) for variants in groups]
    senses.sort(key=lambda sense: (-sense.count, sense.long))
    index: dict[str | None, int] = {
        variant.long: number for number, sense in enumerate(senses) for variant in sense.variants
    }
    return senses, [index.get(long, -1) for long in longs]


def recognise(short: str, sightings: Sequence[Sighting], recognition: Recognition) -> list[str | None]:
    """The long form that each sighting bears witness to, or None for junk."""
    method = evidence.recognise if recognition == "evidence" else nested_likelihood.recognise
    return method(short, sightings)


def _as_written_alone(longs: list[str | None], sightings: Sequence[Sighting]) -> list[str | None]:
    """The long forms without the capital of a sentence's start, or a plural that is the short form's."""
    inside: dict[str, int] = {}
    for long, sighting in zip(longs, sightings, strict=True):
        if long and sighting.before != SENTENCE_START:
            inside[long] = inside.get(long, 0) + sighting.count
    written: list[str | None] = []
    for long, sighting in zip(longs, sightings, strict=True):
        if long:
            if not long.islower():
                long = unshouted(long)
                if sighting.before == SENTENCE_START:
                    long = mid_sentence(long, inside)
            if sighting.plural:
                long = singular_form(long)
        written.append(long)
    return written


def _spelt_out(longs: Mapping[str, int], dominant: Mapping[str, str]) -> dict[str, str]:
    """Each long form that becomes another when its abbreviations are spelt out, with that other."""
    spelt = {
        long: whole
        for long in longs
        if not long.islower()
        and (whole := _ABBREVIATION.sub(lambda word: dominant.get(singular(word[0]), word[0]), long)) != long
    }
    keys = set(map(key_of, longs)) if spelt else set()
    return {
        long: whole
        for long, whole in spelt.items()
        if key_of(whole) in keys and key_of(whole) != key_of(long)
    }


def _sense(
    short: str,
    longs: list[str],
    counts: Mapping[str, int],
    years: Mapping[str, int],
    nested: Mapping[str, str],
) -> Sense:
    if len(longs) == 1:
        only = Variant(longs[0], counts[longs[0]], years.get(longs[0]))
        return Sense(short, only.long, only.count, only.since, (only,))
    longs.sort(key=lambda long: (-counts[long], long))
    variants = tuple([Variant(long, counts[long], years.get(long)) for long in longs])
    since = min([years[long] for long in longs if long in years], default=None)
    return Sense(short, name_of(longs, counts, nested), sum(map(counts.__getitem__, longs)), since, variants)
