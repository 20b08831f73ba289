"""Fitting a similarity to labelled long forms."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from acrosense.errors import AcrosenseError, require_extra
from acrosense.files import PathLike, check_holds
from acrosense.senses import difference_features, string_measures, trees
from acrosense.senses.forms import key_of
from acrosense.senses.labelled import Labelled, digest, read_labelled
from acrosense.senses.settings import SimilarityName
from acrosense.senses.similarity import FORMAT, Model, is_sense_model, model_path, read_model, write_model
from acrosense.senses.word_alignment import Comparison

_STRANGERS = 1000
_STRANGER_PAIRS = 4000
_ROUNDS = 120
_BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 15,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.4,
    "lambda_l2": 5,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}
_SIGMA_SQUARED = 10.0  # Of equation 4. The paper gives no value.


class Instances(msgspec.Struct):
    """Pairs of long forms, as feature rows, and whether each pair has one sense."""

    rows: list[list[float]] = []
    same: list[bool] = []

    @classmethod
    def pooled(cls, parts: Iterable["Instances"]) -> "Instances":
        whole = cls()
        for part in parts:
            whole.rows += part.rows
            whole.same += part.same
        return whole


def train_senses(
    paths: Sequence[PathLike],
    out: PathLike,
    similarity: SimilarityName = "word-alignment",
    scratch: bool = False,
) -> int:
    """Write a model fitted to labelled files, and return the number of pairs that it learnt from.

    A word-alignment model adds its trees to the shipped ones, unless it is fitted from `scratch`.
    """
    check_holds(out, "a sense model", is_sense_model)
    files = [read_labelled(path) for path in paths]
    labelled = [one for file in files for one in file]
    data = Instances.pooled(
        [*(instances(one, similarity) for one in labelled), strangers(labelled, similarity)]
    )
    base = None if scratch or similarity == "string-measures" else read_model(model_path(similarity))
    model = fit(data, similarity, base)
    fitted_to = [*(base.fitted_to if base else []), *map(digest, files)]
    write_model(msgspec.structs.replace(model, fitted_to=fitted_to), out)
    return len(data.rows)


def instances(labelled: Labelled, similarity: SimilarityName) -> Instances:
    """The pairs that the similarity's model would be asked to judge."""
    senses = labelled.senses
    if similarity == "string-measures":
        longs = list(senses)
        pairs = list(string_measures.all_pairs(longs))
    else:
        longs = list({key_of(long): long for long in senses}.values())
        # Callers may leave the short form out, so the model learns each pair without it too.
        shorts = dict.fromkeys([labelled.short, None])
        pairs = [pair for short in shorts for pair in Comparison(longs, short).open_pairs()]
    return Instances([row for _, row in pairs], [senses[longs[i]] == senses[longs[j]] for (i, j), _ in pairs])


def strangers(labelled: Sequence[Labelled], similarity: SimilarityName) -> Instances:
    """Look-alike long forms of different short forms, as pairs with two senses.

    Labelled pairs were chosen for being close, so they never show the model what unrelated ones look like.
    """
    shorts = {
        key_of(longs[0]): (longs[0], one.short)
        for one in labelled
        if one.short
        for longs in one.groups
        if longs
    }
    if similarity == "string-measures" or not shorts:
        return Instances()
    chance = random.Random(0)
    longs, short_of = zip(*chance.sample(list(shorts.values()), min(len(shorts), _STRANGERS)), strict=True)
    rows = [
        row
        for short in (None, *chance.choices(short_of, k=2))
        for (i, j), row in Comparison(longs, short).open_pairs()
        if short_of[i] != short_of[j]
    ]
    rows = chance.sample(rows, min(len(rows), _STRANGER_PAIRS))
    return Instances(rows, [False] * len(rows))


def fit(data: Instances, similarity: SimilarityName, base: Model | None = None) -> Model:
    if not data.rows or (base is None and len(set(data.same)) < 2):
        raise AcrosenseError(
            "too little to learn from; label more close pairs, of one sense and of two, "
            "that spelling rules and numbers alone do not settle"
        )
    if similarity == "string-measures":
        return Model(FORMAT, similarity, list(string_measures.NAMES), fit_weights(data.rows, data.same))
    return Model(FORMAT, similarity, list(difference_features.NAMES), _fit_trees(data, base))


def fit_weights(rows: Any, same: Any) -> list[float]:
    """Equation 4, by L-BFGS. The bias is a feature like the others, so it is penalised too."""
    require_extra("train", "sklearn")
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=_SIGMA_SQUARED, fit_intercept=False, max_iter=1000).fit(rows, same)
    return [round(float(weight), 4) for weight in fitted.coef_[0]]


def _fit_trees(data: Instances, base: Model | None) -> list[trees.Tree]:
    require_extra("train", "lightgbm")
    import lightgbm
    import numpy as np

    start = None
    if base is not None:
        forest = trees.Forest(base.parameters, len(base.features))
        start = [forest.log_odds(row) for row in data.rows]
    # A small file must be able to correct the shipped trees, so its leaves may be smaller.
    leaves = {"min_data_in_leaf": min(30, max(1, len(data.rows) // 20)), "min_data_in_bin": 1}
    dataset = lightgbm.Dataset(
        np.array(data.rows, dtype=float), np.array(data.same, dtype=int), init_score=start
    )
    fitted = trees.from_lightgbm(lightgbm.train(_BOOSTING | leaves, dataset, _ROUNDS))
    return [*(base.parameters if base else []), *fitted]
