"""Fitting the ranker: boosted trees under a softmax over each site's candidates and "no definition"."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acrosense import languages
from acrosense.definitions.labels import Labelled, comparable, pair_set, read_labelled
from acrosense.definitions.model import DEPTH, LOGIT_UNIT, Model, Trees, is_model, load_model
from acrosense.definitions.probes import Sampler
from acrosense.definitions.synthesis import generate
from acrosense.definitions.vocabularies import vocabulary_for
from acrosense.errors import AcrosenseError, require_extra
from acrosense.files import PathLike, check_holds
from acrosense.records import Progress

_Floats = NDArray[np.float64]

_TREES = 320
_COMMITTEE = 5
_GENERATED_WEIGHT = 0.06
_UNLABELLED_WEIGHT = 0.2
# The features that can only speak for a candidate, or against it. Saying so makes up for few labels.
_FOR = """score score_a_letter initial_share share_of_initials_in_short opens_with_first_letter
    first_initial_fits first_word_opens last_word_ends_long_forms times_seen last_word_times_seen
    lost_by_word_before share_spelt_out recurs""".split()  # noqa: SIM905
_AGAINST = """rank behind_best merit_behind_best short_as_word holds_short_form missing_capitals
    missing_small_letters missing_digits missing_before_end absent_share words_entered_midway
    unused_content_words unused_whole_words unused_stop_words unused_links word_before_opens
    rarity_after_last_word rarity_for_short_form""".split()  # noqa: SIM905
_SETTINGS = {
    "learning_rate": 0.17,
    "extra_trees": True,
    "max_depth": DEPTH,
    "num_leaves": 24,
    "min_data_in_leaf": 20,
    "min_sum_hessian_in_leaf": 0.5,
    "lambda_l2": 5.0,
    "max_delta_step": 8.0,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


def feature_names() -> list[str]:
    names: list[str] = []
    Sampler(b"", names).read("rate (Ra)", vocabulary_for("", "en"))
    return names


class _Sites(NamedTuple):
    """A row and a target for each candidate, and a size and a weight for each site."""

    rows: NDArray[np.float32]
    targets: _Floats
    sizes: NDArray[np.int64]
    weights: _Floats

    def joined(self, other: "_Sites") -> "_Sites":
        parts: list[Any] = [np.concatenate([self[at], other[at]]) for at in range(len(self))]
        return _Sites(*parts)

    def without_blends(self) -> "_Sites":
        kept = self.rows[:, feature_names().index("blends")] == 0
        sites = kept[np.cumsum(self.sizes) - 1]
        return _Sites(self.rows[kept], self.targets[kept], self.sizes[sites], self.weights[sites])


class Examples:
    """The candidates of labelled texts: a row of features each, grouped by site."""

    def __init__(self, counts: bytes) -> None:
        self.counts, self._sampler = counts, Sampler(counts)
        self.values, self.right = array("h"), array("b")
        self.sizes, self.weights = array("q"), array("d")
        self.plain = self.plain_right = 0

    def add(self, documents: Iterable[Labelled], weight: float = 1.0) -> None:
        for document in documents:
            text, pairs = document.text, pair_set(document.pairs)
            unsure = {short for short, _ in pair_set(document.optional)}
            for start, end, plain, spans, rows in self._sampler.read(
                text, vocabulary_for(text, document.lang)
            ):
                short = comparable(text[start:end])
                right = [(short, comparable(text[slice(*span)])) in pairs for span in spans]
                if short in unsure and not any(right):
                    continue
                if plain >= 0 and weight == 1:
                    self.plain += 1
                    self.plain_right += any(
                        ok and span[0] == plain for ok, span in zip(right, spans, strict=True)
                    )
                for row in rows:
                    self.values.extend(row)
                self.right.extend(right)
                self.sizes.append(len(rows))
                self.weights.append(weight)

    def add_generated(self, documents: Iterable[Labelled]) -> None:
        self.add(documents, _GENERATED_WEIGHT)

    def add_unlabelled(self, texts: Iterable[str]) -> None:
        self.add((Labelled(text, ()) for text in texts), _UNLABELLED_WEIGHT)

    def sites(self) -> _Sites:
        rows = np.frombuffer(self.values, np.int16).reshape(len(self.right), -1).astype(np.float32)
        right, sizes = np.array(self.right), np.array(self.sizes)
        rights = np.add.reduceat(right, np.cumsum(sizes) - sizes)
        return _Sites(rows, right / np.repeat(np.maximum(rights, 1), sizes), sizes, np.array(self.weights))


def train_definitions(paths: Iterable[PathLike], out: PathLike, progress: Progress | None = None) -> None:
    """Fit a ranker to labelled files and save it. `out` may replace a model, but no other file."""
    check_holds(out, "a model of the ranker", is_model)
    train(read_labelled(paths), progress).save(out)


def train(documents: Sequence[Labelled], progress: Progress | None = None) -> Model:
    """Fit a ranker to labelled texts, and to generated ones that teach it the patterns that they may lack.

    The corpus counts are the shipped model's. Its trees play no part, so held-out texts stay unseen.
    """
    examples = Examples(load_model().counts)
    examples.add(documents)
    if not any(examples.right):
        raise AcrosenseError("no labelled pair stands in its text as a definition; copy the forms as written")
    for code in languages.codes():
        examples.add_generated(generate(code, documents))
    return fit(examples, progress)


def fit(examples: Examples, progress: Progress | None = None, unlabelled: Examples | None = None) -> Model:
    """The trees for blends learn from all sites, as English turns up anywhere; the others from theirs.

    With `unlabelled` sites, those others also learn what a committee of such forests makes of them.
    """
    every = examples.sites()
    plain = every.without_blends()
    if unlabelled is not None:
        judged = _judged(unlabelled.sites().without_blends(), plain)
        plain = plain.joined(judged)
    return Model(
        features=feature_names(),
        trees=_trees(_boost(plain, stage="Fitting", progress=progress)),
        blend_trees=_trees(_boost(every, stage="Fitting for blends", progress=progress)),
        plain_score=round((examples.plain_right + 19) / (examples.plain + 20), 4),
        counts=examples.counts,
    )


def _judged(unlabelled: _Sites, labelled: _Sites) -> _Sites:
    """The sites with a committee's probabilities as targets. One forest depends too much on its seed."""
    votes = [
        _boost(labelled, seed).predict(unlabelled.rows, num_threads=1) for seed in range(1, _COMMITTEE + 1)
    ]
    return unlabelled._replace(targets=_softmax(np.mean(votes, axis=0), unlabelled.sizes))


def _boost(sites: _Sites, seed: int = 0, stage: str = "", progress: Progress | None = None) -> Any:
    require_extra("train", "lightgbm")
    import lightgbm

    weights = np.repeat(sites.weights, sites.sizes)

    def derivatives(scores: _Floats, _data: object) -> tuple[_Floats, _Floats]:
        shares = _softmax(scores, sites.sizes)
        return weights * (shares - sites.targets), weights * shares * (1 - shares)

    directions = [(name in _FOR) - (name in _AGAINST) for name in feature_names()]
    return lightgbm.train(
        {**_SETTINGS, "seed": seed, "objective": derivatives, "monotone_constraints": directions},
        lightgbm.Dataset(sites.rows),
        _TREES,
        callbacks=[lambda state: progress(stage, state.iteration + 1, _TREES)] if progress else None,
    )


def _softmax(scores: _Floats, sizes: NDArray[np.int64]) -> _Floats:
    """Each candidate's share of its site, where "no definition" has a score of 0."""
    odds = np.exp(np.minimum(scores, 30))
    shares: _Floats = odds / np.repeat(1 + np.add.reduceat(odds, np.cumsum(sizes) - sizes), sizes)
    return shares


def _trees(booster: Any) -> Trees:
    trees = [_complete(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return Trees(*([value for tree in trees for value in tree[part]] for part in range(3)))


def _complete(root: dict[str, Any]) -> tuple[list[int], list[int], list[int]]:
    """A LightGBM tree as a complete one. An early leaf is copied down to the last level."""
    size = 1 << DEPTH
    splits, thresholds, leaves = [0] * size, [0] * size, [0] * size

    def place(node: dict[str, Any], at: int) -> None:
        if at >= size:
            leaves[at - size] = round(node["leaf_value"] * LOGIT_UNIT)
            return
        if "split_feature" in node:
            splits[at], thresholds[at] = node["split_feature"], int(node["threshold"] // 1)
        place(node.get("left_child", node), 2 * at)
        place(node.get("right_child", node), 2 * at + 1)

    place(root, 1)
    return splits, thresholds, leaves
