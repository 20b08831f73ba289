"""Running every learner on every size and fold, smallest first, with features made once for all."""

import logging
from collections.abc import Mapping
from functools import partial
from hashlib import blake2b
from multiprocessing.connection import wait
from typing import NamedTuple

import msgspec
import sklearn
from threadpoolctl import threadpool_limits

import acrosense
from acrosense.records import Progress
from acrosense.tradeoff.dataset import Dataset, Example
from acrosense.tradeoff.fingerprint import fingerprint
from acrosense.tradeoff.journal import NOT_TRIED, Journal, Run
from acrosense.tradeoff.processes import OK, OVER_MEMORY, OVER_TIME, Outcome, Supervised
from acrosense.tradeoff.settings import Budget, Learner
from acrosense.tradeoff.splits import Plan
from acrosense.tradeoff.stages import make_features, try_learner, warm_up

_POLL_SECONDS = 0.05

log = logging.getLogger(__name__)


class _Slot(NamedTuple):
    """A place in the study. `name` is a learner's, or for a feature set its transformer's fingerprint."""

    name: str
    size: int
    fold: int


class Schedule:
    def __init__(self, data: Dataset, plan: Plan, learners: Mapping[str, Learner], budget: Budget) -> None:
        self._data, self._plan, self._learners, self._budget = data, plan, learners, budget
        self._transformers = {name: fingerprint(learner.features) for name, learner in learners.items()}
        self._keys = self._run_keys()
        self._open = list(self._keys)  # Unfinished runs, smallest size first.
        self._done: list[Run] = []
        self._features: dict[_Slot, Outcome] = {}
        self._making: dict[_Slot, Supervised] = {}
        self._trying: dict[_Slot, Supervised] = {}

    def run(self, journal: Journal, workers: int, progress: Progress) -> list[Run]:
        for slot, key in self._keys.items():
            if slot in self._open and (run := journal.get(key, self._budget)):
                self._close(slot, run)
        if resumed := sum(run.status != NOT_TRIED for run in self._done):
            log.info("Resuming: %d of %d runs are taken from %s.", resumed, len(self._keys), journal.path)
        try:
            with threadpool_limits(1):
                warm_up()
                while self._open:
                    progress("runs", len(self._done), len(self._keys))
                    self._start(workers, journal)
                    if running := [*self._making.values(), *self._trying.values()]:
                        wait([process.pipe for process in running], _POLL_SECONDS)
                    self._collect(journal)
        finally:
            for process in [*self._making.values(), *self._trying.values()]:
                process.stop()
        progress("runs", len(self._done), len(self._keys))
        return self._done

    def _run_keys(self) -> dict[_Slot, str]:
        content = blake2b(f"{acrosense.__version__} {sklearn.__version__} {self._data.task.name}".encode())
        for example in self._data.examples:
            content.update(f"{example.text}\0{example.answer}\0{example.stratum}\0".encode(errors="replace"))
        splits = [
            blake2b(msgspec.json.encode(fold), key=content.digest()).hexdigest() for fold in self._plan.folds
        ]
        estimators = {name: fingerprint(learner.estimator) for name, learner in self._learners.items()}
        return {
            _Slot(name, size, fold): fingerprint([split, size, name, estimator, self._transformers[name]])
            for size in self._plan.sizes
            for fold, split in enumerate(splits)
            for name, estimator in estimators.items()
        }

    def _features_of(self, slot: _Slot) -> _Slot:
        return slot._replace(name=self._transformers[slot.name])

    def _sets(self, slot: _Slot) -> tuple[list[Example], list[Example]]:
        fold, examples = self._plan.folds[slot.fold], self._data.examples
        training = [examples[index] for index in fold.training(slot.size)]
        return training, [examples[index] for index in fold.test]

    def _start(self, workers: int, journal: Journal) -> None:
        """Fill the free workers. A learner moves up a size only when its smaller runs kept their budget."""
        while len(self._making) + len(self._trying) < workers:
            reached = {slot.name: slot.size for slot in reversed(self._open)}
            due = (
                slot for slot in self._open if slot.size == reached[slot.name] and slot not in self._trying
            )
            ready = next((slot for slot in due if self._features_of(slot) in self._features), None)
            # Everything waits on features, so they are made ahead, but only so many sets are held.
            room = len(self._features) + len(self._making) <= workers
            if (room or not (ready or self._trying or self._making)) and (unmade := self._next_features()):
                self._make(unmade)
            elif ready:
                self._try(ready, journal)
            else:
                return

    def _make(self, slot: _Slot) -> None:
        call = partial(make_features, self._learners[slot.name].features, *self._sets(slot))
        self._making[self._features_of(slot)] = Supervised(call, self._budget.seconds, self._budget.memory)

    def _try(self, slot: _Slot, journal: Journal) -> None:
        made = self._features[self._features_of(slot)]
        if made.status != OK:
            self._finish(slot, made, journal)
            return
        estimator, items = self._learners[slot.name].estimator, self._data.task.items
        call = partial(try_learner, estimator, made.value.pickled, *self._sets(slot), items)
        left = self._budget.seconds - sum(made.value.watch.seconds(made.asleep))
        self._trying[slot] = Supervised(call, left, self._budget.memory)

    def _next_features(self) -> _Slot | None:
        """The first run whose features are not begun, provided that they kept their budget when smaller."""
        unproven = [*self._making, *(slot for slot, made in self._features.items() if made.status != OK)]
        for slot in self._open:
            wanted = self._features_of(slot)
            if wanted not in self._features and wanted not in self._making:
                blocked = any(other.name == wanted.name and other.size < slot.size for other in unproven)
                return None if blocked else slot
        return None

    def _collect(self, journal: Journal) -> None:
        for slot, process in list(self._making.items()):
            if outcome := process.poll():
                self._making.pop(slot).stop()
                self._features[slot] = outcome
        for slot, process in list(self._trying.items()):
            if slot in self._trying and (outcome := process.poll()):
                self._trying.pop(slot).stop()
                self._finish(slot, outcome, journal)
        needed = set(map(self._features_of, self._open))
        self._features = {slot: made for slot, made in self._features.items() if slot in needed}
        for slot in self._making.keys() - needed:
            self._making.pop(slot).stop()

    def _finish(self, slot: _Slot, outcome: Outcome, journal: Journal) -> None:
        run = Run(self._keys[slot], *slot, outcome.status, self._budget)
        if outcome.status == OK:
            made, trial = self._features[self._features_of(slot)], outcome.value
            features, test_features = made.value.watch.seconds(made.asleep)
            fit, predict = trial.watch.seconds(outcome.asleep)
            run = msgspec.structs.replace(
                run,
                note=trial.note,
                feature_seconds=features,
                fit_seconds=fit,
                predict_seconds=test_features + predict,
                wall_seconds=made.value.watch.wall_seconds + trial.watch.wall_seconds,
                peak_memory_bytes=max(made.memory, outcome.memory),
                scores=trial.scores,
                spreads=trial.spreads,
            )
        elif isinstance(outcome.value, str):
            run = msgspec.structs.replace(run, note=outcome.value)
        journal.add(run)
        self._close(slot, run.under(self._budget) or run)

    def _close(self, slot: _Slot, run: Run) -> None:
        """Take a run off the list and, if it passed a budget, the learner's others of this size and up."""
        self._open.remove(slot)
        self._done.append(run)
        if run.status in (OVER_TIME, OVER_MEMORY):
            own = [other for other in self._open if other.name == slot.name]
            for other in (other for other in own if other.size >= slot.size):
                if other in self._trying:
                    self._trying.pop(other).stop()
                self._open.remove(other)
                self._done.append(Run(self._keys[other], *other, NOT_TRIED, self._budget))
