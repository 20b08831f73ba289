"""The method on running text: for each use of a short form, the best pair that the classifier accepts."""

from collections.abc import Iterator

import numpy as np

from acrosense.definitions.eight_features.dictionary import read_dictionary
from acrosense.definitions.eight_features.generation import Candidates, Generator
from acrosense.definitions.eight_features.model_files import Model, read_model
from acrosense.files import PathLike
from acrosense.records import Definition


class EightFeaturesFinder:
    def __init__(self, model: Model) -> None:
        self._classifier = model.classifier
        self._generate = Generator(model.dictionary or read_dictionary())

    def __call__(self, text: str, lang: str | None = None) -> list[Definition]:
        """`lang` changes nothing: the word lists are the model's."""
        return [found for candidates in self._generate(text) for found in self._best(candidates)]

    def _best(self, candidates: Candidates) -> Iterator[Definition]:
        text, short_starts, short_ends, long_starts, long_ends, features = candidates
        scores = self._classifier.probabilities(candidates)
        accepted = np.flatnonzero(scores > 0.5)
        gaps = np.maximum(short_starts - long_ends, long_starts - short_ends)
        # A classifier only learns a boundary, so F8, the paper's own summary, ranks the pairs inside it.
        ranked = accepted[np.lexsort((gaps[accepted], -features[accepted, 7], short_starts[accepted]))]
        best = ranked[np.unique(short_starts[ranked], return_index=True)[1]]
        columns = (
            column[best].tolist() for column in (short_starts, short_ends, long_starts, long_ends, scores)
        )
        for short_start, short_end, long_start, long_end, score in zip(*columns, strict=True):
            short, long = text[short_start:short_end], text[long_start:long_end]
            # The last bits of a matrix product vary with the size of the batch.
            yield Definition(short, long, short_start, short_end, long_start, long_end, round(score, 6))


def load_finder(model: PathLike | None = None) -> EightFeaturesFinder:
    """A finder with the shipped polynomial SVM, or with a model that `train_pairs` wrote."""
    return EightFeaturesFinder(read_model(model))
