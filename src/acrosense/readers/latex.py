"""Read as plain text."""

from acrosense.readers.plain_text import documents

__all__ = ["documents"]
