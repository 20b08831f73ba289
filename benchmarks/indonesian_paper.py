"""The Indonesian paper's experiments on our data.

tables  Tables 2 and 3, beside the published F1
text    the method on the two running-text files
speed   `candidates` to Parquet, compiled against the same source uncompiled
scale   the news once, then as many times over as gives the paper's 52 million pairs (writes 1 GB)
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import data_parser

import acrosense
from acrosense.definitions.eight_features import BERT_LEARNERS, LEARNERS, Settings
from acrosense.evaluation.pairs import evaluate_pairs

PARTS = ("tables", "text", "speed", "scale")
PUBLISHED_PAIRS = 52_000_000
TABLE_2 = dict(
    zip(
        LEARNERS + BERT_LEARNERS,
        (0.9917, 0.9952, 0.9937, 0.9909, 0.9915, 0.9915, 0.9911, 0.9911, 0.9536, 0.9599),
        strict=True,
    )
)
TABLE_3 = {
    ("svm-poly", 8): 0.9793,
    ("svm-poly", 5): 0.9045,
    ("knn-3", 8): 0.9682,
    ("knn-3", 5): 0.9566,
    ("bert-base-cased", 8): 0.8164,
    ("bert-base-multilingual-cased", 8): 0.8810,
}
PROGRAM = [sys.executable, "-m", "acrosense"]
# Imports are left out of the time by a first, tiny job.
TIMED_JOB = """
import sys, time
from acrosense import Document
from acrosense.mining.candidates import candidates
candidates([Document("Bank Indonesia (BI)")], sys.argv[2], workers=1)
start = time.process_time()
candidates(sys.argv[1], sys.argv[2], workers=1)
print(time.process_time() - start)
"""


def tables(folder: Path, bert: bool, bert_folds: bool, device: str | None) -> None:
    train, test = folder / "pairs-train.txt", folder / "pairs-test.txt"
    print_header("Table 2: ten-fold cross-validation")
    for learner, published in TABLE_2.items():
        if bert_folds or learner in LEARNERS:
            print_row(learner, evaluate_pairs(train, None, Settings(learner, device=device)), published)
    print_header("Table 3: the test file")
    for (learner, features), published in TABLE_3.items():
        if bert or bert_folds or learner in LEARNERS:
            name = f"{learner}, {features} features" if learner in LEARNERS else learner
            print_row(
                name, evaluate_pairs(test, train, Settings(learner, features, device=device)), published
            )


def print_header(title: str) -> None:
    print(
        f"\n{title}\n\n| Learner | TP | FN | FP | TN | Precision | Recall | F1 | F1, unseen | Published F1 |"
    )
    print("|---" + "|--:" * 9 + "|")


def print_row(name: str, row: dict, published: float) -> None:
    counts = [row[key] for key in ("tp", "fn", "fp", "tn")]
    scores = [*(row[key] for key in ("precision", "recall", "f1", "f1_unseen")), published]
    print("|", " | ".join([name, *map(str, counts), *(f"{score:.3f}" for score in scores)]), "|", flush=True)


def text(folder: Path) -> None:
    print("\nRunning text\n")
    for name in ("definitions.jsonl", "definitions-rare.jsonl"):
        command = [*PROGRAM, "evaluate", "definitions", folder / name, "--method", "eight-features"]
        row = json.loads(subprocess.check_output(command).splitlines()[0])
        print(name, *(f"{key} {row[key]:.3f}" for key in ("precision", "recall", "f1")))


def speed(folder: Path, scratch: Path) -> None:
    if b"(compiled)" not in subprocess.check_output([*PROGRAM, "--version"]):
        sys.exit("This installation is not compiled, so there is nothing to compare.")
    binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(acrosense.__file__).parent, scratch / "source/acrosense", ignore=binaries)
    news, fast, slow = folder / "news/mixed2019.jsonl.zst", scratch / "fast.parquet", scratch / "slow.parquet"

    def seconds(out: Path, **environment: str) -> float:
        command = [sys.executable, "-c", TIMED_JOB, news, out]
        return float(subprocess.check_output(command, env={**os.environ, **environment}))

    compiled = seconds(fast)
    uncompiled = seconds(slow, PYTHONPATH=str(scratch / "source"))
    compiled = min(compiled, seconds(fast))
    if fast.read_bytes() != slow.read_bytes():
        sys.exit("The compiled and the uncompiled job wrote different files.")
    print(f"\n{count_pairs(fast):,} pairs to Parquet, in CPU seconds: compiled {compiled:.2f},", end=" ")
    print(f"uncompiled {uncompiled:.1f}, ratio {uncompiled / compiled:.1f}")


def scale(folder: Path, scratch: Path) -> None:
    print("\n| Pairs | Wall seconds | CPU seconds | Peak MB of a process |\n|--:|--:|--:|--:|")
    pairs = whole_command(folder / "news", scratch / "pairs.parquet")
    for copy in range(math.ceil(PUBLISHED_PAIRS / pairs)):
        shutil.copytree(folder / "news", scratch / "news" / str(copy), copy_function=shutil.copyfile)
    whole_command(scratch / "news", scratch / "pairs.parquet")


def whole_command(news: Path, out: Path) -> int:
    """Run `candidates` on all cores, print what it cost, and return the number of pairs."""
    start = time.perf_counter()
    job = os.posix_spawn(PROGRAM[0], [*PROGRAM, "candidates", news, "-o", out], os.environ)
    _, status, usage = os.wait4(job, 0)
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    if status:
        sys.exit("The job failed.")
    pairs = count_pairs(out)
    print(f"| {pairs:,} | {wall:.1f} | {cpu:.1f} | {usage.ru_maxrss / 1024:.0f} |", flush=True)
    return pairs


def count_pairs(path: Path) -> int:
    from pyarrow.parquet import read_metadata

    return read_metadata(path).num_rows


def main() -> None:
    parser = data_parser(__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
    parser.add_argument("--bert", action="store_true", help="add BERT to Table 3: two fine-tunings")
    parser.add_argument("--bert-folds", action="store_true", help="add BERT to both tables: 22 fine-tunings")
    parser.add_argument("--device", choices=["cpu", "cuda"], help="where BERT runs; default: a GPU if any")
    arguments = parser.parse_args()
    folder, parts = arguments.data / "indonesian", [arguments.part] if arguments.part else PARTS
    if "tables" in parts:
        tables(folder, arguments.bert, arguments.bert_folds, arguments.device)
    if "text" in parts:
        text(folder)
    with TemporaryDirectory() as scratch:
        if "speed" in parts:
            speed(folder, Path(scratch))
        if "scale" in parts:
            scale(folder, Path(scratch))


if __name__ == "__main__":
    main()
