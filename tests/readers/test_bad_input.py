import bz2
import gzip
import io
import lzma
import random
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from xopen import xopen

from acrosense.errors import InputError
from acrosense.readers import limits, locate, read_stream

NOISE = random.Random(0).randbytes(4000)


def zstd(data):
    with xopen(out := io.BytesIO(), "wb", threads=0, format="zst") as file:
        file.write(data)
    return out.getvalue()


def test_binary_content_is_refused_under_any_name(sample, refusal):
    assert refusal(sample[0], NOISE).startswith(sample[0])


def test_an_empty_file_is_refused_or_holds_no_text(sample, load):
    try:
        assert not any(document.text for document in load(sample[0], b""))
    except InputError as error:
        assert error.path == sample[0]


@pytest.mark.parametrize(
    "name",
    [
        "a.json",
        "a.jsonl",
        "bioc.json",
        "bioc.xml",
        "pubmed.xml",
        "a.nxml",
        "a.ris",
        "a.docx",
        "a.xlsx",
        "a.parquet",
        "a.pdf",
    ],
)
def test_a_truncated_file_is_refused(name, files, refusal):
    content = files.samples()[name]
    assert refusal(name, content[: len(content) * 2 // 3]).startswith(name)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress, zstd])
def test_a_truncated_archive_is_refused(compress, load, refusal):
    data = compress(b'{"text": "One."}\n' * 50)
    assert len(load("a.jsonl.gz", data)) == 50
    assert "the compressed file is cut short" in refusal("a.jsonl.gz", data[:-5])


def test_formats_that_are_not_read_say_what_to_do(files, refusal):
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("a.txt"))
    assert "unpack it" in refusal("a.tar.gz", archive.getvalue())
    assert "unpack it" in refusal("a.zip", files.package({"a.txt": "One."}))
    assert "save it as DOCX" in refusal("a.doc", b"\xd0\xcf\x11\xe0" + NOISE)
    assert "(<project>) is not PubMed" in refusal("a.xml", "<project><a>One.</a></project>")
    assert "this is not a PDF" in refusal("a.pdf", "Access denied.")


def test_inflation_past_the_limits_is_refused(files, load, refusal, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", limits.MB)
    monkeypatch.setattr(limits, "SMALL_PACKAGE_BYTES", limits.MB)
    assert "inflates past the limit of 1 MB" in refusal("a.jsonl.zst", zstd((b" " * 999 + b"\n") * 3000))
    assert "past the limit of 1 MB" in refusal("a.docx", files.docx(" " * 3 * limits.MB))
    assert "past the limit of 1 MB" in refusal("a.xlsx", files.xlsx(a=[["text"], ["x" * 3 * limits.MB]]))
    assert "larger than the limit of 1 MB" in refusal("a.txt", "x" * 2 * limits.MB)
    assert "a line is larger than the limit" in refusal("a.jsonl", '{"text": "' + "x" * 2 * limits.MB)
    assert len(load("a.jsonl", f'{{"text": "{"x" * 999}"}}\n' * 2000)) == 2000


@pytest.mark.parametrize(
    ("name", "start", "level"),
    [
        ("a.json", "", "["),
        ("a.jsonl", '{"text": ', "["),
        ("a.xml", "<PubmedArticleSet>", "<i>"),
        ("a.nxml", "<article><front/>", "<sec>"),
        ("a.html", "<html>", "<div>"),
        ("a.md", "", "> "),
        ("a.tex", "", "{"),
    ],
)
def test_deep_nesting_is_refused(name, start, level, refusal):
    message = refusal(name, start + level * 20_000 + "x")
    assert "nested" in message or "depth" in message


@pytest.mark.parametrize("name", ["pubmed.xml", "bioc.xml", "a.nxml"])
def test_xml_entities_neither_open_files_nor_multiply(name, files, save, tmp_path, refusal):
    def with_entities(declarations):
        content = files.samples()[name].replace("café", "&e9;")
        return content.replace("?>\n", f"?>\n<!DOCTYPE x [{declarations}]>")

    secret = (tmp_path / save("secret.txt", "SECRET")).as_uri()
    with suppress(InputError):
        documents = read_stream(io.BytesIO(with_entities(f'<!ENTITY e9 SYSTEM "{secret}">').encode()), name)
        assert "SECRET" not in "".join(document.text for document in documents)
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert refusal(name, with_entities(laughs)).startswith(name)


SYNTAX = [bytes([byte]) for byte in b'\0\xff\xc3\n\r\t "\\,[]{}<>&$%|'] + [b"</p>", b"\\gls", b"null", b"1e9"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.differing_executors])
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(SYNTAX)), min_size=1, max_size=4
    )
)
def test_a_damaged_file_gives_sound_documents_or_a_clear_error(sample, edits):
    name, data = sample
    for share, dropped, added in edits:
        at = int(share * len(data))
        data = data[:at] + added + data[at + dropped :]
    with suppress(InputError):
        for document in read_stream(io.BytesIO(data), name):
            document.text.encode()
            assert all(0 <= start < end <= len(document.text) for start, end in document.non_prose)
            assert locate(document, [0])[0].offset == 0


def test_many_threads_read_at_once(files):
    samples = [
        (name, data.encode() if isinstance(data, str) else data) for name, data in files.samples().items()
    ]

    def documents(sample):
        return list(read_stream(io.BytesIO(sample[1]), sample[0]))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(documents, samples * 4)) == list(map(documents, samples)) * 4
