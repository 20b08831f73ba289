"""`runs.jsonl`: every finished run, written as it ends, from which a study resumes."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from acrosense.errors import InputError
from acrosense.records import Record
from acrosense.tradeoff.processes import OK, OVER_MEMORY, OVER_TIME
from acrosense.tradeoff.settings import Budget

FORMAT = 1
NOT_TRIED = "not tried"


class Run(Record, frozen=True):
    """One learner on one size of one fold. `key` is a digest of all that decides the result.

    Times are CPU seconds. `predict_seconds` includes making the test set's features.
    """

    key: str
    learner: str
    size: int
    fold: int
    status: str
    budget: Budget
    note: str = ""
    feature_seconds: float = 0
    fit_seconds: float = 0
    predict_seconds: float = 0
    wall_seconds: float = 0
    peak_memory_bytes: int = 0
    scores: dict[str, float] = msgspec.field(default_factory=dict)
    spreads: dict[str, float] = msgspec.field(default_factory=dict)
    format: int = FORMAT

    def under(self, budget: Budget) -> "Run | None":
        """How this run would have ended under `budget`, or None if only running it again can tell."""
        if self.status == OVER_TIME:
            return self if budget.seconds <= self.budget.seconds else None
        if self.status == OVER_MEMORY:
            return self if budget.memory <= self.budget.memory else None
        if self.status != OK:
            return None
        if self.feature_seconds + self.fit_seconds + self.predict_seconds > budget.seconds:
            return msgspec.structs.replace(self, status=OVER_TIME)
        return (
            msgspec.structs.replace(self, status=OVER_MEMORY)
            if self.peak_memory_bytes > budget.memory
            else self
        )


class _Versioned(Record, frozen=True):
    format: int


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        content = path.read_bytes() if path.exists() else b""
        self._runs = {run.key: run for run in self._read(content.splitlines())}
        if content and not self._runs and not content.startswith(b'{"key":'):
            raise InputError(path, "this is not the record of a study", remedy="choose another folder")
        self._torn = not content.endswith(b"\n") and bool(content)

    def get(self, key: str, budget: Budget) -> Run | None:
        return self._runs[key].under(budget) if key in self._runs else None

    def add(self, run: Run) -> None:
        with self.path.open("ab") as file:
            file.write(b"\n" * self._torn + msgspec.json.encode(run) + b"\n")
        self._torn = False

    def _read(self, lines: list[bytes]) -> Iterable[Run]:
        for number, line in enumerate(lines, 1):
            with suppress(ValueError, msgspec.DecodeError):  # A line cut short by a crash is run again.
                if msgspec.json.decode(line, type=_Versioned).format > FORMAT:
                    raise InputError(
                        self.path,
                        "written by a newer acrosense",
                        f"line {number}",
                        "upgrade, or choose another folder",
                    )
                yield msgspec.json.decode(line, type=Run)
