import gzip
import json
from pathlib import Path

import pytest
from xopen import xopen

import acrosense
from acrosense.errors import InputError
from acrosense.readers import list_files, read_part, split


def ids(*arguments, **options):
    return [document.id for document in acrosense.read(*arguments, **options)]


def test_folders_and_globs_are_sorted_and_arguments_keep_their_order(save):
    for name in "in/b.txt", "in/a.md", "in/deep/c.txt", "in/notes":
        save(name, "Text.")
    assert ids("in") == ["in/a.md", "in/b.txt", "in/deep/c.txt", "in/notes"]
    assert ids("in/**/*.txt") == ["in/b.txt", "in/deep/c.txt"]
    assert ids([Path("in/b.txt"), "in/*.md", "in/../in/b.txt"]) == ["in/b.txt", "in/a.md"]
    assert list_files(["in/b.txt", "in/a.md"]) == [Path("in/a.md"), Path("in/b.txt")]


def test_files_of_other_kinds_are_named_and_counted(save, caplog):
    save("in/a.txt", "Text.")
    save("in/.crawl/state.json", "{}")
    others = [
        save("in/logo.png", b"\x89PNG\0\0\0"),
        save("in/run.py", "x = 1"),
        save("in/pom.xml", "<project/>"),
    ]
    assert ids("in") == ["in/a.txt"]
    assert caplog.messages == [f"Passed over 3 files of other kinds: {', '.join(sorted(others))}"]


def test_a_link_back_to_a_folder_is_followed_once(save):
    save("in/a.txt", "Text.")
    Path("in/again").symlink_to(Path("in").resolve())
    assert ids("in") == ["in/a.txt"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent.txt", "no such file"),
        ("*.pdf", "no file matches"),
        ("in", "holds no file"),
        ("", "no such file"),
    ],
)
def test_a_path_with_nothing_to_read_is_refused_at_the_call(path, cause, save):
    save("in/logo.png", b"\x89PNG\0\0\0")
    with pytest.raises(InputError, match=cause):
        acrosense.read(path)


def test_a_bad_file_stops_the_run_unless_skipped(save, caplog):
    save("in/a.jsonl", '{"text": "One."}\n{"text": \n{"text": "Three."}\n')
    save("in/b.pdf", "Not a PDF.")
    save("in/c.txt", "Text.")
    with pytest.raises(InputError, match=r"in/a\.jsonl, line 2: broken JSON"):
        ids("in")
    assert ids("in", skip_bad=True) == ["in/a.jsonl:1", "in/a.jsonl:3", "in/c.txt"]
    assert [message.split(":")[0] for message in caplog.messages] == [
        "Skipped in/a.jsonl, line 2",
        "Skipped in/b.pdf",
    ]


def test_progress_counts_bytes_on_disk(save):
    sizes = [
        Path(name).stat().st_size
        for name in (save("a.txt", "Text."), save("b.txt.gz", gzip.compress(b"More.")))
    ]
    calls = []
    ids("*", progress=lambda *call: calls.append(call))
    assert calls[-1] == ("Reading", sum(sizes), sum(sizes))


@pytest.mark.parametrize("suffix", ["", ".gz", ".zst"])
def test_the_parts_of_a_file_hold_its_documents(suffix, tmp_path):
    path = tmp_path / f"a.jsonl{suffix}"
    with xopen(path, "wt", threads=0) as file:
        file.writelines(json.dumps({"text": f"{number} " * 90}) + "\n\n" for number in range(3000))
    parts = split(path, path.stat().st_size // 3)
    assert len(parts) > 2
    assert [document for part in parts for document in read_part(part)] == list(acrosense.read(path))


def test_a_file_that_cannot_be_cut_is_one_part(save):
    (part,) = split(save("a.txt", "Line.\n" * 100), 10)
    assert [document.text for document in read_part(part)] == ["Line.\n" * 100]


def test_commands_read_standard_input_and_fail_in_one_line(cli, save):
    piped = cli("find", stdin=gzip.compress(b'{"id": "a", "text": "The heart rate (HR) rose."}\n'))
    assert [(row["doc"], row["short"]) for row in piped.rows] == [("a", "HR")]
    failed = cli("find", save("a.jsonl", '{"text": "One."}\n{"text\n'))
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1)
    assert "a.jsonl, line 2" in failed.stderr
