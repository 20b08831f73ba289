# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Boosted decision trees as plain data, and their evaluation."""

from array import array
from typing import Any

import cython

# A split is (feature, threshold, node if at most the threshold, node otherwise); a leaf is its value.
Tree = Any

_MOST_FEATURES = 64


def from_lightgbm(booster: Any) -> list[Tree]:
    return [_plain(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]


def _plain(node: dict[str, Any]) -> Tree:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    return [
        node["split_feature"],
        round(node["threshold"], 5),
        _plain(node["left_child"]),
        _plain(node["right_child"]),
    ]


@cython.final
@cython.cclass
class Forest:
    """Raises ValueError or TypeError unless `trees` are well formed, over `width` features."""

    width: cython.int
    roots = cython.declare(cython.int[::1])
    features = cython.declare(cython.int[::1])  # -1 at a leaf.
    children = cython.declare(cython.int[::1])  # Two a node.
    values = cython.declare(cython.double[::1])  # A split's threshold, or a leaf's value.

    def __init__(self, trees: list[Tree], width: int) -> None:
        if width > _MOST_FEATURES:
            raise ValueError("too many features")
        self.width = width
        nodes: list[list[Any]] = []
        self.roots = memoryview(array("i", [_flatten(tree, nodes, width) for tree in trees]))
        self.features = memoryview(array("i", [node[0] for node in nodes]))
        self.values = memoryview(array("d", [node[1] for node in nodes]))
        self.children = memoryview(array("i", [child for node in nodes for child in node[2:]]))

    def log_odds(self, row: list[float]) -> float:
        i: cython.int
        inputs = cython.declare(cython.double[64])
        if len(row) != self.width:
            raise ValueError("wrong number of features")
        for i in range(self.width):
            inputs[i] = row[i]
        total: cython.double = 0.0
        for i in range(len(self.roots)):
            node: cython.int = self.roots[i]
            while self.features[node] >= 0:
                node = self.children[2 * node + (inputs[self.features[node]] > self.values[node])]
            total += self.values[node]
        return total


def _flatten(tree: Tree, nodes: list[list[Any]], width: int) -> int:
    if isinstance(tree, float | int):
        nodes.append([-1, tree, 0, 0])
    else:
        feature, threshold, low, high = tree
        if not 0 <= feature < width:
            raise ValueError("unknown feature")
        nodes.append([feature, threshold, _flatten(low, nodes, width), _flatten(high, nodes, width)])
    return len(nodes) - 1
