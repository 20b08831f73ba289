import csv
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from acrosense import AcrosenseError
from acrosense.tradeoff import Budget, Design, Goal, Learner, processes, tradeoff

THREE = Design(["25%", "50%", "100%"])
ONE = Design(["100%"])


class Moody(BaseEstimator):
    """Naive Bayes that misbehaves on more than 100 examples, and logs each fit."""

    def __init__(self, mood="calm", log=None):
        self.mood, self.log = mood, log

    def fit(self, rows, labels):
        if self.log:
            with Path(self.log).open("a") as file:
                print(os.getpid(), len(labels), file=file)
        if len(labels) > 100:
            while self.mood == "busy":
                pass
            if self.mood in ("greedy", "asleep"):
                self.hoard_ = np.ones(60_000_000 * (self.mood == "greedy"), np.uint8)
                time.sleep(600 * (self.mood == "asleep"))
            if self.mood == "angry":
                raise ValueError("<b>no</b>")
            if self.mood == "fatal":
                os.kill(os.getpid(), signal.SIGKILL)
        self.model_ = MultinomialNB().fit(rows, labels)
        return self

    def predict(self, rows):
        return self.model_.predict(rows)


class Watched(CountVectorizer):
    def fit_transform(self, texts, labels=None):
        with Path(os.environ["VECTORISER_LOG"]).open("a") as file:
            print(len(texts), file=file)
        return super().fit_transform(texts)


@pytest.fixture(autouse=True)
def _plain_report(monkeypatch, request):
    """Drawing is most of a small study's time, so only the tests of the report pay for it."""
    if "report" not in request.node.name:
        monkeypatch.setattr("acrosense.tradeoff.conduct.render", lambda study: "")


def statuses(study, learner):
    return [result.status for result in study.results if result.learner == learner]


def test_the_command_writes_a_row_for_each_learner_and_size_and_a_self_contained_report(
    cli, texts, write, tmp_path
):
    data = write("topics.csv", "text,label\n" + "".join(f"{text},{label}\n" for text, label in texts))
    done = cli("tradeoff", data, "-o", tmp_path / "out", "--sizes", "2KB,100%", "--weights", "2,1,1")
    rows = list(csv.DictReader((tmp_path / "out/results.csv").read_text().splitlines()))
    assert len({(row["learner"], row["size_bytes"]) for row in rows}) == len(done.rows) == 12
    for row in done.rows[6:]:
        assert row["f1_macro"] > 0.7 and row["peak_memory_bytes"] > 0
        speed = row["size_bytes"] / 1e6 / (row["feature_seconds"] + row["fit_seconds"])
        assert row["performance"] == pytest.approx(row["f1_macro"] ** 2 * speed, rel=1e-4)
    page = (tmp_path / "out/report.html").read_text()
    assert re.search(r"Use \S+ on .* of training data\.", done.stderr)[0] in page
    assert page.count("<figure>") == 4 <= page.count("<svg")
    assert not re.search(r'<script|<link|src=|href="[^#]|url\([^#]', page)


def test_the_command_refuses_a_bad_option_in_one_line(cli, tmp_path):
    done = cli("tradeoff", "data.csv", "-o", tmp_path / "out", "--time-budget", "soon")
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "'soon' is not a time" in done.stderr


def test_names_and_messages_stay_text_in_the_report_and_the_table(texts, tmp_path):
    tradeoff(texts, tmp_path, {"=<i>$x^$</i>": Moody("angry")}, design=THREE)
    page = (tmp_path / "report.html").read_text()
    assert "<i>$x" not in page and "<b>no" not in page and "ValueError: &lt;b&gt;no" in page
    assert (tmp_path / "results.csv").read_text().splitlines()[1].startswith("'=<i>")


def test_there_is_a_report_even_if_no_run_finishes(texts, tmp_path):
    study = tradeoff(texts, tmp_path, [Moody("fatal")], design=ONE)
    assert "exit code -9" in study.results[0].note and study.results[0].row()["quality"] is None
    assert "No learner finished" in (tmp_path / "report.html").read_text()


def test_a_learner_over_a_budget_is_recorded_and_not_tried_on_more(texts, tmp_path):
    learners = {mood: Moody(mood) for mood in ("calm", "busy", "asleep", "greedy", "angry")}
    study = tradeoff(texts, tmp_path, learners, design=THREE, budget=Budget(0.7, 40_000_000), workers=3)
    assert statuses(study, "calm") == ["ok", "ok", "ok"]
    assert statuses(study, "busy") == statuses(study, "asleep") == ["ok", "over time", "not tried"]
    assert statuses(study, "greedy") == ["ok", "over memory", "not tried"]
    assert statuses(study, "angry") == ["ok", "failed", "failed"]

    study = tradeoff(texts, tmp_path, {"greedy": Moody("greedy")}, design=THREE)
    peaks = [result.peak_memory_bytes for result in study.results]
    assert peaks[0] < 40_000_000 < 55_000_000 < peaks[1] < 100_000_000


def test_features_are_fitted_once_to_training_data_alone_and_charged_to_each_learner(
    texts, tmp_path, monkeypatch
):
    monkeypatch.setenv("VECTORISER_LOG", str(tmp_path / "features"))
    learners = [make_pipeline(Watched(), Moody(log=str(tmp_path / "fits"))), Learner(GaussianNB(), Watched())]
    study = tradeoff(texts, tmp_path / "out", learners, design=Design(["50%", "100%"], folds=2), workers=2)
    fits = [line.split() for line in (tmp_path / "fits").read_text().splitlines()]
    assert len({process for process, _ in fits} - {str(os.getpid())}) == 4
    seen = sorted(map(int, (tmp_path / "features").read_text().split()))
    assert seen == sorted(int(count) for _, count in fits) and seen[-1] == 150
    moody, gaussian = study.results[2:]
    assert (gaussian.learner, gaussian.status) == ("GaussianNB", "ok")
    assert moody.feature_seconds == gaussian.feature_seconds > 0


def test_an_interrupted_study_resumes_and_a_changed_one_does_not(texts, tmp_path):
    log, out = tmp_path / "fits", tmp_path / "out"

    def fits(data=texts, mood="calm", **options):
        log.write_text("")
        tradeoff(data, out, [Moody(mood, str(log))], design=THREE, workers=1, **options)
        return len(log.read_text().splitlines())

    def interrupt(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fits(progress=interrupt)
    with (out / "runs.jsonl").open("a") as journal:
        journal.write('{"key":"cut sho')
    assert fits() == 1
    assert fits(goal=Goal(min_quality=0.5)) == 0
    assert fits(mood="other") == 3
    assert fits(data=[("a different text", "sea"), *texts[1:]]) == 3


def test_a_plain_script_runs_its_own_estimator_and_resumes_until_that_is_edited(write, tmp_path):
    program = f"""
from acrosense.tradeoff import Design, Learner, tradeoff
print("top", end=" ")
class Constant:
    def fit(self, texts, labels): pass
    def predict(self, texts): return [ANSWER for _ in texts]
data = [(f"text {{n}}", "ab"[n % 4 == 0]) for n in range(40)]
for ANSWER in "ab":
    study = tradeoff(data, {str(tmp_path / "out")!r}, [Learner(Constant())], design=Design([1.0]))
    print(study.results[0].scores["f1_micro"], end=" ")
"""
    for _ in range(2):
        done = subprocess.run([sys.executable, write("script.py", program)], capture_output=True, text=True)
        assert done.stdout == "top 0.75 0.25 ", done.stderr
    assert len((tmp_path / "out/runs.jsonl").read_text().splitlines()) == 2


def test_a_local_estimator_runs_where_there_is_no_fork(texts, tmp_path, monkeypatch):
    class Guess:
        def fit(self, texts, labels):
            pass

        def predict(self, texts):
            return ["sea"] * len(texts)

    monkeypatch.setattr(processes, "START_METHOD", "loky")
    study = tradeoff(texts, tmp_path, [Learner(Guess())], design=ONE)
    assert study.results[0].scores["f1_micro"] == pytest.approx(1 / 3)


def test_an_interruption_leaves_no_run_behind(texts, tmp_path):
    log = tmp_path / "fits"

    def interrupt(stage, done, total):
        if log.exists() and log.read_text().endswith("\n"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tradeoff(texts, tmp_path, [Moody("asleep", str(log))], design=ONE, progress=interrupt)
    assert not psutil.pid_exists(int(log.read_text().split()[0]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("results.csv", "mine", "would be replaced"),
        ("runs.jsonl", "mine", "not the record of a study"),
        ("runs.jsonl", '{"format": 99}', "newer acrosense"),
    ],
)
def test_other_files_in_the_folder_are_never_overwritten(texts, write, tmp_path, name, content, cause):
    path = write(name, content)
    with pytest.raises(AcrosenseError, match=cause):
        tradeoff(texts, tmp_path)
    assert path.read_text() == content


def test_an_unknown_learner_is_refused_with_the_choices(texts, tmp_path):
    with pytest.raises(AcrosenseError, match="no learner 'crf'; choose from svm, "):
        tradeoff(texts, tmp_path, ["crf"])
