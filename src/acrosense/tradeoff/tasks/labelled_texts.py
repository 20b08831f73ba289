"""Reading texts with their labels or stars from a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from acrosense.errors import InputError
from acrosense.readers import read_table
from acrosense.tradeoff.dataset import Dataset, Example
from acrosense.tradeoff.settings import Columns
from acrosense.tradeoff.tasks.documents import document_task
from acrosense.wrapping import one_line

_TEXT = (
    "review text",
    "review body",
    "review",
    "content",
    "body",
    "abstract",
    "document",
    "sentence",
    "message",
    "comment",
    "tweet",
    "teks",
    "isi",
)
_LABEL = ("labels", "class", "category", "sentiment", "polarity", "topic", "target", "kategori", "kelas")
_STARS = ("star", "star rating", "rating", "overall", "score")
_POLARITIES = {"positive", "negative", "neutral", "pos", "neg", "positif", "negatif", "netral"}
# As R, pandas and databases write an empty cell.
_BLANKS = {"", "NA", "n/a", "N/A", "#N/A", "NaN", "nan", "<NA>", "NULL", "null", "\\N"}
_RATING = re.compile(r"(?i)(\d+(?:[.,]\d+)?)(?:\s*(?:/|out of)\s*5(?:[.,]0)?)?(?:\s*stars?)?")

Row = dict[str, Any]  # "place", "text", "label" and "stars".


def read(path: str, task: str | None, columns: Columns) -> Dataset:
    text, label = columns.text or "text", columns.label or "label"
    wanted: dict[str, Sequence[str]] = dict.fromkeys(columns.where, ())
    wanted |= {text: () if columns.text else _TEXT, label: () if columns.label else _LABEL}
    wanted |= {} if columns.text else {"title": ()}
    wanted |= {} if columns.label else {"stars": _STARS}
    required = [text, *columns.where, *([label] if columns.label else [])]
    rated = "".join(filter(str.isalpha, label.lower())) in {
        name.replace(" ", "") for name in ("stars", *_STARS)
    }
    rows = [
        {
            "place": row["place"],
            "text": row[text] if columns.text else f"{row['title']}\n{row[text]}".strip(),
            "label": "" if rated else row[label],
            "stars": row[label] if rated else "" if columns.label else row["stars"],
        }
        for row in read_table(path, wanted, required)
        if all(row[name].casefold() == str(value).strip().casefold() for name, value in columns.where.items())
    ]
    if columns.where and not rows:
        conditions = " and ".join(f"{name}={value}" for name, value in columns.where.items())
        raise InputError(path, f"no row has {conditions}")
    return _dataset(path, rows, task, columns.skip_bad)


def given(source: str, pairs: Iterable[tuple[Any, Any]], task: str | None, skip_bad: bool) -> Dataset:
    """Labels keep their type, since an estimator's settings may name them."""
    rows = [
        {
            "place": f"example {number}",
            "text": text if isinstance(text, str) else "",
            "label": label,
            "stars": "",
        }
        for number, (text, label) in enumerate(pairs, 1)
    ]
    return _dataset(source, rows, task, skip_bad)


def _dataset(source: str, rows: list[Row], task: str | None, skip_bad: bool) -> Dataset:
    for row in rows:
        row["text"] = normalize("NFC", row["text"])  # A loose accent would end a word.
        row["label"], row["stars"] = _filled(row["label"]), _filled(row["stars"])
    labels = {str(row["label"]).casefold() for row in rows if row["label"] is not None}
    if task == "sentiment" and _are_stars(labels):
        rows, labels = [row | {"label": None, "stars": row["label"]} for row in rows], set()
    if task == "classification" and not labels:
        rows = [row | {"label": row["stars"], "stars": None} for row in rows]
    # Stars fill in only for labels that they would agree with.
    use_stars = labels <= {"positive", "negative"}
    rows, notes = _complete(source, rows, use_stars, skip_bad)
    if use_stars:
        rated = [row | {"label": _polarity(source, row)} if row["label"] is None else row for row in rows]
        rows = [row for row in rated if row["label"] is not None]
        if len(rows) < len(rated):
            notes.append(f"Three-star reviews take no side, and were left out: {len(rated) - len(rows):,}.")
    names = _spellings(row["label"] for row in rows)
    examples = [
        Example(row["text"], names[row["label"]], row["text"], str(names[row["label"]])) for row in rows
    ]
    told = "sentiment" if labels <= _POLARITIES else "classification"
    return Dataset(source, document_task(task or told), examples, notes)


def _filled(value: object) -> object:
    return None if value is None or str(value).strip() in _BLANKS else value


def _complete(source: str, rows: list[Row], use_stars: bool, skip_bad: bool) -> tuple[list[Row], list[str]]:
    """The rows that have both a text and one label, and a note on any others."""

    def labelled(row: Row) -> bool:
        return row["label"] is not None or (use_stars and row["stars"] is not None)

    if rows and not any(map(labelled, rows)):
        raise InputError(
            source,
            "the labels are missing",
            remedy="add a column named 'label' or 'stars', or name one with --label-column",
        )
    complete, bad = [], []
    for row in rows:
        if isinstance(row["label"], list | tuple | set | dict) or "\n" in str(row["label"]):
            raise InputError(source, "there are several labels", row["place"], "give each text one")
        if labelled(row) and row["text"].strip():
            complete.append(row)
        else:
            bad.append(row)
    if bad and not skip_bad:
        others = f", and {len(bad) - 1:,} more rows lack a text or a label" if bad[1:] else ""
        cause = f"the {'text' if labelled(bad[0]) else 'label'} is missing{others}"
        raise InputError(source, cause, bad[0]["place"], "fill it in, or leave such rows out with --skip-bad")
    return complete, [f"Rows without a text or a label were left out: {len(bad):,}."] if bad else []


def _stars(value: object) -> float | None:
    match = _RATING.fullmatch(str(value).strip())
    stars = float(match[1].replace(",", ".")) if match else 0
    return stars if 0 < stars <= 5 else None


def _are_stars(labels: set[str]) -> bool:
    """Labels 1 and 2 alone are a common code for negative and positive, not stars."""
    stars = [_stars(label) or 0 for label in labels]
    return all(stars) and max(stars, default=0) >= 3


def _polarity(source: str, row: Row) -> str | None:
    """The paper's rule (section 5): positive from four stars, negative under three."""
    stars = _stars(row["stars"])
    if stars is None:
        raise InputError(
            source,
            f"{str(row['stars'])[:40]!r} is not from 1 to 5 stars",
            row["place"],
            "correct it, or use --task classification to take each value as a class",
        )
    return "positive" if stars >= 4 else "negative" if stars < 3 else None


def _spellings(labels: Iterable[Any]) -> Mapping[Any, Any]:
    """Each label's commonest spelling: "Spam" and "spam" are one class, and so are "1" and "1.0"."""
    classes = defaultdict(list)
    for label, _ in sorted(Counter(labels).items(), key=lambda item: (-item[1], str(item[0]))):
        plain = one_line(normalize("NFKC", str(label)).casefold()).rstrip(".")
        classes[re.sub(r"^(-?\d+)\.0$", r"\1", plain)].append(label)
    return {label: spellings[0] for spellings in classes.values() for label in spellings}
