"""Scoring a classifier of pairs on a test file or by cross-validation (Abidin et al., Tables 2 and 3)."""

import random
from collections.abc import Iterator, Sequence

from acrosense.definitions.eight_features.classifiers import Classifier
from acrosense.definitions.eight_features.generation import Candidates
from acrosense.definitions.eight_features.model_files import read_model
from acrosense.definitions.eight_features.pairs import Pair, read_pairs
from acrosense.definitions.eight_features.training import Settings, fit, read_training_pairs
from acrosense.errors import AcrosenseError
from acrosense.evaluation.metrics import Score
from acrosense.files import PathLike
from acrosense.records import Progress, Record
from acrosense.wrapping import one_line

FOLDS = 10


class Confusion(Record, frozen=True):
    """A confusion matrix. `unseen` scores only the pairs that the training pairs do not repeat."""

    pairs: int = 0
    score: Score = Score()
    repeated: int = 0
    unseen: Score = Score()

    @classmethod
    def of(cls, test: Sequence[Pair], accepted: Sequence[bool], training: Sequence[Pair]) -> "Confusion":
        trained = set(map(_key, training))
        new = {row for row, pair in enumerate(test) if _key(pair) not in trained}
        found = {row for row, yes in enumerate(accepted) if yes}
        expected = {row for row, pair in enumerate(test) if pair.label}
        unseen = Score.of(found & new, expected & new)
        return cls(len(test), Score.of(found, expected), len(test) - len(new), unseen)

    def __add__(self, other: "Confusion") -> "Confusion":
        pairs, repeated = self.pairs + other.pairs, self.repeated + other.repeated
        return Confusion(pairs, self.score + other.score, repeated, self.unseen + other.unseen)

    def row(self) -> dict[str, float]:
        right, found, expected = self.score.right, self.score.found, self.score.expected
        return {
            "precision": self.score.precision,
            "recall": self.score.recall,
            "f1": self.score.f1,
            "tp": right,
            "fn": expected - right,
            "fp": found - right,
            "tn": self.pairs - found - expected + right,
            "repeated": self.repeated,
            "f1_unseen": self.unseen.f1,
        }


def evaluate_pairs(
    path: PathLike,
    train: PathLike | None = None,
    settings: Settings | None = None,
    *,
    model: PathLike | None = None,
    folds: int = FOLDS,
    progress: Progress | None = None,
) -> dict[str, object]:
    """Score the pairs at `path` with a stored `model`, or one fitted to `train`, or else by cross-validation.

    With a `model`, `train` names the file that it was fitted to, so that repeated pairs can be told.
    """
    settings = settings or Settings()
    if model is not None:
        test, training = read_pairs(path), [] if train is None else read_pairs(train)
        stored = read_model(model, settings.device)
        row = {"learner": stored.learner, **judge(stored.classifier, test, training).row()}
        return row if training else {**row, "repeated": None, "f1_unseen": None}
    if train is not None:
        test, training = read_pairs(path), read_training_pairs(train)
        result = judge(fit(training, settings, progress), test, training)
    else:
        result = cross_validate(read_training_pairs(path, least=folds), settings, folds, progress)
    return {"learner": settings.learner, **result.row()}


def judge(classifier: Classifier, test: Sequence[Pair], training: Sequence[Pair]) -> Confusion:
    candidates = Candidates.listed([pair.short for pair in test], [pair.long for pair in test])
    return Confusion.of(test, (classifier.probabilities(candidates) > 0.5).tolist(), training)


def cross_validate(
    pairs: Sequence[Pair], settings: Settings, folds: int = FOLDS, progress: Progress | None = None
) -> Confusion:
    """The counts of stratified folds, pooled."""
    if folds < 2:
        raise AcrosenseError(f"cross-validation needs at least 2 folds, not {folds}")
    total = Confusion()
    for done, (training, test) in enumerate(_splits(pairs, folds), 1):
        total += judge(fit(training, settings, progress), test, training)
        if progress:
            progress("folds", done, folds)
    return total


def _splits(pairs: Sequence[Pair], folds: int) -> Iterator[tuple[list[Pair], list[Pair]]]:
    dealt = sorted(random.Random(0).sample(pairs, len(pairs)), key=lambda pair: pair.label)
    for fold in range(folds):
        yield [pair for row, pair in enumerate(dealt) if row % folds != fold], dealt[fold::folds]


def _key(pair: Pair) -> tuple[str, str]:
    return pair.short.lower(), one_line(pair.long.lower())
