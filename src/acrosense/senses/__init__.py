"""Grouping the long forms of a short form into senses."""

from acrosense.senses.building import build_senses
from acrosense.senses.grouping import cluster, same_sense
from acrosense.senses.settings import SenseSettings
from acrosense.senses.short_forms import singular
from acrosense.senses.sightings import Sighting, left_context

__all__ = ["SenseSettings", "Sighting", "build_senses", "cluster", "left_context", "same_sense", "singular"]
