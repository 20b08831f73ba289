"""A result for each learner and size, from its runs on the folds."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any

from msgspec import field
from msgspec.structs import replace

from acrosense.records import Record
from acrosense.tradeoff.analysis import convex_hull, pareto_front, performance
from acrosense.tradeoff.journal import NOT_TRIED, Run
from acrosense.tradeoff.processes import FAILED, OK, OVER_MEMORY, OVER_TIME
from acrosense.tradeoff.scoring import MEASURES
from acrosense.tradeoff.settings import Goal
from acrosense.tradeoff.splits import Plan

_WORST_FIRST = (OVER_MEMORY, OVER_TIME, FAILED, NOT_TRIED, OK)
_TIMES = ("feature_seconds", "fit_seconds", "predict_seconds", "wall_seconds")
_SHORTEST = 1e-6  # Some systems' CPU clocks tick so seldom that a fast run takes no time.


class Result(Record, frozen=True):
    """A learner at one size: means over the folds, and the highest peak of memory.

    Only a result whose `status` is "ok" has measurements. Times are CPU seconds; `predict_seconds` covers the
    whole test set, its features included, and `seconds` is the Time in Performance. `scores` has precision,
    recall and F1, macro and micro, each with its standard deviation (`_sd`): over the folds, or over
    resamples of a holdout.
    """

    learner: str
    size_bytes: int
    examples: int
    test_examples: int
    status: str
    note: str = ""
    quality: float = 0
    quality_sd: float = 0
    scores: dict[str, float] = field(default_factory=dict)
    feature_seconds: float = 0
    fit_seconds: float = 0
    predict_seconds: float = 0
    wall_seconds: float = 0
    peak_memory_bytes: int = 0
    seconds: float = 0
    performance: float = 0
    pareto_front: bool = False
    convex_hull: bool = False

    @property
    def training_seconds(self) -> float:
        return self.feature_seconds + self.fit_seconds

    @property
    def seconds_per_example(self) -> float:
        return max(self.predict_seconds, _SHORTEST) / self.test_examples

    @property
    def mb_per_second(self) -> float:
        return self.size_bytes / 1e6 / self.seconds

    def row(self) -> dict[str, Any]:
        """The result under COLUMNS, with None for what was not measured."""
        values = {
            name: self.scores.get(name, getattr(self, name, None))
            if self.status == OK or name in _ALWAYS
            else None
            for name in COLUMNS
        }
        return {
            name: float(f"{value:.6g}") if isinstance(value, float) else value
            for name, value in values.items()
        }


_ALWAYS = ("learner", "size_bytes", "examples", "test_examples", "status", "note")
COLUMNS = (
    *_ALWAYS[:-1],
    *("quality", "quality_sd"),
    *(name + ending for name in MEASURES for ending in ("", "_sd")),
    *_TIMES,
    *("peak_memory_bytes", "mb_per_second", "performance", "pareto_front", "convex_hull", "note"),
)


def summarise(runs: Sequence[Run], learners: Sequence[str], plan: Plan, goal: Goal) -> list[Result]:
    """Results by size, then learner. `goal.average` must be set."""
    folds = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.fold):
        folds[run.learner, run.size].append(run)
    results: list[Result] = []
    for size in plan.sizes:
        rivals = [_result(folds[learner, size], plan, goal) for learner in learners]
        points = {
            rival.learner: (rival.mb_per_second, rival.quality) for rival in rivals if rival.status == OK
        }
        front, hull = pareto_front(points), convex_hull(points)
        results += (
            replace(rival, pareto_front=rival.learner in front, convex_hull=rival.learner in hull)
            for rival in rivals
        )
    return results


def _result(runs: Sequence[Run], plan: Plan, goal: Goal) -> Result:
    worst = min(runs, key=lambda run: (_WORST_FIRST.index(run.status), not run.note))
    examples = round(fmean(len(fold.training(worst.size)) for fold in plan.folds))
    tested = round(fmean(len(fold.test) for fold in plan.folds))
    result = Result(worst.learner, worst.size, examples, tested, worst.status, worst.note)
    if worst.status != OK:
        return result
    scores = {}
    for name in MEASURES:
        values = [run.scores[name] for run in runs]
        scores[name], scores[name + "_sd"] = fmean(values), stdev(values) if runs[1:] else worst.spreads[name]
    result = replace(result, **{name: fmean(getattr(run, name) for run in runs) for name in _TIMES})
    times = {"fit": result.fit_seconds, "training": result.training_seconds}
    seconds = max(times.get(goal.time, result.training_seconds + result.predict_seconds), _SHORTEST)
    quality = scores[f"f1_{goal.average}"]
    return replace(
        result,
        quality=quality,
        quality_sd=scores[f"f1_{goal.average}_sd"],
        scores=scores,
        peak_memory_bytes=max(run.peak_memory_bytes for run in runs),
        seconds=seconds,
        performance=performance(quality, worst.size, seconds, goal.weights),
    )
