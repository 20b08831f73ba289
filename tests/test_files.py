import os

import pytest

from acrosense.errors import InputError
from acrosense.files import replacing, writing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyError), writing(tmp_path / "a") as file:
        file.write(b"new")
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (tmp_path / "a").touch(0o640)
    with writing(tmp_path / "a") as file:
        file.write(b"new")
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o640)


def test_a_file_that_is_held_open_is_written_in_turn(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        log.write(b"1")
        with writing(f"/dev/fd/{log.fileno()}") as file:
            file.write(b"2")
        log.write(b"3")
    assert (tmp_path / "log").read_text() == "123"


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_only_a_regular_file_is_replaced(tmp_path, make):
    make(tmp_path / "a")
    with pytest.raises(InputError, match="name a file"), replacing(tmp_path / "a"):
        pass
