"""Which learner, and how much training data, is worth the time?

An implementation of "Quality-Efficiency Trade-offs in Machine Learning for Text Processing" (Baeza-Yates and
Liaghat) for a user's own labelled data.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from acrosense.errors import require_extra
from acrosense.files import PathLike
from acrosense.records import Progress
from acrosense.tradeoff.settings import TASKS, Budget, Columns, Design, Goal, Learner

if TYPE_CHECKING:
    from acrosense.tradeoff.study import Study

__all__ = ["TASKS", "Budget", "Columns", "Design", "Goal", "Learner", "tradeoff"]


def tradeoff(
    data: PathLike | Iterable[tuple[Any, Any]],
    out: PathLike,
    learners: Mapping[str, Any] | Iterable[Any] | None = None,
    *,
    task: str | None = None,
    columns: Columns | None = None,
    design: Design | None = None,
    budget: Budget | None = None,
    goal: Goal | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> "Study":
    """Train `learners` on growing parts of `data`, and write results.csv and report.html in the folder `out`.

    `data` is a file, or pairs of (text, label) or of (tokens, tags). The `task` is one of TASKS, by default
    told from the data. `learners` is a list, or a mapping by name, of built-in learners' names, scikit-learn
    estimators and Learners; by default all the built-in ones. An estimator gets the task's features, unless
    it holds a text vectoriser of its own.

    Up to `workers` runs go at once, by default as many as the cores and the memory hold. Runs already
    recorded in `out` for the same data, split and learner are not repeated.
    """
    require_extra("train", "sklearn", "matplotlib", "jinja2", "psutil")
    from acrosense.tradeoff.conduct import conduct
    from acrosense.tradeoff.tasks import load

    return conduct(
        load(data, task, columns or Columns()),
        Path(out),
        learners,
        design=design or Design(),
        budget=budget or Budget(),
        goal=goal or Goal(),
        workers=workers,
        progress=progress or (lambda stage, done, total: None),
    )
