import json
import os
import resource
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from acrosense import Document, Inventory, mine


@pytest.fixture
def old(tmp_path):
    """Says whether the inventory that was there before is still as it was."""
    path = mine([Document("The body mass index (BMI).")], tmp_path / "out.db").path
    content = path.read_bytes()
    return lambda: path.read_bytes() == content


@pytest.fixture
def running(old, corpora, tmp_path, until):
    """A run on two workers, held in mid-corpus until its input is closed, and those workers."""
    command = [sys.executable, "-m", "acrosense", "mine", "-o", tmp_path / "out.db", "--workers", "2"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background job ignores it.
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True, preexec_fn=heed) as run:
        for record in corpora.records(100):
            print(json.dumps({"text": record["text"] + " " * 100_000}), file=run.stdin, flush=True)
        until(lambda: len(psutil.Process(run.pid).children()) == 2)
        yield run, psutil.Process(run.pid).children()
        run.kill()


def test_a_killed_worker_is_replaced(running, all_ended, tmp_path):
    run, workers = running
    workers[0].kill()
    _, messages = run.communicate()
    assert run.returncode == 0
    assert "worker process died" in messages
    assert sum(Inventory(tmp_path / "out.db").shorts().values()) == 100
    assert all_ended(workers)


def test_ctrl_c_ends_the_run_and_its_workers(running, old, all_ended):
    run, workers = running
    os.killpg(run.pid, signal.SIGINT)
    assert run.wait() == 130
    assert run.stderr.read().strip() == "acrosense: interrupted"
    assert all_ended(workers)
    assert old()


def test_workers_die_with_a_killed_parent(running, old, until, all_ended):
    run, workers = running
    run.kill()
    until(lambda: all_ended(workers))
    assert old()


def test_a_second_run_on_one_output_is_refused(running, cli, old, tmp_path):
    run, _ = running
    second = cli("mine", "-o", tmp_path / "out.db", stdin="The heart rate (HR).")
    assert second.returncode == 2
    assert "another run is writing this output" in second.stderr
    assert old()
    run.communicate()
    assert Inventory(tmp_path / "out.db").info.documents == 100


@pytest.mark.parametrize(("room", "workers", "culprit"), [(2000, 2, "out.db.work:"), (20_000, 1, "out.db:")])
def test_a_full_disk_is_named(room, workers, culprit, cli, old, corpora, tmp_path):
    def fill_disk():  # Writes past this size fail as they do on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    arguments = (
        "mine",
        corpora.folder(tmp_path / "corpus", 1, 5),
        "-o",
        tmp_path / "out.db",
        "--workers",
        workers,
    )
    done = cli(*arguments, preexec_fn=fill_disk, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert culprit in line and "disk space" in line
    assert old()
    assert mine(tmp_path / "corpus", tmp_path / "out.db").info.documents == 5
