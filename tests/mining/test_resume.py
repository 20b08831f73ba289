import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from acrosense import mine, readers
from acrosense.mining import corpus
from acrosense.senses import SenseSettings


@pytest.fixture
def folder(corpora, tmp_path):
    return corpora.folder(tmp_path / "corpus", files=4)


@pytest.fixture
def files_read(folder, tmp_path, monkeypatch):
    """Mine the folder again. Gives the names of the files read, having checked against a run from cold."""

    def run(**options):
        names, read_part, split = set(), readers.read_part, readers.split
        with monkeypatch.context() as spy:
            spy.setattr(readers, "read_part", lambda it, *rest: names.add(it.path) or read_part(it, *rest))
            spy.setattr(readers, "split", lambda it, size: names.add(it) or split(it, size))
            resumed = mine(folder, tmp_path / "out.db", workers=1, **options)
        cold = mine(folder, tmp_path / f"{os.urandom(4).hex()}.db", workers=1, **options)
        assert resumed.path.read_bytes() == cold.path.read_bytes()
        return sorted(Path(name).name for name in names)

    return run


def size(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_only_added_and_changed_files_are_read(files_read, folder, corpora):
    assert len(files_read()) == 4
    assert files_read() == []
    corpora.write(folder / "new.jsonl", corpora.records(9, seed=7))
    assert files_read() == ["new.jsonl"]
    corpora.write(folder / "1.jsonl", corpora.records(9, seed=8))
    assert files_read() == ["1.jsonl"]
    (folder / "2.jsonl").unlink()
    assert files_read() == []


def test_a_finished_large_file_is_not_even_cut_again(files_read, folder, corpora, monkeypatch):
    monkeypatch.setattr(corpus, "PART_BYTES", 300_000)
    corpora.write(folder / "large.jsonl", corpora.records(9, seed=7), padding=1 << 20)
    assert "large.jsonl" in files_read()
    assert files_read() == []


def test_a_change_that_keeps_size_and_date_is_noticed(files_read, folder):
    files_read()
    file = folder / "0.jsonl"
    before = file.stat()
    file.write_text(file.read_text().replace("heart", "house"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert files_read() == ["0.jsonl"]


def test_work_is_keyed_by_the_settings_that_shaped_it(files_read):
    files_read()
    assert files_read(senses=SenseSettings(threshold=0.01), skip_bad=True) == []
    assert len(files_read(examples=1)) == 4
    assert files_read(examples=3) == []
    assert len(files_read(examples=3, lang="id")) == 4


def test_stale_work_is_cleared_away(folder, corpora, tmp_path):
    mine(folder, tmp_path / "out.db")
    first = size(tmp_path / "out.db.work")
    for seed in range(10, 14):
        corpora.folder(folder, files=4)
        corpora.write(folder / "0.jsonl", corpora.records(30, seed))
        mine(folder, tmp_path / "out.db")
    assert size(tmp_path / "out.db.work") < 1.2 * first


def test_a_damaged_shard_is_done_again(files_read, tmp_path):
    files_read()
    [shard] = (tmp_path / "out.db.work").rglob("*.shard")
    shard.write_bytes(shard.read_bytes()[:-100])
    assert len(files_read()) == 4


@pytest.mark.parametrize(("stage", "left"), [("Finding", ["2.jsonl", "3.jsonl"]), ("Grouping", [])])
def test_a_killed_run_resumes(stage, left, files_read, folder, corpora, tmp_path):
    corpora.folder(folder, files=4, padding=1 << 20)
    program = (
        "import acrosense, os\n"
        "def die(stage, done, total):\n"
        f"    if stage.startswith({stage!r}) and done >= total // 2: os.kill(os.getpid(), 9)\n"
        f"acrosense.mine({str(folder)!r}, 'out.db', workers=1, progress=die)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -signal.SIGKILL
    assert not (tmp_path / "out.db").exists()
    assert files_read() == left
    assert not list(tmp_path.glob(".*"))
