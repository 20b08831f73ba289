"""The corpus jobs, each written once as map and reduce steps that any engine can run."""

from acrosense.mining.expanding import expand_corpus
from acrosense.mining.job import mine

__all__ = ["expand_corpus", "mine"]
