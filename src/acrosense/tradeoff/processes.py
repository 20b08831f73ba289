"""A function in a process of its own, stopped when it passes its budget of time or memory."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import joblib.externals.loky  # noqa: F401 (registers its start method)
import psutil

from acrosense.engines.pool import ONE_THREAD
from acrosense.wrapping import one_line

OK, OVER_TIME, OVER_MEMORY, FAILED = "ok", "over time", "over memory", "failed"

# A fork starts in milliseconds, with the libraries, the data and the caller's own classes in place. Where it
# is missing or unsafe, loky starts an interpreter and sends it those classes. Neither runs __main__ again.
START_METHOD = "fork" if sys.platform == "linux" else "loky"
_BLINK = 0.1  # Seconds: the most that one sighting of a sleeping process counts for.


class Outcome(NamedTuple):
    """How a call ended. `value` is its result or, if it failed, why.

    `memory` is the most bytes that it added, and `asleep` the seconds that it spent waiting.
    """

    status: str
    value: Any = None
    memory: int = 0
    asleep: float = 0


class Supervised:
    """A running call. Poll it often: the budget is enforced then."""

    def __init__(self, call: Callable[[], Any], seconds: float, memory: int) -> None:
        self._seconds, self._memory = seconds, memory
        # Temporary files go here, since a call that is killed cannot tidy up.
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.pipe, sender = multiprocessing.Pipe(duplex=False)
        context: Any = multiprocessing.get_context(START_METHOD)
        options = {"env": ONE_THREAD} if START_METHOD == "loky" else {}
        self._process = context.Process(
            target=_serve, args=(call, sender, os.getpid(), self._scratch.name), daemon=True, **options
        )
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._process.start()  # Python warns of any fork beside threads, as a notebook always has.
        sender.close()
        self._watched = psutil.Process(self._process.pid)
        self._start: tuple[float, int] | None = None
        self._polled, self._cpu, self._idle = time.monotonic(), 0.0, 0.0

    def poll(self) -> Outcome | None:
        """None while the call runs."""
        try:
            ready = self.pipe.poll()  # Once: a second look could meet the start and take it for the outcome.
            if ready and self._start is None:
                self._start = self.pipe.recv()
            elif ready:
                outcome: Outcome = self.pipe.recv()
                status = OVER_MEMORY if outcome.memory > self._memory else outcome.status
                return outcome._replace(status=status, asleep=self._idle if self._idle > _BLINK else 0)
            return self._overrun(*self._start) if self._start else None
        except (EOFError, OSError):
            self._process.join()
            return Outcome(FAILED, f"its process ended with exit code {self._process.exitcode}")

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._watched.kill()
        self._process.join()
        self.pipe.close()
        self._scratch.cleanup()

    def _overrun(self, cpu_before: float, memory_before: int) -> Outcome | None:
        try:
            with self._watched.oneshot():
                cpu = sum(self._watched.cpu_times()[:4])
                added = self._watched.memory_info().rss - memory_before
                # Other systems report a process as running while all its threads sleep.
                asleep = self._watched.status() == psutil.STATUS_SLEEPING or sys.platform != "linux"
        except psutil.NoSuchProcess:
            return None  # The pipe tells how it ended.
        # Time asleep counts, so that a learner that hangs is stopped. Time queueing for a busy core does not.
        now = time.monotonic()
        if cpu == self._cpu and asleep:
            self._idle += min(now - self._polled, _BLINK)
        self._polled, self._cpu = now, cpu
        if added > self._memory:
            return Outcome(OVER_MEMORY, memory=added)
        return Outcome(OVER_TIME) if cpu - cpu_before + self._idle > self._seconds else None


def _peak_memory() -> int:
    """The most bytes that this process has had resident."""
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    else:  # noqa: RET505 (type checkers skip another platform's code only in a branch)
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _serve(call: Callable[[], Any], pipe: Connection, study: int, scratch: str) -> None:
    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C the study stops its runs, and records none.
    threading.Thread(target=_end_with, args=(study,), daemon=True).start()
    before = psutil.Process().memory_info().rss
    pipe.send((time.process_time(), before))
    try:
        outcome = Outcome(OK, call(), max(0, _peak_memory() - before))
    except MemoryError:
        outcome = Outcome(OVER_MEMORY)
    except Exception as error:
        outcome = Outcome(FAILED, one_line(f"{type(error).__name__}: {error}")[:400])
    with suppress(BrokenPipeError):
        pipe.send(outcome)
    os._exit(0)  # The exit handlers that a fork inherits are the caller's.


def _end_with(study: int) -> None:
    """Leave no run behind when the study is killed."""
    while os.getppid() == study:
        time.sleep(0.5)
    os._exit(1)
