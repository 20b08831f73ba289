"""The trade-off study: its speed against scikit-learn's learning_curve, and the studies behind the docs."""

import logging
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import joblib
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from timing import data_parser

from acrosense import read
from acrosense.evaluation.masking import is_held_out
from acrosense.rows import write_jsonl
from acrosense.tradeoff import Budget, Columns, Design, tradeoff
from acrosense.tradeoff.splits import plan
from acrosense.tradeoff.study import Study
from acrosense.tradeoff.tasks import load
from acrosense.tradeoff.units import show_bytes

QUICK = ["svm", "logistic-regression", "naive-bayes"]
# The set, its folds (None for the holdout), and the passes of which the best counts.
RACES = [("reuters", None, 3), ("patents", None, 2), ("sentiment", None, 1), ("reuters", 5, 1)]

REVIEWS = "tradeoff/sentiment.jsonl.zst"
BOOKS, DVD = Columns(where={"domain": "books"}), Columns(where={"domain": "dvd"})
SENSE_LEARNERS = ["centroids", "maxent", "commonest-sense", LinearSVC(class_weight="balanced")]
STUDIES = {
    "books": (REVIEWS, {"columns": BOOKS}),
    "books-5-fold": (REVIEWS, {"columns": BOOKS, "design": Design(["6.25%", "25%", "100%"], folds=5)}),
    "dvd": (REVIEWS, {"columns": DVD}),
    "reviews": (REVIEWS, {}),
    "news": ("tradeoff/reuters.jsonl.zst", {}),
    "patents": ("tradeoff/patents.jsonl.zst", {}),
    "ner": ("tradeoff/ner.conll", {}),
    "ner-silver": ("tradeoff/ner-silver.conll.zst", {"budget": Budget(seconds=60)}),
    "pairs": ("indonesian/pairs-train.txt", {"design": Design(folds=5)}),
    "disambiguation": (
        "abstracts/part-0[0-7].jsonl.zst",
        {"task": "disambiguation", "learners": SENSE_LEARNERS, "budget": Budget(seconds=60)},
    ),
}


def race(path: Path, folds: int | None, passes: int, cores: int, clock: Callable[[], float]) -> None:
    """Both sides get the same learners, splits and sizes. Ours also reads the file and writes a report."""
    data, design = load(path, None, Columns()), Design(folds=folds)
    planned = plan(data, design)
    peer = partial(
        learning_curve,
        X=[example.input for example in data.examples],
        y=np.array([example.answer for example in data.examples]),
        cv=[(np.array(fold.order), np.array(fold.test)) for fold in planned.folds],
        train_sizes=[min(len(fold.training(size)) for fold in planned.folds) for size in planned.sizes],
        scoring="f1_macro",
        n_jobs=cores,
    )
    ours = theirs = float("inf")
    for _ in range(passes):
        with tempfile.TemporaryDirectory() as folder:
            start = clock()
            study = tradeoff(path, folder, QUICK, design=design, workers=cores)
            ours = min(ours, clock() - start)
        pipelines = [make_pipeline(TfidfVectorizer(), own.estimator) for own in study.learners.values()]
        start = clock()
        scores = [peer(pipeline)[2].mean(axis=1) for pipeline in pipelines]
        theirs = min(theirs, clock() - start)
    gap = np.abs(np.array([[step.quality for step in study.curves[name]] for name in QUICK]) - scores).max()
    print(
        f"{path.name:20} {f'{folds}-fold' if folds else 'holdout':8} ours {ours:5.1f} s"
        f"   learning_curve {theirs:5.1f} s   {theirs / ours:.2f}x   largest gap in F1 {gap:.4f}",
        flush=True,
    )


def unseen_abstracts(pattern: Path, out: Path) -> Path:
    """A copy of the corpus without the texts that the shipped calibrator was fitted to."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("wb") as file:
        write_jsonl(({"text": each.text} for each in read(pattern) if not is_held_out(each.text)), file)
    return out


def summarise(name: str, study: Study) -> None:
    print(f"\n{name}: {study.examples:,} {study.unit}s, {show_bytes(study.bytes)}. {study.recommendation}")
    for learner, level in study.plateaus().items():
        own = [result for result in study.measured if result.learner == learner]
        curve = " ".join(f"{result.quality:.3f}{'*' if result.convex_hull else ' '}" for result in own)
        last = own[-1]
        print(
            f"  {learner:20} {curve:34} at {show_bytes(last.size_bytes):8} ±{last.quality_sd:.3f}"
            f"  features {last.feature_seconds:5.2f}  fit {last.fit_seconds:6.3f}"
            f"  predict {last.predict_seconds:6.3f}  performance {last.performance:.3f}"
            f"  {show_bytes(last.peak_memory_bytes)}"
            f"{f'  level from {show_bytes(level.size)}' if level else ''}",
            flush=True,
        )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "studies"], default="speed")
    parser.add_argument(
        "--only", nargs="+", metavar="NAME", help="the sets to race on, or the studies to run"
    )
    parser.add_argument("--out", type=Path, default=Path("build/tradeoff"), help="where the studies go")
    parser.add_argument("--cpu", action="store_true", help="one core and CPU time, for a busy machine")
    options = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    cores = 1 if options.cpu else joblib.cpu_count()
    if options.part == "speed":
        clock = (lambda: sum(os.times()[:4])) if options.cpu else time.perf_counter
        print(f"{'CPU' if options.cpu else 'Wall'} time on {cores} of the cores, for {', '.join(QUICK)}")
        for name, folds, passes in RACES:
            if name in (options.only or [name]):
                race(options.data / "tradeoff" / f"{name}.jsonl.zst", folds, passes, cores, clock)
    else:
        print("F1 at each size (* on the convex hull), then CPU seconds at the largest")
        for name in options.only or STUDIES:
            source, settings = STUDIES[name]
            settings = {"budget": Budget(seconds=20), "workers": cores} | settings
            path = options.data / source
            if name == "disambiguation":
                path = unseen_abstracts(path, options.out / "abstracts.jsonl")
            summarise(name, tradeoff(path, options.out / name, **settings))


if __name__ == "__main__":
    main()
