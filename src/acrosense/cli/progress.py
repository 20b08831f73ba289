"""Progress bars on standard error, drawn only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from acrosense.records import Progress


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Yield the `progress(stage, done, total)` callback that long library calls take."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return

    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    stages: dict[str, TaskID] = {}
    with Bars(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def update(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done, total=total)

        yield update
