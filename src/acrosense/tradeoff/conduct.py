"""A study from start to finish: learners, plan, runs, results and files."""

import copy
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import joblib
import psutil
from sklearn.base import clone

from acrosense.errors import AcrosenseError, InputError
from acrosense.files import replacing
from acrosense.records import Progress
from acrosense.rows import write_csv
from acrosense.tradeoff.dataset import Dataset, Task
from acrosense.tradeoff.journal import NOT_TRIED, Journal
from acrosense.tradeoff.processes import OK
from acrosense.tradeoff.report import render
from acrosense.tradeoff.results import COLUMNS, summarise
from acrosense.tradeoff.schedule import Schedule
from acrosense.tradeoff.settings import Budget, Design, Goal, Learner
from acrosense.tradeoff.splits import Plan, plan, rare_warning
from acrosense.tradeoff.study import Study
from acrosense.tradeoff.units import show_bytes

RESULTS, REPORT, RUNS = "results.csv", "report.html", "runs.jsonl"

log = logging.getLogger(__name__)


def conduct(
    data: Dataset,
    folder: Path,
    learners: Mapping[str, Any] | Iterable[Any] | None,
    *,
    design: Design,
    budget: Budget,
    goal: Goal,
    workers: int | None,
    progress: Progress,
) -> Study:
    chosen = {name: _prepared(learner, design.seed) for name, learner in _choose(learners, data.task).items()}
    goal = replace(goal, average=goal.average or data.task.average)
    planned = plan(data, design)
    journal = _open(folder)
    for note in data.notes:
        log.info("%s", note)
    workers = workers or min(joblib.cpu_count(), psutil.virtual_memory().total // budget.memory)
    runs = Schedule(data, planned, chosen, budget).run(journal, max(1, workers), progress)
    study = Study(
        source=data.source,
        task=data.task.name,
        unit=data.task.unit,
        examples=len(data.examples),
        classes=len({example.stratum for example in data.examples} - {""}),
        bytes=planned.bytes,
        chance=_chance(data, planned, goal),
        notes=(*data.notes, *_notes(planned, design)),
        learners=chosen,
        design=design,
        budget=budget,
        goal=goal,
        results=summarise(runs, list(chosen), planned, goal),
    )
    for result in study.results:
        if result.status not in (OK, NOT_TRIED):
            cause = f" ({result.note})" if result.note else ""
            log.warning("%s on %s: %s%s", result.learner, show_bytes(result.size_bytes), result.status, cause)
    with replacing(folder / RESULTS) as draft, draft.open("wb") as table:
        write_csv((result.row() for result in study.results), COLUMNS, table)
    with replacing(folder / REPORT) as draft:
        draft.write_text(render(study), encoding="utf-8", errors="replace")
    return study


def _choose(learners: Mapping[str, Any] | Iterable[Any] | None, task: Task) -> dict[str, Learner]:
    if learners is None:
        return dict(task.learners)
    if isinstance(learners, Mapping):
        named = {str(name): learner for name, learner in learners.items()}
    else:
        named, seen = {}, Counter[str]()
        for learner in [learners] if isinstance(learners, str) or hasattr(learners, "fit") else learners:
            estimator = learner.estimator if isinstance(learner, Learner) else learner
            final = estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator
            name = learner.lower() if isinstance(learner, str) else type(final).__name__
            seen[name] += 1
            named[name if seen[name] == 1 else f"{name} {seen[name]}"] = learner
    if not named:
        raise AcrosenseError("a study needs at least one learner")
    return {name: _resolve(name, learner, task) for name, learner in named.items()}


def _resolve(name: str, learner: Any, task: Task) -> Learner:
    if isinstance(learner, str):
        if learner.lower() not in task.learners:
            raise AcrosenseError(
                f"the task {task.name} has no learner {learner!r}; choose from {', '.join(task.learners)}"
            )
        return task.learners[learner.lower()]
    estimator = learner.estimator if isinstance(learner, Learner) else learner
    if isinstance(estimator, type) or not hasattr(estimator, "fit"):
        raise AcrosenseError(f"the learner {name!r} is not an estimator; give an object such as LinearSVC()")
    return learner if isinstance(learner, Learner) else task.adopt(learner)


def _prepared(learner: Learner, seed: int) -> Learner:
    """Unfitted copies that use one thread, seeded where the user left that open."""

    def prepare(part: Any) -> Any:
        if not hasattr(part, "get_params"):
            return copy.deepcopy(part)
        part = clone(part)
        settings = part.get_params()
        for name, value in settings.items():
            # None is one job to scikit-learn, but every core to LightGBM and XGBoost.
            owner = settings.get(name.rpartition("__")[0], part)
            if name.endswith("n_jobs") and (value or not type(owner).__module__.startswith("sklearn")):
                part.set_params(**{name: 1})
            elif name.endswith("random_state") and value is None:
                part.set_params(**{name: seed % 2**32})
        return part

    return Learner(prepare(learner.estimator), prepare(learner.features))


def _open(folder: Path) -> Journal:
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, "this is a file", remedy="give a folder for the results")
    for name in (RESULTS, REPORT):
        if (folder / name).exists() and not (folder / RUNS).exists():
            raise InputError(
                folder / name,
                f"would be replaced, but with no {RUNS} beside it, it may not be a study's",
                remedy="move it, or choose another folder",
            )
    journal = Journal(folder / RUNS)
    folder.mkdir(parents=True, exist_ok=True)
    journal.path.touch()
    return journal


def _chance(data: Dataset, planned: Plan, goal: Goal) -> float:
    """Micro F1 of always answering the commonest class, or macro F1 of guessing in proportion."""
    if data.task.name not in ("classification", "sentiment"):
        return 0.0
    tested = Counter(data.examples[index].stratum for fold in planned.folds for index in fold.test)
    return max(tested.values()) / tested.total() if goal.average == "micro" else 1 / len(tested)


def _notes(planned: Plan, design: Design) -> Iterable[str]:
    if planned.rare:
        yield rare_warning(planned.rare, design.folds or 2)
    if planned.duplicates:
        yield f"Repeated texts, each kept on one side of every split: {planned.duplicates:,}."
