"""Schedulers of map and reduce steps: processes on this machine, or Apache Spark.

An engine knows nothing of abbreviations. A job is written once against the Protocols of `dataflow`.
"""

from typing import Any

from acrosense.engines.dataflow import Engine
from acrosense.errors import AcrosenseError, require_extra
from acrosense.records import Progress

ENGINES = ("local", "spark")

__all__ = ["ENGINES", "Engine", "make_engine"]


def make_engine(
    engine: Any, master: str | None = None, workers: int | None = None, progress: Progress | None = None
) -> Engine:
    """The engine that `engine` names, or Spark on the caller's session. Use it in a `with` block."""
    report = progress or (lambda stage, done, total: None)
    if workers is not None and workers < 1:
        raise AcrosenseError(f"the number of workers must be 1 or more, not {workers}")
    if engine == "local":
        if master is not None:
            raise AcrosenseError("a master is for the Spark engine; add --engine spark")
        from acrosense.engines.local import LocalEngine

        return LocalEngine(workers, report)
    if engine != "spark" and not type(engine).__module__.startswith("pyspark."):
        raise AcrosenseError(f"unknown engine {engine!r}; use {' or '.join(ENGINES)}")
    require_extra("spark", "pyspark", "pandas")
    from acrosense.engines.spark import SparkEngine

    return SparkEngine(None if engine == "spark" else engine, master, workers, report)
