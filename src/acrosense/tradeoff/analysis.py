"""The framework of "Quality-Efficiency Trade-offs in Machine Learning for Text Processing", section 3."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

Point = tuple[float, float]  # Speed and quality: more of each is better.


class Step(NamedTuple):
    """A point of a learning curve: bytes of training data, the seconds that they take, and the quality."""

    size: float
    seconds: float
    quality: float

    @property
    def correct(self) -> float:
        """The bytes handled correctly, which is what section 3 compares at equal time."""
        return self.quality * self.size


def performance(quality: float, size: float, seconds: float, weights: Sequence[float] = (1, 1, 1)) -> float:
    """Equation 1, Quality x Size / Time, in MB a second, with each term raised to its weight."""
    return float(quality ** weights[0] * (size / 1e6) ** weights[1] / seconds ** weights[2])


def pareto_front(points: Mapping[str, Point]) -> list[str]:
    """The names that no other matches on both counts and beats on one, slowest first."""
    return [
        name
        for name, own in sorted(points.items(), key=lambda item: item[1])
        if not any(other != own and other[0] >= own[0] and other[1] >= own[1] for other in points.values())
    ]


def convex_hull(points: Mapping[str, Point]) -> list[str]:
    """Section 3.2's dominant algorithms: the front, less those beneath the line between two others."""
    front = pareto_front(points)
    hull: list[Point] = []
    for point in sorted({points[name] for name in front}):
        while len(hull) > 1 and _beneath(hull[-1], hull[-2], point):
            hull.pop()
        hull.append(point)
    return [name for name in front if points[name] in hull]


def _beneath(point: Point, left: Point, right: Point) -> bool:
    return (point[1] - left[1]) * (right[0] - left[0]) < (right[1] - left[1]) * (point[0] - left[0])


def plateau(curve: Sequence[Step], tolerance: float) -> Step | None:
    """The first step that no larger one beats by more than `tolerance`; None if quality rises to the end."""
    for number, step in enumerate(curve[:-1]):
        if max(later.quality for later in curve[number + 1 :]) - step.quality <= tolerance:
            return step
    return None


def reach(curve: Sequence[Step], seconds: float) -> Step | None:
    """How far a learner gets in `seconds`; None if not even its smallest size fits.

    Between measured sizes, time follows a power of the size and quality its logarithm. Nothing is
    extrapolated beyond them.
    """
    if curve[-1].seconds <= seconds:
        return curve[-1]
    for low, high in reversed(list(pairwise(curve))):
        if low.seconds <= seconds:
            share = log(seconds / low.seconds) / log(high.seconds / low.seconds)
            quality = low.quality + share * (high.quality - low.quality)
            return Step(low.size * (high.size / low.size) ** share, seconds, quality)
    return None
