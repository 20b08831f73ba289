"""The inventories that ship with the package, one a language."""

from functools import cache
from pathlib import Path

from acrosense import languages
from acrosense.inventory import Inventory


def starter_path(lang: str) -> Path:
    return languages.data_path(lang, "starter.db")


@cache
def starter_inventory(lang: str) -> Inventory | None:
    return Inventory(starter_path(lang)) if starter_path(lang).exists() else None


def starter_inventories() -> dict[str, Inventory]:
    """Each language's starter inventory, by language code."""
    return {code: inventory for code in languages.codes() if (inventory := starter_inventory(code))}
