"""Rebuild the finder's shipped model from the data folder: python scripts/train_ranker.py DATA

The same data and library versions give the same file, byte for byte.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from acrosense import read
from acrosense.definitions.counting import count_corpus
from acrosense.definitions.labels import Labelled, Pair, pair_set, read_labelled
from acrosense.definitions.model import SHIPPED
from acrosense.definitions.probes import Sampler
from acrosense.definitions.synthesis import generate
from acrosense.definitions.training import Examples, feature_names, fit
from acrosense.definitions.vocabularies import vocabulary_of
from acrosense.readers import read_lines, read_records

LABELLED = [f"definitions/{name}.jsonl" for name in ("ab3p", "bioadi", "biotext", "wikipedia")]
MEASURED = ["indonesian/definitions.jsonl", "indonesian/definitions-rare.jsonl"]
INDONESIAN_WEIGHT = 0.3
ABSTRACTS_STEP = 12  # A committee of forests labels one abstract in so many.
NEWS_STEP = 4  # Labels are mined from one article in so many.


def unlabelled(data: Path, folder: str) -> Iterator[str]:
    """A corpus without its repeats, and without any text that shares a sentence with a scored one."""
    scored = read_labelled(data / name for name in LABELLED + MEASURED)
    barred = {
        sentence for document in scored for sentence in _sentences(document.text) if len(sentence) == 60
    }
    endings = set()
    for document in read(data / folder):
        if document.text[-100:] not in endings and barred.isdisjoint(_sentences(document.text)):
            endings.add(document.text[-100:])
            yield document.text


def _sentences(text: str) -> list[str]:
    return [sentence[:60] for sentence in text.replace("\n", " ").split(". ")]


def corpus_counts(data: Path) -> bytes:
    return count_corpus(
        text for folder in ("abstracts", "indonesian/news") for text in unlabelled(data, folder)
    )


def indonesian_pairs(data: Path) -> list[Pair]:
    pairs = set(read_records(data / "indonesian/acronym-list.jsonl", Pair))
    for line in read_lines(data / "indonesian/pairs-train.txt"):
        forms, label = line.partition(" 1:")[0].rsplit(" ", 1)
        if int(label) == 1:
            pairs.add(Pair(*forms.split("=>", 1)))
    usable = (pair for pair in pairs if 1 < len(pair.short) < len(pair.long) and "." not in pair.short)
    return sorted(usable, key=lambda pair: (pair.short, pair.long))


def mined_labels(texts: Iterable[str], listed: Sequence[Pair], counts: bytes) -> Iterator[Labelled]:
    """Label the sites that a listed pair or a flawless alignment settles; leave the close calls open."""
    known, names, sampler = pair_set(listed), feature_names(), Sampler(counts)
    for text in texts:
        pairs, unsure = [], []
        for start, end, _, spans, rows in sampler.read(text, vocabulary_of("id")):
            candidates = [Pair(text[start:end], text[slice(*span)]) for span in spans]
            described = [dict(zip(names, row, strict=True)) for row in rows]
            right = [pair for pair in candidates if pair_set([pair]) <= known]
            right = right or [
                pair for pair, row in zip(candidates, described, strict=True) if _is_flawless(row)
            ]
            if right:
                pairs.append(right[0])
            elif any(map(_is_plausible, described)):
                unsure.append(candidates[0])
        yield Labelled(text, tuple(pairs), tuple(unsure), lang="id")


def _is_flawless(row: dict[str, int]) -> bool:
    faults = ("behind_best", "absent_share", "reordered_letters", "unused_stop_words", "unused_at_end")
    whole = row["opens_with_first_letter"] and row["tokens"] > 1 and not any(row[name] for name in faults)
    whole = whole and not row["holds_short_form"] and row["unused_content_words"] <= (row["letters"] > 3)
    if row["pattern"] == 0:
        return bool(whole and (row["capital_share"] > 60 or row["words_entered_midway"] < 2 < row["letters"]))
    return bool(whole and row["cue"] > 1 and row["initial_share"] == 100 and row["capital_share"] > 60)


def _is_plausible(row: dict[str, int]) -> bool:
    if row["holds_short_form"]:
        return False
    if row["pattern"] == 0 and row["capitals"]:
        return row["absent_share"] <= 25 and row["score_a_letter"] >= 15
    sound = (
        row["absent_share"] == row["unused_stop_words"] == row["unused_at_end"] == row["unused_at_start"] == 0
    )
    least = 20 if row["pattern"] == 0 else 35 if row["capitals"] else 55
    return sound and row["tokens"] > 1 and row["score_a_letter"] >= least


def indonesian_material(data: Path, counts: bytes) -> list[Labelled]:
    """Mined news, and generated texts that set the listed pairs in its prose."""
    listed = indonesian_pairs(data)
    news = list(mined_labels(list(unlabelled(data, "indonesian/news"))[::NEWS_STEP], listed, counts))
    return [*news, *generate("id", news, listed)]


def examples_from(labelled: Sequence[Labelled], indonesian: Sequence[Labelled], counts: bytes) -> Examples:
    examples = Examples(counts)
    examples.add(labelled)
    examples.add_generated(generate("en", labelled))
    examples.add(indonesian, INDONESIAN_WEIGHT)
    return examples


def abstracts_material(data: Path, counts: bytes) -> Examples:
    examples = Examples(counts)
    examples.add_unlabelled(list(unlabelled(data, "abstracts"))[::ABSTRACTS_STEP])
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    counts = corpus_counts(arguments.data)
    labelled = read_labelled(arguments.data / name for name in LABELLED)
    examples = examples_from(labelled, indonesian_material(arguments.data, counts), counts)
    fit(examples, unlabelled=abstracts_material(arguments.data, counts)).save(arguments.out)


if __name__ == "__main__":
    main()
