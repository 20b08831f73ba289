import pytest

from acrosense.definitions.eight_features import Pair, read_pairs
from acrosense.errors import InputError

PAIRS = [Pair("BI", "Bank Indonesia", True), Pair("BI", "naik 2", False)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "BI=>Bank Indonesia 1\nBI=>naik 2 -1"),
        ("a.txt", "BI=>Bank Indonesia 1 1:1 2:0.5\r\nBI=>naik 2 -1 1:-0.5 2:1e-05\r\n"),
        ("a.txt", "\ufeff# pairs\n\nBI :: Bank  Indonesia\t+1\nBI::naik 2\t0\n"),
        ("a.txt", "BI::Bank Indonesia,Positive\nBI::naik 2::NEGATIVE\n"),
        ("a.svm", "+1 1:1 2:1 # BI=>Bank Indonesia\n-1 1:0.5 2:0 # BI=>naik 2\n"),
        ("a.csv", "Singkatan;Kepanjangan;Label\nBI;Bank Indonesia;1\nBI;naik 2;-1\n"),
        ("a.tsv", "BI\tBank Indonesia\t1\nBI\tnaik 2\t-1\n"),
        (
            "a.jsonl",
            '{"short": "BI", "long": "Bank Indonesia", "label": true}\n'
            '{"short": "BI", "long": "naik 2", "label": false}\n',
        ),
    ],
)
def test_each_layout_gives_the_same_pairs(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_pairs(tmp_path / name) == PAIRS


def test_only_the_first_separator_divides(tmp_path):
    (tmp_path / "a.txt").write_text("BI=>Bank Indonesia=>bank sentral 1")
    assert read_pairs(tmp_path / "a.txt")[0].long == "Bank Indonesia=>bank sentral"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BI Bank Indonesia 1", "no => or ::"),
        ("1:1 2:1", "no => or ::"),
        ("BI=>Bank Indonesia", "no label"),
        ("BI=>Bank Indonesia 2", "no label"),
        ("0 1:1 2:1 # BI=>Bank Indonesia", "no label"),
        ("=>Bank Indonesia 1", "missing"),
        ("BI=> 1", "missing"),
        ("BI=>" + "a " * 9000 + "1", "characters long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "a.txt").write_text(f"RS=>Rumah Sakit 1\n{line}\n")
    with pytest.raises(InputError, match=f"a.txt, line 2: .*{cause}"):
        read_pairs(tmp_path / "a.txt")


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("\n")
    with pytest.raises(InputError, match="holds no pairs"):
        read_pairs(tmp_path / "a.txt")
