"""The calibrator: a small network from a candidate sense's features to its probability."""

from functools import cache
from pathlib import Path

import msgspec

from acrosense.contexts import similarity
from acrosense.contexts.network import Network
from acrosense.errors import InputError
from acrosense.files import PathLike, replacing

FORMAT = 1
SHIPPED = Path(__file__).with_name("calibrator.json")

SHORT_FORM_FEATURES = (
    "definitions",
    "senses",
    "seen_once",
    "trimmed",
    "documents",
    "letters",
    "only_capitals",
    "defined_when_used",
    "listed",
)
TEXT_FEATURES = ("uses", "some_spelled", "spelled", "spelled_with_capitals")
FEATURES = (*similarity.FEATURES, *SHORT_FORM_FEATURES, *TEXT_FEATURES)


class Calibrator(msgspec.Struct, frozen=True):
    """`layers` are as `Network` takes them."""

    layers: list[list[list[float]]]
    features: tuple[str, ...] = FEATURES
    format: int = FORMAT

    @classmethod
    def load(cls, path: PathLike = SHIPPED) -> "Calibrator":
        remedy = "make one with 'acrosense train mentions'"
        try:
            fields = msgspec.json.decode(Path(path).read_bytes(), type=dict)
            if fields.get("format", 0) > FORMAT:
                cause = f"has format version {fields['format']}, and this release reads up to {FORMAT}"
                raise InputError(path, cause, remedy="upgrade acrosense")
            calibrator = msgspec.convert(fields, cls)
            calibrator.network()
        except OSError as error:
            raise InputError(path, f"no calibrator here ({error.strerror})", remedy=remedy) from error
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(path, f"not a calibrator ({error})", remedy=remedy) from error
        return calibrator

    def save(self, path: PathLike) -> None:
        with replacing(path) as draft:
            draft.write_bytes(msgspec.json.encode(self) + b"\n")

    def network(self) -> Network:
        if self.features != FEATURES or [len(layer) for layer in self.layers[:1]] != [len(FEATURES) + 1]:
            raise ValueError("it was fitted to other features")
        return Network(self.layers)


def is_calibrator(path: PathLike) -> bool:
    """Whether a file starts as `save` writes it, whatever its version."""
    with Path(path).open("rb") as file:
        return file.read(10) == b'{"layers":'


@cache
def shipped() -> Network:
    return Calibrator.load().network()
