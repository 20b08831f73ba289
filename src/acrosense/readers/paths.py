"""From what users type (files, folders and globs) to the files to read."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import formats
from acrosense.readers.source import format_suffix, opened

Paths = PathLike | Iterable[PathLike]

_NAMED = 20
_log = logging.getLogger(__name__)


def list_files(paths: Paths) -> list[Path]:
    """The files that `paths` name, sorted, each once. Files of other kinds in a folder are logged."""
    return sorted(files_in_order(paths))


def has_known_extension(name: str) -> bool:
    return format_suffix(name) in formats.BY_SUFFIX


def files_in_order(paths: Paths) -> list[Path]:
    """As `list_files`, but in the order of `paths`."""
    files: dict[object, Path] = {}
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for file in _expand(os.fspath(path)):
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _expand(name: str) -> list[Path]:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    if name == "-" or (os.path.lexists(path) and not path.is_dir()):
        return [path]
    matches = [path] if name and os.path.lexists(path) else _glob(name and str(path))
    if not matches:
        cause = "no file matches this pattern" if set("*?[") & set(name) else "no such file or folder"
        raise InputError(name, cause, remedy="check the path")
    files: list[Path] = []
    others: list[Path] = []
    for file in sorted({file for match in matches for file in _walk(match, set())}):
        if _is_readable(file):
            files.append(file)
        elif not _is_our_state(file):
            others.append(file)
    if others:
        named = ", ".join(map(str, others[:_NAMED]))
        more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
        what = "file of another kind" if len(others) == 1 else "files of other kinds"
        _log.warning("Passed over %d %s: %s%s", len(others), what, named, more)
    if not files:
        raise InputError(name, "holds no file in a format that acrosense reads")
    return files


def _glob(pattern: str) -> list[Path]:
    from glob import glob

    return [Path(match) for match in glob(pattern, recursive=True)]  # noqa: PTH207 (takes absolute patterns)


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The files at or under `path`. A hidden folder stands for itself, to be named and not entered."""
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in seen:
        seen.add(real)
        try:
            entries = sorted(path.iterdir())
        except OSError as error:
            raise InputError(path, f"cannot list this folder ({error.strerror})") from error
        for entry in entries:
            yield from [entry] if _is_hidden(entry) else _walk(entry, seen)


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or _is_our_state(path)  # ~$ starts Office's lock files.


def _is_our_state(path: Path) -> bool:
    """The folders where `crawl` and `mine` keep unfinished work."""
    return path.name == ".crawl" or (
        path.suffix == ".work" and (path.with_suffix("").suffix != "") and path.is_dir()
    )


def _is_readable(path: Path) -> bool:
    if _is_hidden(path) or not path.is_file():
        return False
    suffix = format_suffix(path.name)
    if has_known_extension(path.name) and suffix != ".xml":
        return True
    try:
        with opened(path) as source:
            if suffix == ".xml":
                return not formats.is_other_xml(source)
            if formats.detect(source) != "plain_text":
                return True
            # Plain text has no mark of its own, so a name such as "logo.svg" or "run.py" speaks against it.
            return bool(source.head) and not suffix[1:2].isalpha()
    except InputError:
        return suffix == ".xml"
