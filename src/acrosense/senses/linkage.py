"""Agglomerative clustering: the default's guarded single link, and the paper's four linkages."""

from collections.abc import Sequence
from typing import Any

from acrosense.senses.settings import Linkage
from acrosense.senses.similarity import Graph

# Two groups merge only if their members are on average at least this share of the threshold's similarity.
_SUPPORT = 0.3
_WITNESSES = 8  # Each group's weightiest members, by which that average is taken.


def link(graph: Graph, linkage: Linkage, threshold: float, weights: Sequence[int]) -> list[list[int]]:
    """Groups of the graph's nodes. Those closer than `threshold`, as 1 - P(same sense), merge."""
    if linkage in ("guarded", "single"):
        return _strongest_first(graph, 1 - threshold, weights if linkage == "guarded" else None)
    return _lance_williams(graph, linkage, threshold)


def _strongest_first(graph: Graph, least: float, weights: Sequence[int] | None) -> list[list[int]]:
    """Single link. With `weights` it is guarded: one link cannot join twins, or groups that are unlike."""
    groups = [[node] for node in range(graph.size)]
    refused = set()
    for _, i, j in sorted([(-p, i, j) for (i, j), p in graph.links.items() if p > least]):
        one, other = groups[i], groups[j]
        if one is other:
            continue
        if weights is not None and len(one) + len(other) > 2:
            attempt = one[0], len(one), other[0], len(other)
            if attempt in refused or not _may_merge(graph, one, other, _SUPPORT * least, weights):
                refused.add(attempt)
                continue
        if len(one) < len(other):
            one, other = other, one
        one += other
        for node in other:
            groups[node] = one
    return [group for node, group in enumerate(groups) if group[0] == node]


def _may_merge(graph: Graph, one: list[int], other: list[int], least: float, weights: Sequence[int]) -> bool:
    links, support, total = graph.links, 0.0, 0
    others = sorted(other)[:_WITNESSES]
    for i in sorted(one)[:_WITNESSES]:
        for j in others:
            weight = weights[i] * weights[j]
            support += weight * links.get((i, j) if i < j else (j, i), 0.0)
            total += weight
    return support >= least * total and not (graph.twins and graph.twins(one, other))


def _lance_williams(graph: Graph, linkage: Linkage, threshold: float) -> list[list[int]]:
    """Merge the closest groups until none are close enough (Lance and Williams, 1967)."""
    import numpy as np

    distances = np.ones((graph.size, graph.size))
    for (i, j), probability in graph.links.items():
        distances[i, j] = distances[j, i] = 1 - probability
    np.fill_diagonal(distances, np.inf)
    groups = [[node] for node in range(graph.size)]
    nodes, nearest = np.arange(graph.size), distances.argmin(axis=1)
    while True:
        i = int(distances[nodes, nearest].argmin())
        j = int(nearest[i])
        if not distances[i, j] < threshold:
            return [group for group in groups if group]
        share = len(groups[i]) / (len(groups[i]) + len(groups[j]))
        distances[i] = distances[:, i] = _merged(linkage, distances[i], distances[j], distances[i, j], share)
        distances[j] = distances[:, j] = np.inf
        groups[i], groups[j] = groups[i] + groups[j], []
        stale = (nearest == i) | (nearest == j) | (distances[i] < distances[nodes, nearest])
        stale &= np.array([bool(group) for group in groups])
        stale[i] = True
        nearest[stale] = distances[stale].argmin(axis=1)


def _merged(linkage: Linkage, first: Any, second: Any, between: float, share: float) -> Any:
    """The distances to the union of two groups, of which the first has `share` of the members."""
    import numpy as np

    if linkage == "complete":
        return np.maximum(first, second)
    if linkage == "average":
        return share * first + (1 - share) * second
    squared = share * first**2 + (1 - share) * second**2 - share * (1 - share) * between**2
    return np.sqrt(np.maximum(squared, 0))
