"""The choices that decide an inventory, and a fingerprint of those that decide the saved work."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from acrosense import contexts, definitions
from acrosense.errors import AcrosenseError
from acrosense.senses import SenseSettings

_MAPPING_PACKAGES = ("contexts", "definitions", "engines", "languages", "mining", "readers", "senses")
_BUILD_PRODUCTS = (".pyc", ".so", ".pyd", ".c")


class Settings(msgspec.Struct, frozen=True):
    lang: str | None
    method: str
    model: str | None
    senses: SenseSettings
    contexts: str
    examples: int

    def finder(self) -> definitions.Finder:
        if self.senses.recognition == "nested-likelihood":
            from acrosense.senses.nested_likelihood import candidates

            return lambda text, lang=None: candidates(text)
        return definitions.finder(self.method, self.model)

    def check(self) -> None:
        """Meet now, and not after hours of reading, whatever is wrong with the settings."""
        if self.examples < 0:
            raise AcrosenseError(f"the number of examples must be 0 or more, not {self.examples}")
        if self.senses.recognition == "nested-likelihood" and (
            self.model or self.method != definitions.METHODS[0]
        ):
            raise AcrosenseError("nested-likelihood finds its own candidates; give no finder method or model")
        self.finder()("", self.lang)
        method = contexts.method(self.contexts)
        if self.contexts != contexts.METHODS[0]:
            method.fit_corpus([])  # It may need an extra.
        if self.senses.model:
            from acrosense.senses import Sighting, build_senses

            build_senses(
                "HR", [Sighting("heart rate", count=9), Sighting("hazard ratio", count=9)], {}, self.senses
            )

    def fingerprint(self) -> bytes:
        """All that the map step depends on. What only the reduce step uses may change at no cost."""
        chosen = self.lang, self.method, _content(self.model), self.senses.recognition, self.contexts
        return repr((*chosen, self.examples > 0, _own_code())).encode()

    def recorded(self) -> dict[str, Any]:
        """For the inventory. A model is named by its content, as its path may be private."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        fields["model"], fields["senses"]["model"] = _content(self.model), _content(self.senses.model)
        if self.model:
            from acrosense.definitions.eight_features import is_pairs_model

            fields["method"] = "eight-features" if is_pairs_model(self.model) else self.method
        return fields


def _content(path: str | None) -> str | None:
    return path and "sha256:" + sha256(Path(path).read_bytes()).hexdigest()


@cache
def _own_code() -> str:
    """The code and the shipped models: work saved by another release, or an edited one, is not reused."""
    digest, root = sha256(), Path(__file__).parent.parent
    for package in _MAPPING_PACKAGES:
        for file in sorted((root / package).rglob("*.*")):
            if file.suffix not in _BUILD_PRODUCTS and file.parent.name != "__pycache__":
                digest.update(file.read_bytes())
    return digest.hexdigest()
