"""Training and evaluation on a user's labelled files."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from acrosense import AcrosenseError, cluster
from acrosense.cli.main import program
from acrosense.evaluation.recognition import evaluate_recognition
from acrosense.evaluation.senses import ablate_features, assign_folds, compare_linkages, evaluate_senses
from acrosense.senses import SenseSettings
from acrosense.senses.labelled import Labelled, read_labelled
from acrosense.senses.training import train_senses

GROUPS = Path(__file__).parents[2] / "examples/sense-groups.jsonl"
NAMES = ["kinesin", "myosin", "tubulin", "keratin", "laminin", "cadherin", "annexin", "claudin"]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def genes_apart(tmp_path):
    """A user for whom, unlike for the shipped model, a gene is not its product."""
    pytest.importorskip("lightgbm")
    rows = [
        {"a": f"{name} binding factor", "b": f"{name} binding factor gene", "same": False} for name in NAMES
    ]
    rows += [{"a": f"{name} binding factor", "b": f"{name} bindng factor", "same": True} for name in NAMES]
    return write(tmp_path / "pairs.jsonl", rows)


def test_a_small_file_corrects_the_shipped_model_and_keeps_the_rest(genes_apart, tmp_path):
    model, unseen = tmp_path / "model.json", ["fibronectin binding factor", "fibronectin binding factor gene"]
    # In this process, which loads LightGBM anyway.
    assert CliRunner().invoke(program, ["train", "senses", str(genes_apart), "-o", str(model)]).exit_code == 0
    assert (len(cluster(unseen)), len(cluster(unseen, model=model))) == (1, 2)
    assert len(cluster(["systolic BP", "systolic blood pressure"], model=model)) == 1


def test_a_score_on_what_the_model_was_fitted_to_comes_with_a_warning(genes_apart, tmp_path, caplog):
    train_senses([genes_apart], tmp_path / "model.json")
    settings = SenseSettings(model=str(tmp_path / "model.json"))
    evaluate_senses([GROUPS], settings)
    assert "was fitted to" not in caplog.text
    evaluate_senses([genes_apart], settings)
    assert f"was fitted to {genes_apart}" in caplog.text


def test_training_replaces_only_a_model(genes_apart):
    before = genes_apart.read_text()
    with pytest.raises(AcrosenseError, match="not a sense model"):
        train_senses([genes_apart], genes_apart)
    assert genes_apart.read_text() == before


def test_training_needs_both_answers(tmp_path):
    only_same = write(tmp_path / "pairs.jsonl", [{"a": "heart rate", "b": "heart rat", "same": True}])
    with pytest.raises(AcrosenseError, match="too little"):
        train_senses([only_same], tmp_path / "model.json", scratch=True)


def test_scores_count_pairs_of_long_forms(cli, tmp_path):
    groups = [["heart rate", "heart rates", "pulse"], ["hazard ratio"], ["hazard ratios"]]
    path = write(tmp_path / "groups.jsonl", [{"short": "HR", "groups": groups}])
    (row,) = cli("evaluate", "senses", path).rows
    assert (row["precision"], row["recall"], row["f1"]) == pytest.approx((1 / 2, 1 / 3, 0.4))


def test_an_option_that_would_have_no_effect_is_refused(cli):
    result = cli("evaluate", "senses", GROUPS, "--curves", "--threshold", 0)
    assert result.returncode == 2 and "--threshold" in result.stderr


def test_pairs_are_read_from_a_table(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("A;B;Same\nheart rate;pulse;Yes\ntype 1;type 2;0\n")
    assert read_labelled(path) == [Labelled([["heart rate", "pulse"]]), Labelled([["type 1"], ["type 2"]])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no labelled long forms"),
        ('{"a": "x", "b": "y"}\n', "record 1: neither groups nor a whole pair"),
        ('{"a": "x", "b": "y", "same": "maybe"}\n', "record 1: 'same' is 'maybe'"),
        ('{"groups": []}\n{"groups": ["x"]}\n', "line 2"),
    ],
)
def test_a_bad_labelled_file_names_the_place(tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_text(content)
    with pytest.raises(AcrosenseError, match=message):
        read_labelled(tmp_path / "bad.jsonl")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer format"),
        ({"similarity": "other"}, "not a sense model"),
        ({"features": ["one"]}, "damaged"),
        ({"parameters": [[999, 0.5, 1.0, 2.0]]}, "damaged"),
        ({"parameters": [[0, 0.5, None, 2.0]]}, "damaged"),
    ],
)
def test_a_bad_model_is_refused(tmp_path, change, message):
    from acrosense.senses.similarity import model_path

    model = write(tmp_path / "model.json", [json.loads(model_path("word-alignment").read_text()) | change])
    with pytest.raises(AcrosenseError, match=message):
        cluster(["heart rate", "hazard ratio"], model=model)


def test_folds_keep_related_records_together():
    pairs = [("a b", "c"), ("d", "e"), ("f", "g"), ("A-B", "f"), ("h", "i")]
    labelled = [*(Labelled([list(pair)]) for pair in pairs), Labelled([["x"]], "X"), Labelled([["y"]], "X")]
    assert assign_folds(labelled, 4) == [0, 1, 0, 0, 2, 3, 3]
    with pytest.raises(AcrosenseError, match="fewer folds"):
        assign_folds(labelled, 5)


def test_cross_validation_learns_the_users_rule(genes_apart):
    (shipped,) = evaluate_senses([genes_apart], SenseSettings())
    (refitted,) = evaluate_senses([genes_apart], SenseSettings(), folds=4)
    assert shipped["precision"] == 0.5
    assert refitted["f1"] > 0.9


def test_figure_4_trades_precision_for_recall(tmp_path):
    pytest.importorskip("matplotlib")
    plot = tmp_path / "linkages.svg"
    rows = compare_linkages([GROUPS], SenseSettings(similarity="string-measures"), plot=plot)
    single = [row["recall"] for row in rows if row["linkage"] == "single"]
    assert single == sorted(single) and single[0] < single[-1]
    assert {row["linkage"] for row in rows} >= {"single", "complete", "centroid", "average"}
    assert "<svg" in plot.read_text()


def test_table_3_has_each_feature_set_alone_and_left_out():
    pytest.importorskip("sklearn")
    rows = {row["features"]: row for row in ablate_features([GROUPS], 3)}
    assert len(rows) == 13
    assert rows["Full"]["f1"] > rows["Jaro-Winkler"]["f1"]
    assert rows["without Sim (ch)"]["f1_change"] == rows["without Sim (ch)"]["f1"] - rows["Full"]["f1"]


def test_recognition_by_likelihood_needs_the_corpus_and_the_default_does_not(tmp_path):
    pair = {"short": "HR", "long": "heart rate"}
    labelled = write(
        tmp_path / "gold.jsonl", [{"text": "We took the heart rate (HR) twice.", "pairs": [pair]}]
    )
    texts = [{"text": f"A {word} heart rate (HR) was seen."} for word in ("low", "fast", "steady", "normal")]
    corpus = write(tmp_path / "corpus.jsonl", texts)
    assert evaluate_recognition([labelled], "evidence")[0]["f1"] == 1
    assert evaluate_recognition([labelled], "nested-likelihood")[0]["f1"] == 0
    assert evaluate_recognition([labelled], "nested-likelihood", [corpus])[0]["f1"] == 1
