"""The tasks, a module each, and telling which one a user's data is for."""

import os
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from acrosense.errors import AcrosenseError, InputError, require_extra
from acrosense.files import PathLike
from acrosense.readers import read_lines
from acrosense.tradeoff.dataset import Dataset
from acrosense.tradeoff.settings import TASKS, Columns
from acrosense.tradeoff.tasks import conll, labelled_texts

_GIVEN = "the data"
_BINARY = {".parquet", ".pq", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".pdf", ".docx"}
_MENTION_KEYS = ('"short"', '"start"', '"long"')


def load(data: PathLike | Iterable[tuple[Any, Any]], task: str | None, columns: Columns) -> Dataset:
    if task not in (None, *TASKS):
        raise AcrosenseError(f"there is no task {task!r}; choose from {', '.join(TASKS)}")
    if not isinstance(data, str | os.PathLike):
        return _given(list(data), task, columns)
    path = os.fspath(data)
    if task == "disambiguation" and not (Path(path).is_file() and _tell(path) == task):
        from acrosense.tradeoff.tasks.disambiguation import from_corpus

        return from_corpus(path, columns)
    if not Path(path).is_file():
        cause = "this is not a file" if Path(path).exists() else "no such file"
        raise InputError(path, cause, remedy="give one file of labelled examples")
    task = task or _tell(path)
    if task in (None, "classification", "sentiment"):
        return labelled_texts.read(path, task, columns)
    if columns != Columns():
        raise AcrosenseError(
            f"the options for columns and rows apply to tables of texts, not to the task {task}"
        )
    if task == "pairs":
        from acrosense.tradeoff.tasks.pairs import from_pairs

        return from_pairs(path)
    if task == "disambiguation":
        from acrosense.tradeoff.tasks.disambiguation import from_mentions

        return from_mentions(path)
    return _entities(path, conll.read_sentences(path))


def _tell(path: str) -> str | None:
    """The task, or None for a table, whose columns tell the rest."""
    suffixes = {suffix.lower() for suffix in Path(path).suffixes[-2:]}
    if suffixes & _BINARY:
        return None
    lines = list(islice(read_lines(path), conll.SAMPLE_LINES))
    filled = [line for line in lines if line.strip() and not line.startswith("#")]
    if filled and re.match(r'\s*(\[\s*)?\{\s*"', "".join(filled[:3])):
        start = "".join(filled[:10])
        return "disambiguation" if all(re.search(key + r"\s*:", start) for key in _MENTION_KEYS) else None
    if filled and all("=>" in line or "::" in line for line in filled[:3]):
        return "pairs"
    return "ner" if suffixes & {".conll", ".iob", ".iob2", ".bio"} or conll.layout(lines) else None


def _given(pairs: list[tuple[Any, Any]], task: str | None, columns: Columns) -> Dataset:
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise AcrosenseError("the data is a file, or pairs such as zip(texts, labels)")
    if task == "ner" or (task is None and pairs and isinstance(pairs[0][0], list | tuple)):
        return _entities(_GIVEN, pairs)
    if task not in (None, "classification", "sentiment"):
        raise AcrosenseError(f"the task {task} reads its data from a file")
    return labelled_texts.given(_GIVEN, pairs, task, columns.skip_bad)


def _entities(source: str, sentences: Iterable[conll.Sentence]) -> Dataset:
    require_extra("train", "nltk", "pycrfsuite")
    from acrosense.tradeoff.tasks import entities

    return entities.dataset(source, sentences)
