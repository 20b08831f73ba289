"""The learners by name, and fitting one to labelled pairs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from acrosense.definitions.eight_features.dictionary import read_dictionary
from acrosense.definitions.eight_features.generation import feature_matrix
from acrosense.definitions.eight_features.model_files import is_pairs_model, write_model
from acrosense.definitions.eight_features.pairs import Pair, read_pairs
from acrosense.errors import AcrosenseError, InputError, require_extra
from acrosense.files import PathLike, check_holds, replacing
from acrosense.records import Progress

if TYPE_CHECKING:
    from acrosense.definitions.eight_features.bert import BertModel
    from acrosense.definitions.eight_features.classifiers import Neighbours, SupportVectors


LEARNERS = ("svm-linear", "svm-poly", "svm-rbf", "svm-sigmoid", "knn-3", "knn-5", "knn-7", "knn-9")
BERT_LEARNERS = ("bert-base-cased", "bert-base-multilingual-cased")


class Settings(msgspec.Struct, frozen=True):
    """What to fit. SVM and K-NN use the first `features`, 5 or 8; the later fields are BERT's.

    `checkpoint`, a folder or a pretrained model's name, takes the place of the one that `learner` names.
    """

    learner: str = "svm-poly"
    features: int = 8
    epochs: int = 1
    learning_rate: float = 5e-5
    checkpoint: str | None = None
    device: str | None = None

    def __post_init__(self) -> None:
        _check_known(self.learner, LEARNERS + BERT_LEARNERS)
        if self.features not in (5, 8):
            raise AcrosenseError(f"the features are the first 5 or all 8, not {self.features}")
        if self.checkpoint and self.learner in LEARNERS:
            raise AcrosenseError(f"{self.learner} takes no checkpoint; add --learner {BERT_LEARNERS[0]}")


def make_learner(name: str) -> Any:
    """One of LEARNERS as an unfitted scikit-learn estimator, for rows of `feature_matrix`."""
    _check_known(name, LEARNERS)
    require_extra("train", "sklearn")
    from acrosense.definitions.eight_features.estimators import estimator

    return estimator(name)


def read_training_pairs(path: PathLike, least: int = 1) -> list[Pair]:
    """The pairs of a file that has at least `least` of each label."""
    pairs = read_pairs(path)
    right = sum(pair.label for pair in pairs)
    if min(right, len(pairs) - right) < least:
        cause = f"has {right} pairs labelled 1 and {len(pairs) - right} labelled -1"
        raise InputError(path, cause, remedy=f"give at least {least} of each")
    return pairs


def fit(
    pairs: Sequence[Pair], settings: Settings, progress: Progress | None = None
) -> "SupportVectors | Neighbours | BertModel":
    if settings.learner in BERT_LEARNERS:
        require_extra("bert", "torch", "transformers")
        from acrosense.definitions.eight_features.bert import BertModel

        model = BertModel(settings.checkpoint or f"google-bert/{settings.learner}", settings.device)
        return model.fit(pairs, settings.epochs, settings.learning_rate, progress)
    require_extra("train", "sklearn")
    from acrosense.definitions.eight_features import estimators

    rows = feature_matrix([pair.short for pair in pairs], [pair.long for pair in pairs])
    labels = np.array([pair.label for pair in pairs])
    return estimators.fit(settings.learner, rows[:, : settings.features], labels)


def train_pairs(
    path: PathLike,
    out: PathLike,
    settings: Settings | None = None,
    dictionary: PathLike | None = None,
    progress: Progress | None = None,
) -> int:
    """Fit a model to the labelled pairs at `path`, write it to `out`, and return the number of pairs.

    A `dictionary` is stored in the model, and takes the bundled word list's place when it finds definitions.
    """
    settings = settings or Settings()
    check_holds(out, "a pairs model", is_pairs_model)
    pairs = read_training_pairs(path)
    words = None if dictionary is None else read_dictionary(dictionary)
    with replacing(out) as draft:
        write_model(draft, settings.learner, fit(pairs, settings, progress), words)
    return len(pairs)


def _check_known(learner: str, known: Sequence[str]) -> None:
    if learner not in known:
        raise AcrosenseError(f"unknown learner {learner!r}; use one of {', '.join(known)}")
