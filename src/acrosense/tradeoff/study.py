"""A finished study, and what follows from its results."""

from dataclasses import dataclass
from functools import cached_property

from acrosense.tradeoff import analysis
from acrosense.tradeoff.advice import Recommendation, recommend
from acrosense.tradeoff.analysis import Step
from acrosense.tradeoff.processes import OK
from acrosense.tradeoff.results import Result
from acrosense.tradeoff.settings import Budget, Design, Goal, Learner


@dataclass(frozen=True, repr=False)
class Study:
    """`results` has one for each learner and size. `chance` is the quality that guessing would reach.

    `examples` (each a `unit`), `classes` and `bytes` describe the data; `notes` say what was done to it.
    `learners` has the settings of each.
    """

    source: str
    task: str
    unit: str
    examples: int
    classes: int
    bytes: int
    chance: float
    notes: tuple[str, ...]
    learners: dict[str, Learner]
    design: Design
    budget: Budget
    goal: Goal
    results: list[Result]

    def __repr__(self) -> str:
        return f"<Study of {self.source}: {self.recommendation.headline}>"

    @cached_property
    def measured(self) -> list[Result]:
        return [result for result in self.results if result.status == OK]

    @cached_property
    def recommendation(self) -> Recommendation:
        return recommend(self.measured, self.goal, self.chance)

    @cached_property
    def curves(self) -> dict[str, list[Step]]:
        """The learning curve of each learner that finished a size."""
        curves: dict[str, list[Step]] = {}
        for result in self.measured:
            curves.setdefault(result.learner, []).append(
                Step(result.size_bytes, result.seconds, result.quality)
            )
        return curves

    def plateaus(self) -> dict[str, Step | None]:
        """Where each learner stops improving; None if it improves up to its largest size."""
        return {name: analysis.plateau(curve, self.goal.tolerance) for name, curve in self.curves.items()}

    def equal_time(self, seconds: float) -> dict[str, Step | None]:
        """The data that each learner gets through in `seconds`, and its quality; None if no size fits."""
        return {name: analysis.reach(curve, seconds) for name, curve in self.curves.items()}
