# cython: language_level=3
# mypy: disable-error-code="valid-type, misc, no-any-return, type-arg, index, assignment, attr-defined"
"""Evaluating the calibrator's network."""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.libc.math import exp  # type: ignore[import-untyped]

WIDEST = 64


@cython.final
@cython.cclass
class Network:
    """Fully connected layers with rectifiers between them and one output.

    A layer is a matrix with a row for each input, and a last row of biases.
    """

    weights: cython.double[::1]
    widths: cython.int[::1]

    def __init__(self, layers: Sequence[Sequence[Sequence[float]]]) -> None:
        widths = [len(layer) - 1 for layer in layers] + [1]
        fits = all(len(row) == widths[number + 1] for number, layer in enumerate(layers) for row in layer)
        if not (layers and fits and min(widths) > 0 and max(widths) <= WIDEST):
            raise ValueError("its layers do not fit together")
        self.widths = array("i", widths)
        self.weights = array("d", [weight for layer in layers for row in layer for weight in row])

    def probabilities(self, rows: cython.const[cython.double][::1]) -> list[float]:
        """A softmax over the rows' outputs and a 0, which stands for "none of these" and is left out."""
        width: cython.Py_ssize_t = self.widths[0]
        row: cython.Py_ssize_t
        odds = []
        total: cython.double = 1
        for row in range(len(rows) // width):
            odd: cython.double = exp(min(self._output(rows, row * width), 60))
            odds.append(odd)
            total += odd
        return [odd / total for odd in odds]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _output(self, rows: cython.const[cython.double][::1], start: cython.Py_ssize_t) -> cython.double:
        inputs = cython.declare(cython.double[64])
        outputs = cython.declare(cython.double[64])
        weights: cython.double[::1] = self.weights
        source: cython.Py_ssize_t
        target: cython.Py_ssize_t
        layer: cython.Py_ssize_t
        at: cython.Py_ssize_t = 0
        for source in range(self.widths[0]):
            inputs[source] = rows[start + source]
        for layer in range(len(self.widths) - 1):  # type: ignore[arg-type]
            height: cython.Py_ssize_t = self.widths[layer]
            width: cython.Py_ssize_t = self.widths[layer + 1]
            for target in range(width):
                outputs[target] = weights[at + height * width + target]
            for source in range(height):
                value: cython.double = inputs[source]
                if value != 0:
                    for target in range(width):
                        outputs[target] += value * weights[at + target]
                at += width
            at += width
            for target in range(width):
                inputs[target] = max(outputs[target], 0)
        return outputs[0]
