"""Worker processes that are safe to start from any program.

`multiprocessing` is not: forking is unsafe beside threads, spawning runs the caller's script again, and
either way the workers outlive a killed parent.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from acrosense.engines.worker import receive, send
from acrosense.errors import AcrosenseError

Result = TypeVar("Result")

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from acrosense.engines.worker import serve; serve()"
_ATTEMPTS = 2
_AHEAD = 3  # Calls in hand for each worker: enough that one slow call does not idle the others.

log = logging.getLogger(__name__)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Each thread of an executor feeds a process of its own, started when it is first needed."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size, "acrosense-worker")
        self._mine = threading.local()
        self._lock = threading.Lock()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(self._run, call)

    def map(self, calls: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        """The results in order. `calls` is consumed only a little ahead of them."""
        pending: deque[Future[Result]] = deque()
        for call in calls:
            pending.append(self.submit(call))
            if len(pending) >= _AHEAD * self._size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            with suppress(OSError), process:  # Closes its pipes and waits.
                pass

    def _run(self, call: Callable[[], Result]) -> Result:
        message = pickle.dumps(call, pickle.HIGHEST_PROTOCOL)
        for attempts_left in reversed(range(_ATTEMPTS)):
            process = self._process()
            assert process.stdin and process.stdout
            try:
                send(process.stdin, message)
                reply = receive(process.stdout)
            except (EOFError, OSError):
                status = process.wait()
                if attempts_left and not self._closed:
                    log.warning("A worker process died (status %d); running its task again.", status)
                continue
            result: Result
            result, failure, records = pickle.loads(reply)
            for record in records:
                if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                    logger.handle(record)
            if failure:
                raise failure
            return result
        raise AcrosenseError(
            f"a worker process died twice on one task (status {status}), perhaps for lack of memory; "
            "run again with fewer workers"
        )

    def _process(self) -> subprocess.Popen[bytes]:
        process: subprocess.Popen[bytes] | None = getattr(self._mine, "process", None)
        if process is None or process.returncode is not None:
            with self._lock:
                if self._closed:
                    raise AcrosenseError("the workers were stopped")
                # In a group of its own, Ctrl-C reaches only the parent, which then ends the workers.
                process = self._mine.process = subprocess.Popen(
                    [sys.executable, "-c", _PROGRAM, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, **ONE_THREAD},
                    process_group=0,
                )
                self._processes.append(process)
        return process
