"""Scoring the grouping of long forms, and the sense inventory paper's Figure 4 and Table 3."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from pathlib import Path

from acrosense.errors import AcrosenseError, InputError, require_extra
from acrosense.evaluation.metrics import Score
from acrosense.files import PathLike, replacing
from acrosense.senses import string_measures
from acrosense.senses.forms import key_of
from acrosense.senses.grouping import group
from acrosense.senses.labelled import Labelled, digest, read_labelled
from acrosense.senses.settings import LINKAGES, SenseSettings, SimilarityName
from acrosense.senses.similarity import (
    Graph,
    Similarity,
    load_similarity,
    model_path,
    read_model,
    similarity_of,
)
from acrosense.senses.training import Instances, fit, fit_weights, instances, strangers

Row = dict[str, object]
# Labelled long forms, each with the similarity that is to judge them.
Trials = list[tuple[Labelled, Similarity]]

logger = logging.getLogger(__name__)

_FOLDS = 5
_ABLATION_FOLDS = 10
_THRESHOLDS = [step / 10 for step in range(1, 10)]
_PLOT_FORMATS = ("png", "svg", "pdf")
_FEATURE_SETS = {
    "Sim (ch)": ("characters",),
    "Sim (wd)": ("words",),
    "Sim (ch + wd)": ("characters", "words"),
    "Levenshtein": ("levenshtein",),
    "Jaro-Winkler": ("jaro_winkler",),
    "SoftTFIDF": ("soft_tfidf",),
}


def evaluate_senses(
    paths: Sequence[PathLike], settings: SenseSettings, folds: int | None = None
) -> list[Row]:
    """Pairwise precision, recall and F1, a row a file.

    With `folds`, each fold of every file is judged by one model, fitted from scratch to all the other folds.
    That also happens unasked if the shipped model was fitted to one of the files.
    """
    return [
        {
            "file": str(path),
            **_score(trials, settings).row(),
            "f1_without_short": _score([(Labelled(one.groups), judge) for one, judge in trials], settings).f1,
        }
        for path, trials in zip(paths, _trials(paths, settings, folds), strict=True)
    ]


def compare_linkages(
    paths: Sequence[PathLike], settings: SenseSettings, folds: int | None = None, plot: PathLike | None = None
) -> list[Row]:
    """Figure 4: each linkage at the thresholds 0.1 to 0.9, pooled over the files, and drawn to `plot`."""
    if plot is not None:
        require_extra("train", "matplotlib")
        if Path(plot).suffix[1:].lower() not in _PLOT_FORMATS:
            raise InputError(plot, "not the name of a picture", remedy="end it in .png, .svg or .pdf")
    trials: Trials = [
        (one, _Remembering(judge)) for file in _trials(paths, settings, folds) for one, judge in file
    ]
    curves = {
        linkage: [_score(trials, SenseSettings(linkage=linkage, threshold=step)) for step in _THRESHOLDS]
        for linkage in LINKAGES
    }
    if plot is not None:
        _draw({str(linkage): scores for linkage, scores in curves.items()}, plot)
    return [
        {"linkage": linkage, "threshold": threshold, **score.row()}
        for linkage, scores in curves.items()
        for threshold, score in zip(_THRESHOLDS, scores, strict=True)
    ]


def ablate_features(paths: Sequence[PathLike], folds: int | None = None) -> list[Row]:
    """Table 3: the paper's classifier of pairs, cross-validated with and without each kind of feature."""
    import numpy as np

    folds = folds or _ABLATION_FOLDS
    labelled = [one for path in paths for one in read_labelled(path)]
    parts = [instances(one, "string-measures") for one in labelled]
    data = Instances.pooled(parts)
    rows, same = np.array(data.rows), np.array(data.same)
    fold_of = np.repeat(assign_folds(labelled, folds), [len(part.rows) for part in parts])
    if any(len(set(same[fold_of != fold])) < 2 for fold in range(folds)):
        raise AcrosenseError(
            "too little to learn from; each fold needs pairs with one sense and pairs with two"
        )

    def measure(kinds: tuple[str, ...], wanted: bool) -> dict[str, float]:
        chosen = rows[
            :, [name == "bias" or name.startswith(kinds) == wanted for name in string_measures.NAMES]
        ]
        found = np.zeros(len(same), dtype=bool)
        for fold in range(folds):
            held = fold_of == fold
            found[held] = chosen[held] @ fit_weights(chosen[~held], same[~held]) > 0
        score = Score(int((found & same).sum()), int(found.sum()), int(same.sum()))
        accuracy = float((found == same).mean())
        return {"accuracy": accuracy, "precision": score.precision, "recall": score.recall, "f1": score.f1}

    results = {name: measure(kinds, True) for name, kinds in _FEATURE_SETS.items()}
    results["Full"] = measure((), False)
    results |= {f"without {name}": measure(kinds, False) for name, kinds in _FEATURE_SETS.items()}
    return [
        {"features": name, **result, "f1_change": result["f1"] - results["Full"]["f1"]}
        for name, result in results.items()
    ]


def assign_folds(labelled: Sequence[Labelled], folds: int) -> list[int]:
    """Each record's fold. Records stay together if they share a short form, or else a long form."""
    leaders: dict[str, str] = {}

    def leader(name: str) -> str:
        while (above := leaders.setdefault(name, name)) != name:
            leaders[name] = leaders[above]
            name = above
        return name

    names = [
        [f"short {one.short}"] if one.short else [key_of(long) for long in one.senses] or [""]
        for one in labelled
    ]
    for first, *others in names:
        for other in others:
            leaders[leader(other)] = leader(first)
    numbers: dict[str, int] = {}
    assigned = [numbers.setdefault(leader(first), len(numbers)) % folds for first, *_ in names]
    if len(numbers) < folds:
        raise AcrosenseError(f"{len(numbers)} unrelated records cannot make {folds} folds; use fewer folds")
    return assigned


def _trials(paths: Sequence[PathLike], settings: SenseSettings, folds: int | None) -> list[Trials]:
    files = [read_labelled(path) for path in paths]
    if folds is None:
        seen = read_model(model_path(settings.similarity, settings.model)).fitted_to
        fitted = [str(path) for path, file in zip(paths, files, strict=True) if digest(file) in seen]
        if fitted and settings.model is None:
            logger.info("The shipped model was fitted to %s, so this is cross-validated.", fitted[0])
            folds = _FOLDS
        else:
            for path in fitted:
                logger.warning("The model was fitted to %s, so it will do worse on other long forms.", path)
            judge = load_similarity(settings.similarity, settings.model)
            return [[(one, judge) for one in file] for file in files]
    if settings.model is not None:
        raise AcrosenseError("--folds fits its own models; leave out --model or --folds")
    judges = _held_out_judges([one for file in files for one in file], settings.similarity, folds)
    return [[(one, next(judges)) for one in file] for file in files]


def _held_out_judges(labelled: list[Labelled], name: SimilarityName, folds: int) -> Iterator[Similarity]:
    assigned = assign_folds(labelled, folds)
    parts = [instances(one, name) for one in labelled]
    judges = []
    for fold in range(folds):
        others = [number for number, other in enumerate(assigned) if other != fold]
        unrelated = strangers([labelled[number] for number in others], name)
        judges.append(
            similarity_of(fit(Instances.pooled([*(parts[number] for number in others), unrelated]), name))
        )
    return map(judges.__getitem__, assigned)


def _score(trials: Trials, settings: SenseSettings) -> Score:
    total = Score()
    for labelled, judge in trials:
        senses = labelled.senses
        groups = group(dict.fromkeys(senses, 1), labelled.short, judge, settings)
        both = Counter((number, senses[long]) for number, longs in enumerate(groups) for long in longs)
        sizes = both.values(), map(len, groups), Counter(senses.values()).values()
        total += Score(*(sum(comb(size, 2) for size in column) for column in sizes))
    return total


class _Remembering:
    """A similarity for one set of long forms, which it compares only once."""

    def __init__(self, judge: Similarity) -> None:
        self._judge, self.linkage, self.threshold = judge, judge.linkage, judge.threshold
        self._graph: Graph | None = None

    def key(self, long: str) -> str:
        return self._judge.key(long)

    def compare(self, longs: Sequence[str], short: str | None) -> Graph:
        if self._graph is None:
            self._graph = self._judge.compare(longs, short)
        return self._graph


def _draw(curves: dict[str, list[Score]], path: PathLike) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.subplots()
    for (name, scores), marker in zip(curves.items(), "os^Dv", strict=True):
        drawn = [score for score in scores if score.found]
        label = f"{name} (best F1 {max(score.f1 for score in scores):.3f})"
        axes.plot(
            [s.precision for s in drawn], [s.recall for s in drawn], marker=marker, markersize=4, label=label
        )
    axes.set(xlabel="Precision", ylabel="Recall", title="Linkages at distance thresholds 0.1 to 0.9")
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft, format=Path(path).suffix[1:].lower())
