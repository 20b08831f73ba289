import os
import signal
from contextlib import closing
from functools import partial

import pytest

from acrosense import AcrosenseError
from acrosense.engines.pool import Pool


@pytest.fixture
def pool():
    with closing(Pool(2)) as pool:
        yield pool


def test_results_come_in_order_and_printing_does_not_disturb_them(pool):
    calls = [partial(print, "noise", flush=True), *(partial(pow, number, 2) for number in range(20))]
    assert list(pool.map(calls)) == [None, *(number**2 for number in range(20))]
    with pytest.raises(ValueError, match="invalid literal"):
        list(pool.map([partial(int, "x")]))


def test_a_task_whose_worker_is_killed_runs_again(pool, tmp_path):
    kill_once = f"mkdir {tmp_path}/tried 2>/dev/null && kill -9 $PPID; true"
    assert list(pool.map([partial(os.system, kill_once)])) == [0]
    assert (tmp_path / "tried").exists()


def test_a_task_that_always_kills_its_worker_is_an_error(pool):
    with pytest.raises(AcrosenseError, match="died twice"):
        list(pool.map([partial(signal.raise_signal, signal.SIGKILL)]))
