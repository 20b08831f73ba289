"""The ranker's model file: trees and corpus counts, as plain MessagePack."""

from pathlib import Path
from typing import Annotated

import msgspec

from acrosense.errors import InputError
from acrosense.files import PathLike, replacing

SHIPPED = Path(__file__).with_name("ranker.msgpack")
DEPTH = 5
MOST_TREES = 512
LOGIT_UNIT = 1024
ZERO = 64  # Features run from -ZERO to 255 - ZERO.
SETTLED = 1  # In place of a share, it marks a phrase of the counts as a long form beyond doubt.

_KIND = "acrosense definitions"
_FORMAT = 1
_LARGEST_FILE = 64 << 20
_REMEDY = "make one with 'acrosense train definitions'"

_Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Header(msgspec.Struct, frozen=True, kw_only=True):
    kind: str = _KIND
    format: int = _FORMAT


class Trees(msgspec.Struct, frozen=True):
    """Complete binary trees, each with 2 ** DEPTH entries in every list.

    A split is the index of a feature, and a leaf is in 1 / LOGIT_UNIT of a logit.
    """

    splits: list[Annotated[int, msgspec.Meta(ge=0, lt=128)]]
    thresholds: list[Annotated[int, msgspec.Meta(ge=-ZERO, le=255 - ZERO)]]
    leaves: list[Annotated[int, msgspec.Meta(ge=-32768, le=32767)]]

    def __post_init__(self) -> None:
        size = len(self.leaves)
        if not len(self.splits) == len(self.thresholds) == size <= MOST_TREES << DEPTH or size % (1 << DEPTH):
            raise ValueError("the trees are not whole")


class Model(_Header, frozen=True, kw_only=True):
    """`blend_trees` serve the languages whose packs say `blends`, and `trees` all others.

    `plain_score` is the precision of the definitions that are accepted at sight.
    """

    features: list[str]
    trees: Trees
    blend_trees: Trees
    plain_score: _Probability
    counts: bytes

    def __post_init__(self) -> None:
        buckets = len(self.counts) // 16
        splits = self.trees.splits + self.blend_trees.splits
        if max(splits, default=0) >= len(self.features) or buckets & (buckets - 1):
            raise ValueError("the parts do not fit together")

    def save(self, path: PathLike) -> None:
        with replacing(path) as draft:
            draft.write_bytes(msgspec.msgpack.encode(self))


def load_model(path: PathLike = SHIPPED) -> Model:
    try:
        with Path(path).open("rb") as file:
            data = file.read(min(_LARGEST_FILE, Path(path).stat().st_size))
    except OSError as error:
        raise InputError(path, f"cannot read the model ({error.strerror})", remedy=_REMEDY) from error
    try:
        header = msgspec.msgpack.decode(data, type=_Header)
        if header.kind == _KIND and header.format > _FORMAT:
            raise InputError(
                path,
                f"the model has format {header.format}, newer than {_FORMAT}",
                remedy="upgrade acrosense",
            )
        return msgspec.msgpack.decode(data, type=Model)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(path, "not a model of the ranker, or a damaged one", remedy=_REMEDY) from error


def is_model(path: PathLike) -> bool:
    try:
        load_model(path)
    except InputError:
        return False
    return True
