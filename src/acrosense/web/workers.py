"""Where a text is worked on, so that it holds up no other request."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from fastapi import HTTPException

from acrosense.inventory import Inventory

Task = Callable[[Inventory | None], bytes]

SHORT_TEXT = 10_000
WAITING_LIMIT = 64

_PROCESSES = max(1, min(4, (os.cpu_count() or 1) - 1))
_opened = cache(Inventory)  # In a worker process only.


class Workers:
    """Compiled code holds the GIL, so a long text goes to another process, which starts on first need.

    A short one takes a thread: it is done in milliseconds, and must not queue behind long ones.
    A task returns the finished reply, because rendering a long result is slow as well.
    """

    def __init__(self, inventory: Inventory | None) -> None:
        self._inventory = inventory
        self._path = inventory.path.resolve() if inventory else None
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, task: Task, size: int) -> bytes:
        if size <= SHORT_TEXT:
            return await asyncio.to_thread(task, self._inventory)
        busy = HTTPException(503, "the server is busy with long texts; try again", {"Retry-After": "10"})
        if self._waiting >= WAITING_LIMIT:
            raise busy
        self._pool = pool = self._pool or ProcessPoolExecutor(
            _PROCESSES, multiprocessing.get_context("spawn"), _start
        )
        self._waiting += 1
        try:
            with _interrupts_held():
                result = pool.submit(_perform, task, self._path)
            return await asyncio.wrap_future(result)
        except BrokenExecutor as error:  # The system killed a worker; the next text gets new ones.
            if self._pool is pool:
                self.close()
            raise busy from error
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts within inherits this, so Ctrl+C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _perform(task: Task, inventory: Path | None) -> bytes:
    return task(_opened(inventory) if inventory else None)
