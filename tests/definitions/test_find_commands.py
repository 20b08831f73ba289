import json
import subprocess
import sys

import msgspec
import pytest

from acrosense import AcrosenseError, find
from acrosense.definitions.model import SHIPPED, load_model
from acrosense.definitions.training import feature_names

SENTENCE = "The heart rate (HR) rose."
PLACES = ["north", "south", "east", "west", "upper", "lower", "inner", "outer", "old", "new"]
PARTS = ["gate", "pump", "valve", "tank", "boiler", "hatch"]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def house_style(place, part):
    """A convention that the shipped model does not know: the long form keeps the word before it."""
    short, long = f"{place[0].upper()}{part[:2].title()}", f"plant {place} {part}"
    return {"text": f"We shut the {long} ({short}) today.", "pairs": [{"short": short, "long": long}]}


def test_find_prints_a_row_a_definition(cli):
    (row,) = cli("find", stdin=SENTENCE).rows
    assert row == {"doc": "stdin", **find(SENTENCE)[0].to_dict()}


def test_find_explains(cli):
    (row,) = cli("find", "--explain", stdin=SENTENCE).rows
    assert row["matched"] == "[h]eart [r]ate"
    assert row["letters"][1] == {"letter": "R", "short_at": 17, "long_at": 10}


def test_find_writes_the_formats_of_other_tools(cli):
    assert "\n  HR|heart rate|0.9" in cli("find", "--format", "ab3p", stdin=SENTENCE).stdout
    assert "<text>heart rate</text>" in cli("find", "--format", "bioc", stdin=SENTENCE).stdout


def test_a_first_find_loads_no_heavy_library():
    program = "import sys, acrosense; acrosense.find('a b (AB)'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"numpy", "pyarrow", "sklearn", "lightgbm", "rich"} & set(loaded.stdout.split())


def test_evaluate_scores_and_lists_errors(cli, tmp_path):
    labelled = write_lines(
        tmp_path / "labelled.jsonl",
        [
            {"text": SENTENCE, "pairs": [{"short": "hr", "long": "Heart  rate"}]},
            {"id": "b", "text": "Blood pressure (BP) fell.", "pairs": [{"short": "X", "long": "unseen"}]},
            {"text": SENTENCE, "pairs": [], "optional": [{"short": "HR", "long": "heart rate"}]},
        ],
    )
    (row,) = cli("evaluate", "definitions", labelled).rows
    assert (row["precision"], row["recall"], row["f1"]) == (0.5, 0.5, 0.5)
    assert cli("evaluate", "definitions", labelled, "--errors").rows == [
        {"doc": "b", "error": "wrong", "short": "bp", "long": "blood pressure"},
        {"doc": "b", "error": "missed", "short": "x", "long": "unseen"},
    ]
    assert "4 folds need at least 4" in cli("evaluate", "definitions", labelled, "--folds", 4).stderr


def test_a_trained_model_learns_a_convention_and_keeps_the_patterns(cli, tmp_path):
    pytest.importorskip("lightgbm")
    labelled = write_lines(tmp_path / "a.jsonl", [house_style(a, b) for a in PLACES for b in PARTS] * 2)
    model = tmp_path / "finder.model"
    assert cli("train", "definitions", labelled, "-o", model).returncode == 0
    text = house_style("far", "drain")["text"]
    assert [one.long for one in find(text)] == ["far drain"]
    assert [row["long"] for row in cli("find", "--model", model, stdin=text).rows] == ["plant far drain"]
    assert [one.short for one in find("VFR\tvisual flight rules\n", model=model)] == ["VFR"]


def test_train_names_bad_input_and_replaces_no_other_file(cli, tmp_path):
    labelled = write_lines(tmp_path / "a.jsonl", [{"text": SENTENCE, "pairs": []}, {"text": SENTENCE}])
    assert "a.jsonl, line 2" in cli("train", "definitions", labelled, "-o", tmp_path / "m").stderr
    write_lines(labelled, [{"text": SENTENCE, "pairs": []}])
    assert "no labelled pair" in cli("train", "definitions", labelled, "-o", tmp_path / "m").stderr
    refused = cli("train", "definitions", labelled, "-o", labelled)
    assert refused.returncode == 2 and "is not a model" in refused.stderr
    assert json.loads(labelled.read_text())["text"] == SENTENCE


def test_the_shipped_model_was_fitted_to_the_present_features():
    assert load_model().features == feature_names()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99, "trees": "later"}, "format 99, newer"),
        ({"trees": {"splits": [127] * 32, "thresholds": [0] * 32, "leaves": [0] * 32}}, "damaged"),
        ({"trees": {"splits": [0], "thresholds": [0], "leaves": [0]}}, "damaged"),
        ({"counts": bytes(48)}, "damaged"),
        ({"features": ["other"] * 128}, "other features"),
    ],
)
def test_an_unusable_model_is_refused(tmp_path, change, message):
    path = tmp_path / "finder.model"
    path.write_bytes(msgspec.msgpack.encode(msgspec.msgpack.decode(SHIPPED.read_bytes()) | change))
    with pytest.raises(AcrosenseError, match=message):
        find(SENTENCE, model=path)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(AcrosenseError, match=r"nowhere\.model"):
        find(SENTENCE, model=tmp_path / "nowhere.model")
