# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False, cpow=True
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Scoring a site's candidates with boosted trees, spending trees only while the outcome is in doubt."""

import cython

from acrosense.definitions import model

if not cython.compiled:
    from acrosense.definitions.features import Features

assert (model.DEPTH, model.MOST_TREES) == (5, 512), "the sizes of Forest's arrays follow from these"

_STAGE = cython.declare(cython.int, 8)  # Trees between two looks at who is still in the running.
_UNIT = cython.declare(cython.double, model.LOGIT_UNIT)
# How far behind a candidate may fall. The lead shrinks with the trees that are left to make it up.
_FIRST_LEAD = cython.declare(cython.int, int(3.8 * model.LOGIT_UNIT))
_LAST_LEAD = cython.declare(cython.int, int(2.2 * model.LOGIT_UNIT))


class Forest:
    """Node n of a tree has children 2n and 2n + 1, and the root is node 1."""

    def __init__(self, trees: model.Trees) -> None:
        self.size = len(trees.leaves) // 32
        padding = [0] * (16384 - len(trees.leaves))
        self.splits, self.leaves = trees.splits + padding, trees.leaves + padding
        self.thresholds = [threshold + model.ZERO for threshold in trees.thresholds] + padding

    def stage(self, first: cython.int, features: Features, number: cython.int) -> cython.int:
        """What the trees of one stage add to a candidate's score."""
        total: cython.int = 0
        row: cython.Py_ssize_t = 128 * number
        start: cython.Py_ssize_t = 32 * first
        tree: cython.Py_ssize_t
        nodes = cython.declare(cython.Py_ssize_t[8], [1, 1, 1, 1, 1, 1, 1, 1])
        for _ in range(5):  # A level of every tree at a time, as each step waits for the one above it.
            for tree in range(8):
                node: cython.Py_ssize_t = start + 32 * tree + nodes[tree]
                value: cython.uchar = features.values[row + self.splits[node]]
                nodes[tree] = 2 * nodes[tree] + (self.thresholds[node] < value)
        for tree in range(8):
            total += self.leaves[start + 32 * tree + nodes[tree] - 32]
        return total


class Contest:
    """The candidates of a site compete with each other and with "no definition", whose score is 0."""

    def __init__(self) -> None:
        self.totals, self.runners = [0] * 8, [0] * 8

    def run(self, forest: Forest, features: Features, size: cython.int) -> cython.int:
        """Score the candidates and return the best. One that falls far behind gets no more trees."""
        self.size = running = size
        best = first = 0
        for number in range(size):
            self.totals[number], self.runners[number] = 0, number
        while running and first < forest.size:
            best = self.runners[0]
            for runner in range(running):
                number = self.runners[runner]
                self.totals[number] += forest.stage(first, features, number)
                best = number if self.totals[number] > self.totals[best] else best
            first += _STAGE
            lead = max(_LAST_LEAD, _FIRST_LEAD - 12 * first)
            kept: cython.int = 0
            for runner in range(running):
                self.runners[kept] = self.runners[runner]
                kept += self.totals[self.runners[runner]] >= max(0, self.totals[best]) - lead
            running = 0 if kept == 1 and self.totals[best] > _FIRST_LEAD else kept
        return best

    def probability(self, best: cython.int) -> cython.double:
        """The softmax of the scores, to four places."""
        top = self.totals[best]
        if top < -_UNIT:
            return 0.0
        total: cython.double = 2.718281828459045 ** (-top / _UNIT)
        for number in range(self.size):
            total += 2.718281828459045 ** (min(0, self.totals[number] - top) / _UNIT)
        return cython.cast(cython.int, 10000 / total) / 10000.0
