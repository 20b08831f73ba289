"""What a user can choose about a study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from acrosense.errors import AcrosenseError

TASKS = ("classification", "sentiment", "ner", "pairs", "disambiguation")
AVERAGES = ("macro", "micro")
TIMES = ("training", "fit", "total")


@dataclass(frozen=True)
class Learner:
    """An `estimator` and the transformer that makes its `features`; with None, it gets raw inputs.

    Learners whose transformers have equal settings share the features of each size and fold.
    """

    estimator: Any
    features: Any = None


@dataclass(frozen=True)
class Columns:
    """Where a table has its text and labels, if their names are unusual, and which rows to use.

    `where` maps a column to the value that a row must have. `skip_bad` leaves out rows without a text or
    a label, which are otherwise an error.
    """

    text: str | None = None
    label: str | None = None
    where: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False


@dataclass(frozen=True)
class Design:
    """How the data is split: into `folds`, or else with the share `holdout` kept for testing.

    Each of `sizes` is a number of bytes, a fraction of the training data (a float up to 1), or a string
    such as "2MB" or "25%". Without any, five sizes double up to all of it.
    """

    sizes: Sequence[int | float | str] = ()
    folds: int | None = None
    holdout: float = 0.2
    seed: int = 0

    def __post_init__(self) -> None:
        _require(self.folds is None or 2 <= self.folds <= 100, "k-fold takes from 2 to 100 folds")
        _require(0 < self.holdout < 1, "the holdout is a share between 0 and 1, such as 0.2")
        _require(not isinstance(self.sizes, str), 'sizes are a list, such as ["1MB", "2MB"]')


@dataclass(frozen=True)
class Budget:
    """What one run may use, features included: `seconds` of CPU time or waiting, and `memory` in bytes."""

    seconds: float = 600
    memory: int = 4 * 10**9

    def __post_init__(self) -> None:
        _require(self.seconds > 0 and self.memory > 0, "a budget must be above zero")


@dataclass(frozen=True)
class Goal:
    """How results are judged. Changing it runs nothing again.

    The limits are in seconds: `max_training_time` for features and fitting, `max_prediction_time` for one
    example. Quality is F1 under `average`, and differences within `tolerance` count as none. Performance is
    Quality x Size / Time with the three `weights` as exponents, where `time` is "training" (features and
    fitting), "fit", or "total" (prediction too).
    """

    max_training_time: float | None = None
    max_prediction_time: float | None = None
    min_quality: float | None = None
    average: str | None = None
    tolerance: float = 0.01
    weights: tuple[float, float, float] = (1, 1, 1)
    time: str = "training"

    def __post_init__(self) -> None:
        limits = (self.max_training_time, self.max_prediction_time)
        _require(all(limit is None or limit > 0 for limit in limits), "a time limit must be above zero")
        _require(0 <= (self.min_quality or 0) <= 1, "the least quality is an F1 from 0 to 1, such as 0.85")
        _require(0 <= self.tolerance < 1, "the tolerance is a difference in F1, such as 0.01")
        _require(self.average in (None, *AVERAGES), f"the average is {' or '.join(AVERAGES)}")
        _require(self.time in TIMES, f"the time is one of {', '.join(TIMES)}")
        _require(
            len(self.weights) == 3 and all(0 <= weight <= 10 for weight in self.weights),
            "the weights are three numbers from 0 to 10, for quality, size and time, such as 2,1,1",
        )


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise AcrosenseError(rule)
