"""The errors that a user can put right. Each reads as one line: file, place, cause and remedy."""

import os
from importlib.util import find_spec


class AcrosenseError(Exception):
    """A fault in the input, the options or the set-up, as opposed to a bug."""


class InputError(AcrosenseError):
    """A file that cannot be used. `place` is such as "line 3"; `remedy` says what to do."""

    def __init__(
        self, path: str | os.PathLike[str], cause: str, place: str | None = None, remedy: str | None = None
    ) -> None:
        super().__init__(os.fspath(path), cause, place, remedy)
        self.path, self.cause, self.place, self.remedy = os.fspath(path), cause, place, remedy

    def __str__(self) -> str:
        where = f"{self.path}, {self.place}" if self.place else self.path
        return f"{where}: {self.cause}; {self.remedy}" if self.remedy else f"{where}: {self.cause}"


class MissingExtraError(AcrosenseError):
    """An optional group of dependencies is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Raise MissingExtraError unless each of the top-level `modules` is installed."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"this needs {module}, from the extra '{extra}'; "
                f"run pip install '.[{extra}]' in the acrosense source folder"
            )
