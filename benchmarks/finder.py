"""The default finder beside Ab3P and abbreviation-extractor: accuracy, speed, and growth with the text."""

import runpy
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from timing import data_parser, quietly, race

import acrosense
from acrosense.cli.output import emit
from acrosense.definitions.labels import Labelled, Pair, read_labelled
from acrosense.definitions.methods import ranker_with
from acrosense.definitions.model import load_model
from acrosense.evaluation.definitions import cross_validate, mistakes, score

FOLDS = 5
RECIPE = Path(__file__).parent.parent / "scripts/train_ranker.py"
CORPORA = {
    "abstracts": "abstracts/part-0*",
    "abstracts of 2021, outside the counts": "mentions/pubmed.jsonl.zst",
    "Indonesian news": "indonesian/news",
}
AWKWARD = {
    "prose on one line": "The heart rate (HR) rose, or so it seemed, in the first week of the trial. ",
    "unclosed brackets": "(",
    "empty brackets": "()",
    "one word": "a",
    "nothing but definitions": "tumour necrosis factor alpha (TNFa), ",
    "Cyrillic": "Всемирная организация здравоохранения (ВОЗ) сообщила об этом. ",
}


def show(title: str, rows: list[dict[str, object]]) -> None:
    print(f"\n{title}")
    emit(rows, list(rows[0]), "table")


def peers() -> dict[str, Callable[[str], list[Pair]]]:
    from abbreviation_extractor import extract_abbreviation_definition_pairs as extract
    from pyab3p import Ab3p

    ab3p = Ab3p()
    return {
        "Ab3P": lambda text: [Pair(one.short_form, one.long_form) for one in ab3p.get_abbrs(text)],
        "Rust": lambda text: [Pair(one.abbreviation, one.definition) for one in extract(text)],
    }


def accuracy(data: Path) -> None:
    recipe, counts = runpy.run_path(str(RECIPE)), load_model().counts
    files = {name: read_labelled([data / name]) for name in recipe["LABELLED"]}
    indonesian = recipe["indonesian_material"](data, counts)
    abstracts = recipe["abstracts_material"](data, counts)

    def fit(seen: Sequence[Labelled]) -> Callable:
        return ranker_with(
            recipe["fit"](recipe["examples_from"](seen, indonesian, counts), unlabelled=abstracts)
        )

    held_out = iter(cross_validate(fit, [one for file in files.values() for one in file], FOLDS))
    ours = {name: [next(held_out) for _ in file] for name, file in files.items()}
    ours["biomedical, pooled"] = [one for name in ours if "wikipedia" not in name for one in ours[name]]
    for name in [*recipe["MEASURED"], "definitions/cases.jsonl"]:
        ours[name] = [(one, acrosense.find(one.text)) for one in read_labelled([data / name])]

    rows, others = [], peers()
    for name, outcomes in ours.items():
        with quietly():
            theirs = {peer: [(one, find(one.text)) for one, _ in outcomes] for peer, find in others.items()}
        if "cases" in name:
            for finder, results in {"acrosense": outcomes, **theirs}.items():
                print(finder, len(results) - len({one.doc for one in mistakes(results)}), "cases right")
        else:
            ranked = score(outcomes)
            peer_scores = {f"{peer} F1": score(results).f1 for peer, results in theirs.items()}
            rows.append(
                {"file": name, "P": ranked.precision, "R": ranked.recall, "F1": ranked.f1, **peer_scores}
            )
    show(f"Accuracy; the English files in {FOLDS} folds", rows)

    bands: dict[int, list[bool]] = {}
    for document, found in ours["biomedical, pooled"]:
        for one in found:
            bands.setdefault(int(one.score * 5), []).append(score([(document, [one])]).right > 0)
    rows = [
        {"from score": k / 5, "found": len(v), "right": sum(v) / len(v)} for k, v in sorted(bands.items())
    ]
    show("Calibration on the held-out biomedical texts", rows)


def speed(data: Path) -> None:
    from abbreviation_extractor import extract_abbreviation_definition_pairs as extract

    rows = []
    for name, place in CORPORA.items():
        texts = [document.text for document in acrosense.read(data / place)]
        rates = race({"acrosense": acrosense.find, "Rust": extract}, texts)
        rows.append({"texts": name, **rates, "ratio": rates["acrosense"] / rates["Rust"]})
    show("MB per CPU second, one call a text", rows)


def growth(_data: Path) -> None:
    rows = []
    for name, unit in AWKWARD.items():
        row: dict[str, object] = {"text": name}
        for millions in (2, 20):
            text, start = unit * (millions * 1_000_000 // len(unit)), time.process_time()
            acrosense.find(text)
            row[f"{millions} million"] = time.process_time() - start
        rows.append(row)
    show("CPU seconds by the number of characters", rows)


PARTS = {"accuracy": accuracy, "speed": speed, "growth": growth}

if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    options = parser.parse_args()
    for part in [options.part] if options.part else PARTS:
        PARTS[part](options.data)
