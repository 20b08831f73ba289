"""The method of Abidin et al., "Recognizing Indonesian Acronym and Expansion Pairs with Supervised
Learning and MapReduce": k-grams beside each likely short form, eight features, and a classifier of pairs.
"""

from acrosense.definitions.eight_features.finding import load_finder
from acrosense.definitions.eight_features.generation import feature_matrix, pair_features
from acrosense.definitions.eight_features.model_files import is_pairs_model
from acrosense.definitions.eight_features.pairs import Pair, read_pairs
from acrosense.definitions.eight_features.training import (
    BERT_LEARNERS,
    LEARNERS,
    Settings,
    make_learner,
    train_pairs,
)

__all__ = [
    "BERT_LEARNERS",
    "LEARNERS",
    "Pair",
    "Settings",
    "feature_matrix",
    "is_pairs_model",
    "load_finder",
    "make_learner",
    "pair_features",
    "read_pairs",
    "train_pairs",
]
