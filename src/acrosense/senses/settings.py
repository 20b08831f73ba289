"""The choices that decide how long forms become senses."""

from typing import Literal, get_args

import msgspec

from acrosense.errors import AcrosenseError

Recognition = Literal["evidence", "nested-likelihood"]
SimilarityName = Literal["word-alignment", "string-measures"]
Linkage = Literal["guarded", "single", "complete", "centroid", "average"]

RECOGNITIONS: tuple[Recognition, ...] = get_args(Recognition)
SIMILARITIES: tuple[SimilarityName, ...] = get_args(SimilarityName)
LINKAGES: tuple[Linkage, ...] = get_args(Linkage)


class SenseSettings(msgspec.Struct, frozen=True):
    """`threshold` is the distance, 1 - P(same sense), below which long forms merge.

    None stands for the similarity's own linkage, threshold and shipped model.
    """

    recognition: Recognition = "evidence"
    similarity: SimilarityName = "word-alignment"
    linkage: Linkage | None = None
    threshold: float | None = None
    model: str | None = None

    def __post_init__(self) -> None:
        for name, choices in ("recognition", RECOGNITIONS), ("similarity", SIMILARITIES):
            _require_choice(name, getattr(self, name), choices)
        if self.linkage is not None:
            _require_choice("linkage", self.linkage, LINKAGES)
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise AcrosenseError(f"threshold {self.threshold} is not between 0 and 1")


def _require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise AcrosenseError(f"unknown {name} {value!r}; choose one of {', '.join(choices)}")
