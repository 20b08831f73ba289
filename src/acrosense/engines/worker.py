"""The far side of `pool`: a process that runs pickled calls until its parent lets go of it."""

import logging
import os
import pickle
import sys
import threading
import traceback
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import IO


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(8)
    size = int.from_bytes(header)
    message = pipe.read(size)
    if len(header) < 8 or len(message) < size:
        raise EOFError
    return message


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library that prints must not corrupt the replies.
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    messages = logging.getLogger("acrosense")
    messages.addHandler(QueueHandler(records))
    messages.setLevel(logging.INFO)
    messages.propagate = False
    _start_arrow()
    while True:
        result = failure = None
        try:
            result = pickle.loads(calls.get())()
        except Exception as error:
            failure = _portable(error)
        try:
            send(replies, pickle.dumps((result, failure, [records.get() for _ in range(records.qsize())])))
        except BrokenPipeError:
            os._exit(0)


def _start_arrow() -> None:
    """Arrow's first conversion imports pandas if it is installed, which would double the start-up time.

    It looks only once, so let it look where nothing is.
    """
    import pyarrow

    path, sys.path = sys.path, []
    pyarrow.array([0])
    sys.path = path


def _listen(calls: SimpleQueue[bytes]) -> None:
    """However the parent ends, the system closes its pipe, and so this process ends too, even in mid-call."""
    pipe = os.fdopen(os.dup(0), "rb")
    try:
        while True:
            calls.put(receive(pipe))
    finally:
        os._exit(0)


def _portable(error: Exception) -> Exception:
    """The error with its traceback as a note, in a form that survives pickling."""
    note = "In a worker process:\n" + traceback.format_exc()
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(repr(error))
    error.add_note(note)
    return error
