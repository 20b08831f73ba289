"""What every command and record promises."""

import json
import os
import pickle
import pty
import subprocess
import sys
from pathlib import Path

import pytest

import acrosense

EXAMPLES = Path(__file__).parent.parent / "examples"
TEXT = "The heart rate (HR) rose in COPD."


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return acrosense.mine(EXAMPLES / "abstracts.jsonl", tmp_path_factory.mktemp("demo") / "demo.db")


def test_the_main_job_from_corpus_to_expansion(demo, cli):
    senses = {row["long"]: row for row in cli("lookup", "ER", "--inventory", demo.path).rows}
    assert list(senses) == ["estrogen receptor", "endoplasmic reticulum", "emergency room"]
    assert "oestrogen receptor" in [variant["long"] for variant in senses["estrogen receptor"]["variants"]]
    for text, long in [
        ("Tamoxifen helps in ER positive tumours.", "estrogen receptor"),
        ("Misfolded proteins accumulate in the ER.", "endoplasmic reticulum"),
    ]:
        assert [row["long"] for row in cli("expand", "--inventory", demo.path, stdin=text).rows] == [long]


def test_records_are_immutable_picklable_and_json_ready(demo):
    document = next(acrosense.read(EXAMPLES / "abstracts.jsonl"))
    for record in document, acrosense.find(TEXT)[0], acrosense.expand(TEXT)[1], demo.senses("ER")[0]:
        assert pickle.loads(pickle.dumps(record)) == record
        fields = json.loads(json.dumps(record.to_dict()))
        with pytest.raises(AttributeError):
            setattr(record, next(iter(fields)), None)


def test_a_first_find_loads_no_heavy_library():
    program = f"import acrosense, sys; assert acrosense.find({TEXT!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "acrosense.definitions" in loaded
    assert not {"pyarrow", "sklearn", "spacy", "lightgbm"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["fnd"], "fnd"),
        (["find", "--format", "nope"], "nope"),
        (["find", "missing.txt"], "missing.txt"),
        (["lookup", "ER", "--inventory", EXAMPLES / "note.txt"], "note.txt"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(cli, arguments, named):
    done = cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert named in done.stderr


def test_a_closed_pipe_ends_the_program_quietly(tmp_path):
    (tmp_path / "many.jsonl").write_text((json.dumps({"text": TEXT}) + "\n") * 20_000)
    command = [sys.executable, "-m", "acrosense", "find", tmp_path / "many.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"heart rate" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_gets_a_table_in_which_text_stays_text(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "[red]\x1b[2Jx", "text": TEXT}))
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "acrosense", "find", tmp_path / "a.jsonl"]
    subprocess.run(command, stdout=terminal, check=True, env={**os.environ, "TERM": "dumb", "COLUMNS": "120"})
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "[red] [2Jx" in shown and "heart rate" in shown and "{" not in shown


@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_closed_standard_stream_is_an_empty_one(cli, descriptor):
    done = cli("find", stdin=TEXT, preexec_fn=lambda: os.close(descriptor))
    assert (done.returncode, len(done.rows)) == (0, descriptor == 2)


def test_a_table_survives_an_encoding_that_lacks_its_letters(cli):
    text, settings = "Tumour necrosis factor α (TNF-α) rose.", {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "TNF-?" in cli("find", "--format", "table", stdin=text, env=settings).stdout
    assert cli("find", stdin=text, env=settings).rows[0]["short"] == "TNF-α"


def test_results_never_replace_the_glossary(cli, tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("short,long\nHR,heart rate\n")
    done = cli("expand", "--glossary", terms, "-o", "terms.csv", stdin=TEXT, cwd=tmp_path)
    assert done.returncode == 2 and "both the glossary and the output" in done.stderr
    assert terms.read_text() == "short,long\nHR,heart rate\n"
