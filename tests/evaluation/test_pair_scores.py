from pathlib import Path

import pytest

from acrosense.definitions.eight_features import Settings, train_pairs
from acrosense.errors import InputError
from acrosense.evaluation.pairs import evaluate_pairs

TRAIN = Path(__file__).parents[2] / "examples" / "pairs.txt"
# The last three are labelled wrongly on purpose, and the first repeats a training pair.
TEST = """\
kpk::Komisi  Pemberantasan Korupsi 1
BI::Bank Indonesia 1
BI::menaikkan suku acuan -1
RS::Rumah Sakit -1
RS::tidak buka lagi 1
RS::penuh pada malam 1
"""


@pytest.fixture
def test_file(tmp_path):
    (tmp_path / "test.txt").write_text(TEST)
    return tmp_path / "test.txt"


def test_the_command_prints_scores_and_the_confusion_matrix(cli, test_file):
    [row] = cli("evaluate", "pairs", test_file, "--train", TRAIN, "--learner", "svm-poly").rows
    scores = {"precision": 2 / 3, "recall": 2 / 4, "f1": 4 / 7, "repeated": 1, "f1_unseen": 2 / 5}
    assert row == {"learner": "svm-poly", "tp": 2, "fn": 2, "fp": 1, "tn": 1, **scores}


def test_a_stored_model_scores_as_a_fresh_one(tmp_path, test_file):
    train_pairs(TRAIN, tmp_path / "model", Settings("knn-5"))
    fresh = evaluate_pairs(test_file, TRAIN, Settings("knn-5"))
    assert evaluate_pairs(test_file, TRAIN, model=tmp_path / "model") == fresh
    assert evaluate_pairs(test_file, model=tmp_path / "model")["f1_unseen"] is None


def test_cross_validation_scores_each_pair_once_with_a_model_that_never_saw_it():
    row = evaluate_pairs(TRAIN)
    assert (row["tp"] + row["fn"], row["fp"] + row["tn"], row["repeated"]) == (13, 15, 0)
    assert row["f1"] > 0.85


def test_ten_folds_need_ten_of_each_label(test_file):
    with pytest.raises(InputError, match="at least 10 of each"):
        evaluate_pairs(test_file)
