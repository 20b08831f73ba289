"""A pairs model as one file: JSON, or for BERT an uncompressed zip of that JSON and the network's files."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from acrosense import languages
from acrosense.definitions.eight_features.classifiers import Classifier, Neighbours, SupportVectors
from acrosense.definitions.eight_features.dictionary import LANGUAGE
from acrosense.errors import InputError, require_extra
from acrosense.files import PathLike

if TYPE_CHECKING:
    from acrosense.definitions.eight_features.bert import BertModel

VERSION = 1

_MANIFEST = "acrosense.json"
_MAX_BYTES = 1 << 28
_REMEDY = "give a file that 'acrosense train pairs' wrote"


class Model(NamedTuple):
    """`dictionary` is the word list to find candidates with; None means the bundled one."""

    learner: str
    classifier: Classifier
    dictionary: frozenset[str] | None = None


class _Header(msgspec.Struct):
    format: Literal["acrosense pairs"]
    version: int


class _Manifest(_Header):
    learner: str
    classifier: SupportVectors | Neighbours | None  # None: a network's files lie beside the manifest.
    dictionary: list[str] | None


def write_model(
    path: Path,
    learner: str,
    classifier: "SupportVectors | Neighbours | BertModel",
    dictionary: frozenset[str] | None,
) -> None:
    words = None if dictionary is None else sorted(dictionary)
    manifest = _Manifest("acrosense pairs", VERSION, learner, None, words)
    if isinstance(classifier, SupportVectors | Neighbours):
        manifest.classifier = classifier
        path.write_bytes(msgspec.json.encode(manifest) + b"\n")
        return
    with TemporaryDirectory() as folder, zipfile.ZipFile(path, "w") as archive:
        archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
        classifier.save(Path(folder))
        for file in sorted(Path(folder).iterdir()):
            archive.write(file, file.name)


def read_model(path: PathLike | None = None, device: str | None = None) -> Model:
    """The model at `path`, or the shipped one. `device` matters to BERT alone."""
    file = Path(path or languages.data_path(LANGUAGE, "pairs.json"))
    try:
        data = _manifest_bytes(file)
        if (version := msgspec.json.decode(data, type=_Header).version) > VERSION:
            cause = f"a pairs model of format {version}, and this release reads up to {VERSION}"
            raise InputError(file, cause, remedy="upgrade acrosense")
        manifest = msgspec.json.decode(data, type=_Manifest)
        classifier = manifest.classifier or _read_network(file, device)
    except OSError as error:
        raise InputError(file, error.strerror or str(error), remedy=_REMEDY) from error
    except (ValueError, RecursionError, zipfile.BadZipFile) as error:
        raise InputError(file, f"not a pairs model, or a damaged one ({error})", remedy=_REMEDY) from error
    words = None if manifest.dictionary is None else frozenset(manifest.dictionary)
    return Model(manifest.learner, classifier, words)


def is_pairs_model(path: PathLike) -> bool:
    try:
        msgspec.json.decode(_manifest_bytes(Path(path)), type=_Header)
    except (OSError, ValueError, RecursionError, zipfile.BadZipFile):
        return False
    return True


def _manifest_bytes(file: Path) -> bytes:
    if not zipfile.is_zipfile(file):
        with file.open("rb") as stream:
            return stream.read(min(_MAX_BYTES, file.stat().st_size))
    with zipfile.ZipFile(file) as archive:
        packed = any(entry.compress_type != zipfile.ZIP_STORED for entry in archive.infolist())
        if packed or _MANIFEST not in archive.namelist():
            raise ValueError("another kind of zip file")
        return archive.read(_MANIFEST)


def _read_network(file: Path, device: str | None) -> Classifier:
    require_extra("bert", "torch", "transformers")
    from acrosense.definitions.eight_features.bert import BertModel

    with zipfile.ZipFile(file) as archive, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        archive.extractall(folder)
        try:
            return BertModel(folder, device)
        except InputError as error:
            raise ValueError(error.cause) from error
