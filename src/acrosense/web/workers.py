"""Where a text is worked on, so that it holds up no other request."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from fastapi import HTTPException

from acrosense.inventory import Inventory

Task = Callable[[Inventory | None], bytes]

SHORT_TEXT = 10_000
WAITING_LIMIT = 64

_PROCESSES = max(1, min(4, (os.cpu_count() or 1) - 1))
_inventory: Inventory | None = None  # In a worker process only.


class Workers:
    """Compiled code holds the GIL, so a long text goes to another process, which starts on first need.

    A short one takes a thread: it is done in milliseconds, and must not queue behind long ones.
    A task returns the finished reply, because rendering a long result is slow as well.
    """

    def __init__(self, inventory: Inventory | None) -> None:
        self._inventory = inventory
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, task: Task, size: int) -> bytes:
        if size <= SHORT_TEXT:
            return await asyncio.to_thread(task, self._inventory)
        busy = HTTPException(503, "the server is busy with long texts; try again", {"Retry-After": "10"})
        if self._waiting >= WAITING_LIMIT:
            raise busy
        self._pool = pool = self._pool or ProcessPoolExecutor(
            _PROCESSES, multiprocessing.get_context("spawn"), _start, (self._inventory,)
        )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(_perform, task))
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


def _start(inventory: Inventory | None) -> None:
    global _inventory
    _inventory = inventory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _perform(task: Task) -> bytes:
    return task(_inventory)
