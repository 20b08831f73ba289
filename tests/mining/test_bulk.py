import csv
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from acrosense import AcrosenseError, Document, expand, mine, read
from acrosense.mining import expand_corpus

GLOSSARY = {"BMI": "body mass index"}


def mentions(folder):
    for document in read(folder):
        for mention in expand(document, glossary=GLOSSARY):
            yield json.loads(json.dumps({"doc": document.id, **mention.to_dict()}))


@pytest.fixture
def folder(corpora, tmp_path):
    corpora.pubmed(tmp_path / "corpus/n1.xml", (1, 1, 2001, "The BMI was high."), deleted=[2])
    return corpora.folder(tmp_path / "corpus", count=4, padding=1 << 20)


def test_rows_are_those_of_expand_in_the_order_of_the_files(folder, tmp_path):
    expand_corpus(folder, tmp_path / "out.jsonl", glossary=GLOSSARY, workers=2)
    expand_corpus(folder, tmp_path / "out.parquet", "parquet", glossary=GLOSSARY, workers=1)
    expected = list(mentions(folder))
    assert len(expected) >= 13
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == expected
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == expected


def test_csv_has_one_header_and_no_formula(folder, corpora, capfd):
    corpora.write(folder / "z.jsonl", [{"id": "=1+1", "text": "The heart rate (HR)."}])
    expand_corpus(folder, None, "csv", glossary=GLOSSARY, workers=1)
    rows = list(csv.DictReader(capfd.readouterr().out.splitlines()))
    assert [row["short"] for row in rows] == [mention["short"] for mention in mentions(folder)]
    assert rows[-1]["doc"] == "'=1+1"


def test_an_earlier_output_in_the_folder_is_not_read(folder):
    expand_corpus(folder, folder / "out.jsonl", workers=1)
    first = (folder / "out.jsonl").read_bytes()
    expand_corpus(folder, folder / "out.jsonl", workers=1)
    assert (folder / "out.jsonl").read_bytes() == first


def test_neither_an_input_nor_an_inventory_is_overwritten(folder, tmp_path):
    for precious in folder / "0.jsonl", mine([Document("A heart rate (HR).")], tmp_path / "a.db").path:
        content = precious.read_bytes()
        with pytest.raises(AcrosenseError, match="another output path"):
            expand_corpus(folder, precious, workers=1)
        assert precious.read_bytes() == content


def test_a_failure_leaves_the_old_output(folder, tmp_path):
    (tmp_path / "out.jsonl").write_text("old")
    (folder / "z.jsonl").write_text("{broken")
    with pytest.raises(AcrosenseError, match=r"z\.jsonl, line 1"):
        expand_corpus(folder, tmp_path / "out.jsonl", workers=1)
    assert (tmp_path / "out.jsonl").read_text() == "old"


@pytest.mark.parametrize("ending", ["gz", "zst"])
def test_the_ending_gives_format_and_compression(ending, folder, tmp_path):
    expand_corpus(folder, tmp_path / "out.csv", workers=1)
    expand_corpus(folder, tmp_path / f"out.csv.{ending}", workers=1)
    assert (tmp_path / "out.csv").read_text().startswith("doc,short,")
    with pa.input_stream(tmp_path / f"out.csv.{ending}") as inflated:
        assert inflated.read() == (tmp_path / "out.csv").read_bytes()
    with pytest.raises(AcrosenseError, match="can be compressed"):
        expand_corpus(folder, tmp_path / f"out.parquet.{ending}")
