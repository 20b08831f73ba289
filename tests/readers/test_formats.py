import gzip
import io
import subprocess
import sys

import pytest

from acrosense.readers import read_stream


def words(documents):
    return [document.text.split() for document in documents]


def test_each_format_gives_its_text(sample, load, files):
    assert words(load(*sample)) == [files.text.split()]


def test_each_format_is_read_compressed(sample, load, files):
    name, data = sample
    assert words(load(f"{name}.gz", gzip.compress(data))) == [files.text.split()]


def test_content_tells_the_format_without_a_name(sample, files):
    name, data = sample
    expected = ["#"] * (name == "a.md") + files.text.split()
    assert words(read_stream(io.BytesIO(data), "stdin")) == [expected]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\r\n"), ("utf-16-be", "\n")],
)
def test_saving_in_another_encoding_changes_nothing(text_sample, encoding, line_end, load, files):
    name, text = text_sample
    assert words(load(name, text.replace("\n", line_end).encode(encoding))) == [files.text.split()]


@pytest.mark.parametrize(
    ("real", "name"),
    [
        ("a.pdf", "a.txt"),
        ("a.docx", "a.pdf"),
        ("a.xlsx", "a.csv"),
        ("a.csv", "a.xls"),
        ("a.jsonl", "a.json"),
        ("a.json", "a.jsonl"),
        ("a.ris", "a.txt"),
        ("a.txt", "a.txt.gz"),
    ],
)
def test_content_outweighs_a_wrong_extension(real, name, load, files):
    assert words(load(name, files.samples()[real])) == [files.text.split()]


@pytest.mark.parametrize(
    "text",
    [
        "{a, b} is a set (S).\n",
        '{"quoted": words} are not JSON.\n',
        '{"x": 1}\nThe line above is an example.\n',
        "<5% had heart failure (HF).",
        "<b>Bold</b> claims about heart failure (HF).",
        "[1] Heart failure (HF) is common.",
        "[1]",
        "Title, abstract, text\nwere screened, by two, readers.\n",
        "BZh is not an archive.",
        "",
    ],
)
def test_text_that_only_starts_like_a_format_is_text(text):
    assert [document.text for document in read_stream(io.BytesIO(text.encode()), "stdin")] == [text]


def test_reading_text_imports_nothing_heavy():
    program = "import sys, acrosense; list(acrosense.read('-')); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], input="Café (C)".encode(), capture_output=True, check=True
    )
    assert not {"chardet", "xopen", "lxml", "pyarrow", "numpy", "markdown_it"} & set(
        done.stdout.decode().split()
    )
