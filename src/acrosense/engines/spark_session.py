"""Starting or borrowing a Spark session, and bringing its executors' errors and messages home."""

import atexit
import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark import AccumulatorParam
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from acrosense.engines.dataflow import Batches
from acrosense.engines.pool import ONE_THREAD
from acrosense.errors import AcrosenseError, InputError
from acrosense.records import Progress

log = logging.getLogger(__name__)

_EXECUTORS = {f"spark.executorEnv.{name}": value for name, value in ONE_THREAD.items()}
_QUIET = {"spark.log.level": "OFF", "spark.ui.showConsoleProgress": "false"}
_ERROR_MARK = "acrosense-error:"
_MESSAGES = 1000


@contextmanager
def spark_session(given: Any, master: str | None, workers: int | None) -> Iterator[SparkSession]:
    """The caller's session, or the one that is running, or else a new one that is stopped afterwards."""
    session = given or SparkSession.getActiveSession() or SparkSession._instantiatedSession
    if session is not None:
        if not isinstance(session, SparkSession) or ".connect." in type(session).__module__:
            raise AcrosenseError("the engine must be a classic SparkSession, and not Spark Connect's")
        if workers or master not in (None, session.sparkContext.master):
            raise AcrosenseError("a Spark session is already running; give no master and no workers")
        yield session
        return
    if workers and master:
        raise AcrosenseError("Spark's master decides the number of workers; give only one of the two")
    session = _start(f"local[{workers}]" if workers else master)
    try:
        yield session
    finally:
        with suppress(Py4JError, ConnectionError):
            session.stop()


def _start(master: str | None) -> SparkSession:
    submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    if not (submitted or "JAVA_HOME" in os.environ or shutil.which("java")):
        raise AcrosenseError("the Spark engine needs Java 17 or later; install it, or set JAVA_HOME")
    if not (master or submitted):
        master = "local[*]"
    settings = _EXECUTORS | ({} if submitted else _QUIET) | ({"spark.master": master} if master else {})
    if master and master.startswith("local"):  # Nothing need listen to the network.
        settings["spark.ui.enabled"] = "false"
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    interrupt = signal.getsignal(signal.SIGINT)
    try:
        session: SparkSession = (
            SparkSession.builder.appName("acrosense").config(map={**settings}).getOrCreate()
        )
    except (Py4JError, PySparkException) as error:
        raise AcrosenseError(f"Spark did not start ({_summary(error)}); check the master and Java") from error
    finally:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, interrupt)  # PySpark's handler calls Java, perhaps in mid-call.
    if java := getattr(session.sparkContext._gateway, "proc", None):
        atexit.register(_end_java, java)
    if "PYSPARK_PYTHON" not in os.environ:
        session.sparkContext.pythonExec = sys.executable  # The "python3" on the path may lack this package.
    return session


def _end_java(java: subprocess.Popen[bytes]) -> None:
    """Java ends when its input closes. Waiting for that leaves no process behind this one."""
    with suppress(subprocess.TimeoutExpired, ValueError):
        java.communicate(timeout=10)


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn Spark's stack traces into one line, and into the very error that a step raised, if one did."""

    def not_py4j(record: logging.LogRecord) -> bool:  # It logs a traceback on Ctrl-C, on the root logger.
        return "py4j" not in record.pathname

    logging.getLogger().addFilter(not_py4j)
    try:
        yield
    except (Py4JError, PySparkException) as error:
        if marked := re.search(_ERROR_MARK + "([0-9a-f]+)", str(error)):
            arguments = json.loads(bytes.fromhex(marked[1]))
            raise (InputError if len(arguments) > 1 else AcrosenseError)(*arguments) from None
        raise AcrosenseError(f"Spark failed ({_summary(error)}); see its executors' logs") from error
    finally:
        logging.getLogger().removeFilter(not_py4j)


def _summary(error: Exception) -> str:
    """The innermost cause in a Java or Python stack trace."""
    causes = re.findall(r"(?m)^(?:: |Caused by: )?[\w.$]*(?:Exception|Error): (.+)", str(error))
    return str(causes[-1] if causes else str(error).strip().partition("\n")[0])[:400]


class _Messages(AccumulatorParam[list[str]]):
    def zero(self, value: list[str]) -> list[str]:
        return []

    def addInPlace(self, value1: list[str], value2: list[str]) -> list[str]:  # noqa: N802
        return list(dict.fromkeys(value1 + value2))[:_MESSAGES]  # A task that is retried says it all again.


class _Relay(logging.Handler):
    def __init__(self, messages: Any) -> None:
        super().__init__(logging.WARNING)
        self._messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.add([record.getMessage()])


def relayed(messages: Any, run: Callable[[Batches], Batches], batches: Batches) -> Batches:
    """Run a function on an executor so that its warnings and its errors can reach the driver."""
    logger, relay = logging.getLogger("acrosense"), _Relay(messages)
    logger.addHandler(relay)
    try:
        yield from run(batches)
    except AcrosenseError as error:
        raise RuntimeError(f"{error} {_ERROR_MARK}{json.dumps(error.args).encode().hex()}") from None
    finally:
        logger.removeHandler(relay)


class Monitor:
    """Shows the progress of Spark's jobs, logs the executors' warnings, and cancels jobs on Ctrl-C."""

    def __init__(self, session: SparkSession, progress: Progress) -> None:
        self._context, self._progress = session.sparkContext, progress
        self.messages = self._context.accumulator([], _Messages())

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        tag, ended = "acrosense-" + os.urandom(4).hex(), threading.Event()
        self._progress(name, 0, None)
        watcher = threading.Thread(target=self._watch, args=(name, ended), daemon=True)
        watcher.start()
        self._context.addJobTag(tag)
        try:
            yield
        except KeyboardInterrupt:
            self._context.cancelJobsWithTag(tag)
            raise
        finally:
            ended.set()
            watcher.join()
            self._context.removeJobTag(tag)
        self._progress(name, 1, 1)
        for message in self.messages.value:
            log.warning("%s", message)
        self.messages.value = []

    def _watch(self, name: str, ended: threading.Event) -> None:
        with suppress(Py4JError, ConnectionError):
            while not ended.wait(1):
                tracker = self._context.statusTracker()
                if stages := list(filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))):
                    done, total = zip(*((it.numCompletedTasks, it.numTasks) for it in stages), strict=True)
                    self._progress(name, sum(done), sum(total))
