"""Grouping long forms into senses: accuracy beside the paper's method, its experiments, and speed."""

import random
import time
from collections import Counter
from pathlib import Path

from timing import data_parser

import acrosense
from acrosense.cli.output import emit
from acrosense.evaluation.recognition import evaluate_recognition
from acrosense.evaluation.senses import ablate_features, compare_linkages, evaluate_senses
from acrosense.senses import SenseSettings, Sighting, build_senses, left_context, singular
from acrosense.senses.settings import RECOGNITIONS

FOLDS = 5
PAPER = SenseSettings(similarity="string-measures")
VARIANTS = 5000


def show(title: str, rows: list[dict[str, object]]) -> None:
    print(f"\n{title}")
    for row in rows:
        if "file" in row:
            row["file"] = Path(str(row["file"])).name
    emit(rows, list(rows[0]), "table")


def accuracy(data: Path) -> None:
    groups, pairs = data / "senses/groups.jsonl", data / "senses/pairs.jsonl"
    show("Default: one model and one threshold", evaluate_senses([groups, pairs], SenseSettings(), FOLDS))
    show("Paper: one model and one threshold", evaluate_senses([groups, pairs], PAPER, FOLDS))
    show("Paper, fitted to the groups alone", evaluate_senses([groups], PAPER, FOLDS))
    neutral = SenseSettings(similarity="string-measures", threshold=0.5)
    show("Paper, fitted to the pairs alone, threshold 0.5", evaluate_senses([pairs], neutral, FOLDS))


def paper(data: Path) -> None:
    groups = [data / "senses/groups.jsonl"]
    show("Table 3", ablate_features(groups))
    curves = compare_linkages(groups, PAPER, 10, "linkages.png")
    best = {row["linkage"]: row for row in sorted(curves, key=lambda row: row["f1"])}
    show("Figure 4, drawn to linkages.png: each linkage at its best threshold", list(best.values()))


def recognition(data: Path) -> None:
    # The finder is not fitted to this file, as it is to the English ones.
    labelled, corpus = [data / "indonesian/definitions.jsonl"], [data / "indonesian/news"]
    for name in RECOGNITIONS:
        show(f"Recognition by {name}", evaluate_recognition(labelled, name, corpus))
    english = [data / f"definitions/{name}.jsonl" for name in ("ab3p", "bioadi", "biotext")]
    show(
        "Recognition by nested-likelihood",
        evaluate_recognition(english, "nested-likelihood", [data / "abstracts"]),
    )


def speed(data: Path) -> None:
    tallies: dict[str, dict[tuple[str, str, bool], list[float]]] = {}
    for document in acrosense.read(data / "abstracts"):
        for found in acrosense.find(document.text):
            short = singular(found.short)
            place = found.long, left_context(document.text, found), short != found.short
            tallies.setdefault(short, {}).setdefault(place, []).append(found.score)
    corpus = {
        short: [
            Sighting(long, before, len(scores), sum(scores) / len(scores), None, plural)
            for (long, before, plural), scores in tally.items()
        ]
        for short, tally in tallies.items()
    }
    del tallies
    dominant = {
        short: Counter(one.long for one in seen).most_common(1)[0][0] for short, seen in corpus.items()
    }

    rows: list[dict[str, object]] = []

    def timed(job: str, run) -> None:
        start = time.process_time()
        senses = run()
        rows.append({"job": job, "senses": senses, "cpu_seconds": time.process_time() - start})

    definitions = sum(one.count for seen in corpus.values() for one in seen)
    for settings in SenseSettings(), PAPER:
        timed(
            f"{len(corpus):,} short forms, {definitions:,} definitions, {settings.similarity}",
            lambda settings=settings: sum(
                len(build_senses(*item, dominant, settings)[0]) for item in corpus.items()
            ),
        )
    real = sorted({one.long for seen in corpus.values() for one in seen})
    for name, longs in {
        "real long forms": random.Random(0).sample(real, VARIANTS),
        "misspellings of one": misspellings("epithelial to mesenchymal transition"),
        "numbered twins": [f"ribosomal protein L{number}" for number in range(VARIANTS)],
    }.items():
        timed(f"{VARIANTS:,} {name}", lambda longs=longs: len(acrosense.cluster(longs, "EMT")))
    show("Speed", rows)


def misspellings(long: str) -> list[str]:
    chance, longs = random.Random(0), set()
    while len(longs) < VARIANTS:
        letters = list(long)
        for _ in range(2):
            letters[chance.randrange(len(letters))] = chance.choice("abcdefghijklmnopqrstuvwxyz")
        longs.add("".join(letters))
    return sorted(longs)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, paper, recognition, speed)}
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](arguments.data)
