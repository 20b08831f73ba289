"""The commands expand, train mentions and evaluate mentions."""

import json

import pytest

from acrosense import expand


def write_rows(path, rows):
    lines = [
        json.dumps({"text": text, "short": "PM", "start": text.index("PM"), "long": long})
        for text, long in rows
    ]
    path.write_text("\n".join(lines))
    return path


def test_expand_prints_a_row_for_each_mention(cli, demo):
    [row] = cli("expand", "-i", demo.path, "--explain", stdin="Tamoxifen helps in ER positive tumours.").rows
    assert (row["doc"], row["short"], row["start"], row["long"]) == ("stdin", "ER", 19, "estrogen receptor")
    assert "endoplasmic reticulum" in [other["long"] for other in row["alternatives"]]
    assert "Tamoxifen" in row["evidence"]


def test_rewriting_puts_in_guesses_only_on_request(cli):
    text = "Tamoxifen helps in ER positive tumours.\r\n"
    assert cli("expand", "--rewrite", stdin=text).stdout == text
    assert cli("expand", "--rewrite", "--min-score", 0.5, stdin=text).stdout == text.replace(
        "ER", "estrogen receptor"
    )


def test_a_file_of_mentions_has_the_same_rows(cli, tmp_path):
    (tmp_path / "note.txt").write_text("The heart rate (HR) rose, and HR and BMI fell in patients.")
    cli("expand", tmp_path / "note.txt", "-o", tmp_path / "out.jsonl", "--workers", 1)
    written = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert len(written) == 3
    assert written == cli("expand", tmp_path / "note.txt").rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--first-use"], "needs --rewrite"),
        (["--calibrator", __file__], "not a calibrator"),
        (["-g", "no.csv"], "no.csv"),
    ],
)
def test_bad_options_get_one_line_even_with_no_text(cli, options, cause):
    done = cli("expand", *options)
    assert done.returncode == 2
    assert cause in done.stderr


def test_evaluation_counts_answers_and_right_answers(cli, office, tmp_path):
    rows = [
        ("The PM called an election.", "Prime Minister"),
        ("The PM planned the sprint.", "particulate matter"),
        ("See pm_PM", "prime minister"),
    ]
    [score] = cli("evaluate", "mentions", write_rows(tmp_path / "rows.jsonl", rows), "-i", office.path).rows
    assert (score["right"], score["found"], score["expected"]) == (1, 2, 3)


def test_a_label_at_the_wrong_offset_is_named(cli, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "The PM left.", "short": "PM", "start": 0, "long": "x"}')
    done = cli("evaluate", "mentions", tmp_path / "rows.jsonl")
    assert done.returncode == 2
    assert "line 1" in done.stderr
    assert "offset 0" in done.stderr


def test_training_teaches_the_calibrator_when_to_doubt(cli, office, tmp_path):
    rows = [(f"The PM rose by {n} before the election.", "particulate matter") for n in range(40)]
    labelled = write_rows(tmp_path / "rows.jsonl", rows)
    assert cli("train", "mentions", labelled, "-i", office.path, "-o", tmp_path / "own.json").returncode == 0
    text = "The PM fell after the election."
    assert (
        expand(text, office, calibrator=tmp_path / "own.json")[0].score < expand(text, office)[0].score - 0.1
    )
    assert cli("train", "mentions", labelled, "-i", office.path, "-o", labelled).returncode == 2


def test_cross_validation_compares_the_methods(cli, office, office_texts, tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": text}) for text in office_texts))
    common = "evaluate", "mentions", corpus, "--masked", "-i", office.path
    accuracy = {row["method"]: row["accuracy"] for row in cli(*common, "--ablation").rows}
    assert accuracy["majority"] <= 0.5
    assert min(accuracy["centroids"], accuracy["maxent"], accuracy["maxent +abstract"]) > 0.9
    (tmp_path / "gold.jsonl").write_text(
        '{"short": "PM", "groups": [["project manager"], ["prime minister"]]}'
    )
    table = cli(*common, "--gold", tmp_path / "gold.jsonl", "--contexts", "centroids").rows
    assert [row["accuracy"] for row in table] == [accuracy["centroids"]] * 4
