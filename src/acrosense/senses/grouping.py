"""Long forms grouped by sense."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from acrosense.errors import AcrosenseError
from acrosense.senses.settings import Linkage, SenseSettings, SimilarityName

if TYPE_CHECKING:
    from acrosense.senses.similarity import Similarity


def cluster(
    longs: Iterable[str],
    short: str | None = None,
    *,
    similarity: SimilarityName = "word-alignment",
    linkage: Linkage | None = None,
    threshold: float | None = None,
    model: str | os.PathLike[str] | None = None,
) -> list[list[str]]:
    """Group long forms by sense. `short` is the short form that they share, if it is known.

    Each long form is in one group, once. Groups and their members come in order of first appearance,
    and which long forms go together does not depend on that order. The options are those of SenseSettings.
    """
    from acrosense.senses.similarity import load_similarity

    if isinstance(longs, str):
        raise AcrosenseError("cluster takes a list of long forms, not one string")
    settings = SenseSettings(similarity=similarity, linkage=linkage, threshold=threshold)
    order = {long: position for position, long in enumerate(dict.fromkeys(longs))}
    for long in order:
        if not isinstance(long, str):  # A table's empty cell comes as None or NaN.
            raise AcrosenseError(f"a long form must be a string, not {long!r}")
    groups = group(dict.fromkeys(order, 1), short, load_similarity(similarity, model), settings)
    ordered = [sorted(members, key=order.__getitem__) for members in groups]
    return sorted(ordered, key=lambda members: order[members[0]])


@lru_cache(maxsize=1 << 14)
def same_sense(a: str, b: str, short: str | None = None) -> bool:
    """Whether `cluster` would put the two long forms together."""
    from acrosense.senses.forms import key_of

    # Most pairs that callers ask about differ only in spelling, and those need no model.
    return key_of(a) == key_of(b) or len(cluster((a, b), short)) == 1


def group(
    counts: Mapping[str, int],
    short: str | None,
    similarity: "Similarity",
    settings: SenseSettings,
    aliases: Mapping[str, str] | None = None,
) -> list[list[str]]:
    """Group counted long forms. One with an alias always goes with that other long form."""
    from acrosense.senses.linkage import link

    renamed = {similarity.key(long): similarity.key(alias) for long, alias in sorted((aliases or {}).items())}
    alike: dict[str, list[str]] = {}
    for long in sorted(counts, key=lambda long: (-counts[long], long)):
        key = similarity.key(long)
        alike.setdefault(renamed.get(key, key), []).append(long)
    if len(alike) < 2:
        return list(alike.values())
    # The commonest come first, and then the shortest, which the others are most often variants of.
    nodes = sorted(
        (-sum(map(counts.__getitem__, longs)), len(key), key, longs) for key, longs in alike.items()
    )
    graph = similarity.compare([longs[0] for *_, longs in nodes], short)
    threshold = similarity.threshold if settings.threshold is None else settings.threshold
    groups = link(graph, settings.linkage or similarity.linkage, threshold, [-node[0] for node in nodes])
    return [[long for node in members for long in nodes[node][3]] for members in groups]
