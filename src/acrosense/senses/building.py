"""From the sightings of a short form to its senses."""

from collections.abc import Mapping, Sequence

from acrosense.records import Sense, Variant
from acrosense.senses.grouping import cluster
from acrosense.senses.settings import SenseSettings
from acrosense.senses.sightings import Sighting


def build_senses(
    short: str, sightings: Sequence[Sighting], dominant: Mapping[str, str], settings: SenseSettings
) -> tuple[list[Sense], list[int]]:
    """The senses, commonest first, and the index of each sighting's sense, or -1 for junk."""
    seen: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        seen.setdefault(sighting.long, []).append(sighting)
    senses = []
    for group in cluster(sorted(seen), short):
        variants = sorted(
            (
                Variant(
                    long,
                    sum(one.count for one in seen[long]),
                    min((one.since for one in seen[long] if one.since), default=None),
                )
                for long in group
            ),
            key=lambda variant: (-variant.count, variant.long),
        )
        since = min((one.since for one in variants if one.since), default=None)
        senses.append(
            Sense(short, variants[0].long, sum(one.count for one in variants), since, tuple(variants))
        )
    senses.sort(key=lambda sense: (-sense.count, sense.long))
    index = {variant.long: number for number, sense in enumerate(senses) for variant in sense.variants}
    return senses, [index[sighting.long] for sighting in sightings]
