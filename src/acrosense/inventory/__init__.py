"""The inventory: one SQLite file of short forms, their senses and their context models."""

from acrosense.inventory.schema import FORMAT_VERSION, Info, is_inventory
from acrosense.inventory.store import Inventory
from acrosense.inventory.writing import check_replaceable, write_inventory

__all__ = ["FORMAT_VERSION", "Info", "Inventory", "check_replaceable", "is_inventory", "write_inventory"]
