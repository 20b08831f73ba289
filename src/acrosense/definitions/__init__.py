"""Finding the places where a text says what a short form means.

`patterns` spots sites, `candidates` proposes long forms for each from an `alignment`, and `ranker` picks
among them by their `features`. `training` fits the ranker's model.
"""

from acrosense.definitions.explanation import LetterMatch, explain
from acrosense.definitions.methods import METHODS, Finder, find, finder
from acrosense.definitions.vocabularies import detect_language

__all__ = ["METHODS", "Finder", "LetterMatch", "detect_language", "explain", "find", "finder"]
