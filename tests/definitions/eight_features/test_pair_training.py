import json

import numpy as np
import pytest
from click.testing import CliRunner

import acrosense
from acrosense.cli.main import program
from acrosense.definitions.eight_features import (
    LEARNERS,
    Settings,
    feature_matrix,
    load_finder,
    make_learner,
    read_pairs,
    train_pairs,
)
from acrosense.definitions.eight_features.generation import Candidates
from acrosense.definitions.eight_features.model_files import read_model
from acrosense.errors import InputError

TEXT = "Pasien dirawat di Rumah Sakit Umum (RSU) itu."


@pytest.mark.parametrize("features", [5, 8])
@pytest.mark.parametrize("learner", LEARNERS)
def test_a_stored_model_decides_as_its_estimator_does(tmp_path, pairs_file, learner, features):
    shorts, longs, labels = zip(*((p.short, p.long, p.label) for p in read_pairs(pairs_file)), strict=True)
    estimator = make_learner(learner).fit(feature_matrix(shorts, longs)[:, :features], labels)
    train_pairs(pairs_file, tmp_path / "model", Settings(learner, features))
    crossed = Candidates.listed([short for short in shorts for _ in longs], longs * len(shorts))
    accepted = read_model(tmp_path / "model").classifier.probabilities(crossed) > 0.5
    assert 0 < accepted.sum() < len(accepted)
    assert accepted.tolist() == estimator.predict(crossed.features[:, :features]).tolist()


def test_all_tied_neighbours_vote():
    rows, labels = np.array([[1.0]] * 10 + [[0.0], [0.1], [0.3]]), [-1] * 3 + [1] * 7 + [1, -1, -1]
    assert make_learner("knn-3").fit(rows, labels).predict([[1.0], [0.0]]).tolist() == [1, -1]


def test_a_trained_model_serves_find_and_brings_its_method(tmp_path, pairs_file):
    arguments = ["train", "pairs", pairs_file, "-o", tmp_path / "model", "--learner", "knn-3"]
    # In this process, which has scikit-learn loaded already.
    assert CliRunner().invoke(program, list(map(str, arguments))).exit_code == 0
    found = acrosense.find(TEXT, model=tmp_path / "model")
    assert [(one.short, one.long, one.score) for one in found] == [("RSU", "Rumah Sakit Umum", 1)]


def test_a_dictionary_travels_in_the_model(tmp_path, pairs_file):
    (tmp_path / "words.txt").write_text("Damkar\npemadam\nkebakaran\n")
    train_pairs(pairs_file, tmp_path / "model", dictionary=tmp_path / "words.txt")
    assert load_finder()("Pemadam Kebakaran (Damkar)")
    assert not load_finder(tmp_path / "model")("Pemadam Kebakaran (Damkar)")


def test_a_model_replaces_only_a_model(tmp_path, pairs_file):
    train_pairs(pairs_file, tmp_path / "model")
    train_pairs(pairs_file, tmp_path / "model", Settings("knn-5"))
    assert read_model(tmp_path / "model").learner == "knn-5"
    (tmp_path / "notes").write_text("{}")
    with pytest.raises(InputError, match="not a pairs model"):
        train_pairs(pairs_file, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "{}"


def test_training_needs_both_labels(tmp_path):
    (tmp_path / "pairs.txt").write_text("BI=>Bank Indonesia 1\n")
    with pytest.raises(InputError, match="0 labelled -1"):
        train_pairs(tmp_path / "pairs.txt", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda model: model.update(version=2, classifier="new"), "format 2"),
        (lambda model: model.update(format="other"), "not a pairs model"),
        (lambda model: model.update(classifier=None), "damaged"),
        (lambda model: model["classifier"]["weights"].pop(), "damaged"),
        (lambda model: model["classifier"]["vectors"][0].pop(), "damaged"),
    ],
)
def test_a_newer_or_damaged_model_is_refused(tmp_path, pairs_file, damage, cause):
    path = tmp_path / "model"
    train_pairs(pairs_file, path)
    model = json.loads(path.read_text())
    damage(model)
    path.write_text(json.dumps(model))
    with pytest.raises(InputError, match=cause):
        load_finder(path)
