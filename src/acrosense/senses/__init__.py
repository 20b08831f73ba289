"""Grouping the long forms of a short form into senses."""

from typing import TYPE_CHECKING

from acrosense.senses.grouping import cluster, same_sense
from acrosense.senses.settings import SenseSettings
from acrosense.senses.short_forms import singular
from acrosense.senses.sightings import Sighting, left_context

if TYPE_CHECKING:
    from acrosense.senses.building import build_senses

__all__ = ["SenseSettings", "Sighting", "build_senses", "cluster", "left_context", "same_sense", "singular"]


def __getattr__(name: str) -> object:
    # Only mining builds senses, so only mining loads the word lists at once.
    if name != "build_senses":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from acrosense.senses.building import build_senses

    return build_senses
