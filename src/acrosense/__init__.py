"""What does this abbreviation mean here?

documents --find--> definitions --mine--> inventory --expand--> every mention, resolved
"""

from importlib import import_module
from typing import TYPE_CHECKING

from acrosense.errors import AcrosenseError
from acrosense.records import Definition, Document, Mention, Sense, Variant

if TYPE_CHECKING:
    from acrosense.definitions import find
    from acrosense.expansion import expand
    from acrosense.inventory import Inventory
    from acrosense.mining import mine
    from acrosense.readers import read
    from acrosense.senses import cluster

__version__ = "0.1.0"
__all__ = [
    "AcrosenseError",
    "Definition",
    "Document",
    "Inventory",
    "Mention",
    "Sense",
    "Variant",
    "cluster",
    "expand",
    "find",
    "mine",
    "read",
]

# Each stage loads on first use, so that a program that only finds never pays for mining.
_STAGES = {
    "find": "definitions",
    "expand": "expansion",
    "Inventory": "inventory",
    "mine": "mining",
    "read": "readers",
    "cluster": "senses",
}


def __getattr__(name: str) -> object:
    if name not in _STAGES:
        raise AttributeError(f"module 'acrosense' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"acrosense.{_STAGES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
