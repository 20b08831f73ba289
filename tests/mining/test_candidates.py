import json

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_svmlight_file

from acrosense import Document
from acrosense.definitions.eight_features import feature_matrix, read_pairs
from acrosense.mining.candidates import candidate_batches, candidates

TEXT = (
    "Penyidik Komisi Pemberantasan\nKorupsi (KPK) datang ke kafé 😀 itu. Pemadam Kebakaran atau Damkar tiba."
)
FILLER = "satu dua tiga empat lima enam tujuh delapan sembilan sepuluh"
FEATURES = [f"f{number}" for number in range(1, 9)]
PIECES = [
    "KPK",
    "A9B9C9D9",
    "K" * 32,
    "Pilkada",
    "kepala",
    "dan",
    "İé😀",
    "x" * 70,
    " ",
    " ",
    " ",
    "-",
    ".",
    "\n",
]


def rows(*texts):
    documents = [Document(text, str(number)) for number, text in enumerate(texts)]
    return [row for batch in candidate_batches(documents) for row in batch.to_pylist()]


def longs(text):
    return [row["long"] for row in rows(text)]


@pytest.mark.parametrize("word", ["KPK", "ADA", "LP2M", "B2B", "Pilkada", "pilkada", "bumil", "Kemendagri"])
def test_capitals_and_unknown_words_are_candidates(word):
    assert [row["short"] for row in rows(f"satu dua {word}")] == [word]


@pytest.mark.parametrize("word", ["ada", "Pemerintah", "anak-anak", "2024", "A", "K" * 33])
def test_ordinary_words_and_numbers_are_not(word):
    assert rows(f"satu dua {word}") == []


@pytest.mark.parametrize(("word", "n"), [("KPK", 5), ("Damkar", 4), ("LP2M", 6), ("SP3", 6), ("L2Dikti", 5)])
def test_the_window_follows_equation_1(word, n):
    words = FILLER.split()
    sides = words[-n:], words[:n]
    runs = [" ".join(side[a:b]) for side in sides for a in range(n) for b in range(a + 2, n + 1)]
    assert longs(f"{FILLER} {word} {FILLER}") == runs


def test_no_pair_spans_sentences_paragraphs_or_documents():
    assert longs('satu dua." tiga empat KPK lima\nenam\n\ntujuh') == ["tiga empat", "lima\nenam"]
    assert rows("satu dua", "KPK", "tiga empat") == []


@pytest.mark.hot_loop
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(), max_size=3))
def test_rows_agree_with_their_text_and_with_the_features_of_labelled_pairs(texts):
    found = rows(*texts)
    for row in found:
        text = texts[int(row["doc"])]
        assert text[row["short_start"] : row["short_end"]] == row["short"]
        assert text[row["long_start"] : row["long_end"]] == row["long"]
    expected = feature_matrix([row["short"] for row in found], [row["long"] for row in found])
    assert [[row[name] for name in FEATURES] for row in found] == expected.tolist()


@pytest.mark.hot_loop
def test_one_endless_sentence_comes_in_bounded_batches():
    sizes = [len(batch) for batch in candidate_batches([Document(f"{'K' * 32} " * 150)])]
    per_side = sum(min(words, 34) * (min(words, 34) - 1) // 2 for words in range(150))
    assert sum(sizes) == 2 * per_side > 100_000
    assert max(sizes) < 35_000


def test_uncompiled_code_writes_the_same_rows(tmp_path, uncompiled):
    documents = [Document(TEXT, "a"), Document(" ".join(PIECES[:7] * 3), "b")]
    uncompiled("acrosense.mining.candidates:candidates", [(documents, tmp_path / "slow.jsonl")])
    candidates(documents, tmp_path / "fast.jsonl")
    assert (tmp_path / "slow.jsonl").read_bytes() == (tmp_path / "fast.jsonl").read_bytes() != b""


def test_every_format_holds_the_same_pairs(tmp_path):
    for name in ("a.jsonl", "a.parquet", "a.svm"):
        candidates([Document(TEXT, "0")], tmp_path / name)
    expected = rows(TEXT)
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_bytes().splitlines())) == expected
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == expected
    values, _ = load_svmlight_file(tmp_path / "a.svm")
    assert values.toarray().tolist() == [[row[name] for name in FEATURES] for row in expected]


def test_svm_light_lines_are_training_pairs_once_labelled(tmp_path):
    candidates([Document(TEXT)], tmp_path / "a.svm")
    lines = (tmp_path / "a.svm").read_bytes().splitlines(keepends=True)
    (tmp_path / "a.svm").write_bytes(b"".join(b"1" + line[1:] for line in lines))
    expected = [(row["short"], row["long"].replace("\n", " ")) for row in rows(TEXT)]
    assert [(pair.short, pair.long) for pair in read_pairs(tmp_path / "a.svm")] == expected


def test_the_command_takes_a_users_dictionary(tmp_path, cli):
    (tmp_path / "words.txt").write_text("Pemadam\r\nDamkar\r\n")
    result = cli("candidates", "--dictionary", tmp_path / "words.txt", stdin="Damkar pemadam kebakaran")
    assert [(row["short"], row["long"]) for row in result.rows] == [("kebakaran", "Damkar pemadam")]
