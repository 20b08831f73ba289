import gzip
import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import acrosense
from acrosense import AcrosenseError, Document, languages, mine
from acrosense.mining import corpus, reducing
from acrosense.senses import SenseSettings


def test_the_command_mines_senses_with_their_variants(cli, corpora, tmp_path):
    done = cli("mine", corpora.folder(tmp_path / "corpus"), "-o", tmp_path / "out.db")
    inventory = acrosense.Inventory(tmp_path / "out.db")
    variants = [{variant.long for variant in sense.variants} for sense in inventory.senses("ER")]
    assert variants == [{"estrogen receptor", "oestrogen receptor"}, {"endoplasmic reticulum"}]
    assert inventory.senses("SNP")
    assert (inventory.info.documents, inventory.info.lang) == (90, "en")
    assert (done.returncode, done.stdout) == (0, "")
    last = done.stderr.splitlines()[-1]
    assert all(words in last for words in ("out.db.work/", "kB", "text from the corpus", "can be deleted"))


def test_the_inventory_is_the_same_for_any_workers_and_order(corpora, tmp_path):
    files = sorted(corpora.tangled(tmp_path / "corpus").iterdir())
    one = mine(files, tmp_path / "one.db", workers=1, examples=2)
    three = mine(files[::-1], tmp_path / "three.db", workers=3, examples=2)
    assert one.path.read_bytes() == three.path.read_bytes()


def test_documents_standard_input_and_files_give_the_same_inventory(cli, corpora, tmp_path):
    file = corpora.write(tmp_path / "a.jsonl", corpora.records(40))
    expected = mine(file, tmp_path / "file.db").path.read_bytes()
    documents = (Document(**record) for record in reversed(list(corpora.records(40))))
    assert mine(documents, tmp_path / "documents.db").path.read_bytes() == expected
    cli("mine", "-o", tmp_path / "piped.db", stdin=gzip.compress(file.read_bytes()))
    assert (tmp_path / "piped.db").read_bytes() == expected
    with file.open() as redirected:
        command = [sys.executable, "-m", "acrosense", "mine", "/dev/stdin", "-o", "named.db", "--workers=2"]
        subprocess.run(command, stdin=redirected, cwd=tmp_path, check=True, timeout=120)
    assert (tmp_path / "named.db").read_bytes() == expected


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_one_large_file_is_shared_out(compress, corpora, tmp_path, monkeypatch):
    records = [{"text": record["text"] + " " * 3000} for record in corpora.records(400)]
    file = corpora.write(tmp_path / "large.jsonl", records)
    file.write_bytes(compress(file.read_bytes()))
    whole = mine(file, tmp_path / "whole.db", examples=1)
    monkeypatch.setattr(corpus, "PART_BYTES", file.stat().st_size // 3)
    parts, read_part = [], acrosense.readers.read_part
    monkeypatch.setattr(acrosense.readers, "read_part", lambda *it: parts.append(it) or read_part(*it))
    assert mine(file, tmp_path / "cut.db", examples=1).path.read_bytes() == whole.path.read_bytes()
    assert len(parts) >= 3


def test_a_script_needs_no_main_guard(corpora, tmp_path):
    corpora.folder(tmp_path / "corpus")
    script = (
        "import acrosense\nprint('ran')\nprint(acrosense.mine('corpus', 'a.db', workers=2).info.documents)"
    )
    (tmp_path / "script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path).split() == [b"ran", b"90"]


def test_threads_mine_at_once(corpora, tmp_path):
    folder = corpora.folder(tmp_path / "corpus")
    with ThreadPoolExecutor(3) as threads:
        mined = threads.map(lambda n: mine(folder, tmp_path / f"{n}.db", workers=1 + (n == 2)), range(3))
        assert len({inventory.path.read_bytes() for inventory in mined}) == 1


def test_a_small_corpus_starts_no_process(corpora, tmp_path, monkeypatch):
    monkeypatch.delattr(subprocess.Popen, "__init__")
    assert mine(corpora.folder(tmp_path / "corpus"), tmp_path / "out.db").senses("HR")


def test_examples_are_stored_only_on_request(tmp_path):
    def documents():
        for number in range(5):
            text = f"A first sentence. The heart rate (HR) of\npatient {number} fell. A last one."
            yield Document(text, f"doc{number}", url=f"https://example.org/{number}")

    [plain] = mine(documents(), tmp_path / "plain.db").senses("HR")
    assert plain.examples == ()
    assert b"example.org" not in (tmp_path / "plain.db").read_bytes()
    [sense] = mine(documents(), tmp_path / "examples.db", examples=2).senses("HR")
    assert len(sense.examples) == 2
    for example in sense.examples:
        number = example.doc[-1]
        assert example.text == f"The heart rate (HR) of patient {number} fell."
        assert example.url == f"https://example.org/{number}"


def test_a_long_example_is_cut_at_words(tmp_path):
    text = "word " * 500 + "and the heart rate (HR) " + "word " * 500
    [example] = mine([Document(text)], tmp_path / "out.db", examples=1).senses("HR")[0].examples
    assert len(example.text) < 450
    assert example.text.startswith("… word ") and example.text.endswith(" word …")


def test_the_main_language_is_recorded(tmp_path):
    news = "Komisi Pemberantasan Korupsi (KPK) akan memeriksa saksi yang ke-{} dari kasus itu dengan cepat."
    documents = [Document(news.format(n)) for n in range(3)] + [
        Document("The heart rate (HR) of the patient.")
    ]
    assert mine(documents, tmp_path / "out.db").info.lang == "id"


def test_the_papers_methods_can_be_chosen(cli, corpora, tmp_path):
    options = "--recognition", "nested-likelihood", "--similarity", "string-measures", "--contexts", "maxent"
    cli("mine", corpora.folder(tmp_path / "corpus"), "-o", tmp_path / "out.db", *options)
    inventory = acrosense.Inventory(tmp_path / "out.db")
    assert inventory.info.contexts == "maxent"
    assert inventory.info.settings["senses"]["recognition"] == "nested-likelihood"
    assert len(inventory.senses("HR")) == 2
    news = [Document("Setiap warga wajib punya Nomor Pokok Wajib Pajak (NPWP) sendiri.")]
    found = mine(news, tmp_path / "id.db", method="eight-features").senses("NPWP")
    assert "Nomor Pokok Wajib Pajak" in [sense.long for sense in found]


def test_the_method_that_a_model_brings_is_recorded(tmp_path):
    documents = [Document("Ia mengurus Nomor Pokok Wajib Pajak (NPWP) di kantor.")]
    inventory = mine(documents, tmp_path / "id.db", model=languages.data_path("id", "pairs.json"))
    assert inventory.info.settings["method"] == "eight-features"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_paths_need_not_be_utf8(corpora, tmp_path, monkeypatch):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    file = corpora.write(folder / "a.jsonl", ({"text": it["text"]} for it in corpora.records(40)))
    monkeypatch.setattr(corpus, "PART_BYTES", file.stat().st_size // 2)
    assert mine(file, folder / "out.db", examples=1).info.documents == 40


def test_an_odd_document_is_mended_or_named(tmp_path):
    odd = Document(np.str_("The heart rate (HR) fell."), id="\ud800", url="\udfff")
    assert mine([odd], tmp_path / "out.db", examples=1).senses("HR")[0].examples[0].doc == "?"
    for document, message in (Document(b"bytes"), "must be a string"), (None, "not NoneType"):
        with pytest.raises(AcrosenseError, match=message):
            mine([document], tmp_path / "out.db")


def test_standard_output_is_refused():
    with pytest.raises(AcrosenseError, match="name a file"):
        mine([Document("The heart rate (HR) fell.")], "-")


def test_counts_stay_exact_past_the_limit_on_sightings(tmp_path, monkeypatch):
    monkeypatch.setattr(reducing, "SIGHTINGS", 5)
    documents = [Document(f"In group g{n} the heart rate (HR) fell.") for n in range(60)]
    assert [(it.long, it.count) for it in mine(documents, tmp_path / "a.db").senses("HR")] == [
        ("heart rate", 60)
    ]


def test_the_output_may_lie_in_the_corpus(corpora, tmp_path):
    folder = corpora.folder(tmp_path / "corpus")
    first = mine(folder, folder / "out.db").path.read_bytes()
    assert mine(folder, folder / "out.db").path.read_bytes() == first


def test_documents_may_hold_what_a_data_frame_gave_them(tmp_path):
    documents = [
        Document("Half a pair, \ud83d, and a heart rate (HR) of 60.", 1, np.int64(2001)),
        Document("A heart rate (HR) of 70.", np.int64(2), math.nan, math.nan),
    ]
    [sense] = mine(documents, tmp_path / "out.db", examples=2).senses("HR")
    assert (sense.since, {example.doc for example in sense.examples}) == (2001, {"1", "2"})
    with pytest.raises(AcrosenseError, match="document 3: its text must be a string"):
        mine([Document(None, 3)], tmp_path / "out.db")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.jsonl", None, "missing.jsonl: no such file"),
        ("broken.jsonl", b'{"text": "fine"}\n{"text": \n', "broken.jsonl, line 2: broken JSON"),
        ("cut.jsonl.gz", gzip.compress(json.dumps({"text": "x" * 9999}).encode())[:-12], "cut short"),
        ("empty.txt", b"", "holds no text"),
    ],
)
def test_bad_input_is_named_and_spares_the_old_inventory(name, content, message, tmp_path):
    old = mine([Document("The heart rate (HR).")], tmp_path / "out.db").path.read_bytes()
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(AcrosenseError, match=message):
        mine(tmp_path / name, tmp_path / "out.db")
    assert (tmp_path / "out.db").read_bytes() == old


def test_a_workers_error_is_one_line_and_exit_2(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "fine"}\n{broken\n')
    done = cli("mine", "a.jsonl", "-o", "out.db", "--workers", 2, cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith("acrosense: a.jsonl, line 2: broken JSON")


def test_bad_records_can_be_skipped_but_are_never_forgotten(corpora, tmp_path, caplog):
    file = corpora.write(tmp_path / "a.jsonl", corpora.records(5))
    file.write_text("{broken\n" + file.read_text())
    assert mine(file, tmp_path / "out.db", skip_bad=True, workers=2).info.documents == 5
    assert "a.jsonl, line 1" in caplog.text
    with pytest.raises(AcrosenseError, match="line 1"):
        mine(file, tmp_path / "out.db")


@pytest.mark.parametrize("theirs", ["out.db", "out.db.work/shards/notes.txt"])
def test_other_files_are_never_replaced(theirs, tmp_path):
    (tmp_path / theirs).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / theirs).write_text("mine")
    with pytest.raises(AcrosenseError, match="another output path"):
        mine([Document("The heart rate (HR).")], tmp_path / "out.db")
    assert (tmp_path / theirs).read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "hadoop"}, "unknown engine"),
        ({"master": "yarn"}, "--engine spark"),
        ({"workers": 0}, "1 or more"),
        ({"contexts": "bert"}, "no context method"),
        ({"method": "eight-features", "senses": SenseSettings("nested-likelihood")}, "its own candidates"),
        ({"source": "hdfs:///corpus"}, "only the Spark engine"),
        ({"source": [{"text": "a dict"}]}, "paths or Documents"),
        ({"out": "no/such/folder.db"}, "cannot make"),
    ],
)
def test_wrong_options_are_named(options, message, tmp_path):
    with pytest.raises(AcrosenseError, match=message):
        mine(**{"source": [Document("Text.")], "out": tmp_path / "out.db", **options})
