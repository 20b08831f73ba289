"""The paper's four plots, as SVG to be set inside a page. The page has the titles and the legend."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from acrosense.tradeoff.results import Result
from acrosense.tradeoff.units import show_bytes, show_number, show_seconds

_WIDTH, _HEIGHT, _POINTS = 6.4, 4.0, 72
_INK, _FAINT = "#4a5361", "#e6e9ee"
# Okabe and Ito's colours, which colour-blind readers can tell apart, and a shape each besides.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_SHAPES = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼", "P": "✚"}
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "acrosense",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#b4bbc6",
    "axes.labelcolor": _INK,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "grid.color": _FAINT,
    "xtick.color": _INK,
    "ytick.color": _INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
}


class Style(NamedTuple):
    colour: str
    marker: str
    glyph: str


def styles(learners: Sequence[str]) -> dict[str, Style]:
    looks = zip(learners, cycle(_COLOURS), cycle(_SHAPES.items()), strict=False)
    return {name: Style(colour, *shape) for name, colour, shape in looks}


class Plots:
    def __init__(self, results: Sequence[Result], looks: Mapping[str, Style], quality: str) -> None:
        """`results` are the measured ones, and `quality` names the measure."""
        self._results, self._looks, self._quality = results, looks, quality

    def quality(self, choice: Result | None) -> str:
        with _drawing("Training data", self._quality) as (axes, svg):
            self._curves(axes, lambda result: result.quality, band=True)
            if choice:
                axes.plot(choice.size_bytes, choice.quality, "o", ms=17, mfc="none", mec="#1b2330", mew=1.3)
        return svg.getvalue()

    def time(self) -> str:
        with _drawing("Training data", "CPU time") as (axes, svg):
            self._curves(axes, lambda result: result.seconds)
            _log_scale(axes, show_seconds, (1, 2, 5))
        return svg.getvalue()

    def performance(self) -> str:
        with _drawing("Training data", "Performance") as (axes, svg):
            self._curves(axes, lambda result: result.performance)
            values = [result.performance for result in self._results]
            if 0 < 30 * min(values) < max(values):
                _log_scale(axes, show_number, (1, 2, 5))
            else:
                axes.set_ylim(bottom=0)
        return svg.getvalue()

    def frontier(self, size: int) -> str:
        """Both axes are linear, since a hull is convex on no others."""
        rivals = sorted((r for r in self._results if r.size_bytes == size), key=lambda r: r.mb_per_second)
        with _drawing("Speed (MB of training data a CPU second)", self._quality) as (axes, svg):
            axes.plot(*_points([r for r in rivals if r.pareto_front]), ":", color=_INK, drawstyle="steps-pre")
            axes.plot(*_points([r for r in rivals if r.convex_hull]), "-", color="#1b2330", linewidth=1.4)
            for rival in rivals:
                look = self._looks[rival.learner]
                fill = look.colour if rival.pareto_front else "white"
                axes.plot(*_points([rival]), look.marker, ms=9, mfc=fill, mec=look.colour, mew=1.6)
            axes.margins(y=0.12)
            axes.set_xlim(0, 1.1 * rivals[-1].mb_per_second)
            self._label(axes, rivals)
        return svg.getvalue()

    def _curves(self, axes: Axes, value: Callable[[Result], float], band: bool = False) -> None:
        for name, look in self._looks.items():
            own = [result for result in self._results if result.learner == name]
            sizes = [result.size_bytes for result in own]
            axes.plot(
                sizes, list(map(value, own)), color=look.colour, marker=look.marker, ms=6, linewidth=1.8
            )
            if band and own:
                low, high = (
                    [min(1, max(0, r.quality + sign * r.quality_sd)) for r in own] for sign in (-1, 1)
                )
                axes.fill_between(sizes, low, high, color=look.colour, alpha=0.12, linewidth=0)
        axes.set_xscale("log")
        sizes = sorted({result.size_bytes for result in self._results})
        named = sizes[:: -1 - len(sizes) // 8]
        axes.set_xticks(named, [show_bytes(size) for size in named])
        axes.xaxis.set_minor_locator(ticker.NullLocator())

    def _label(self, axes: Axes, rivals: Sequence[Result]) -> None:
        """Put each name beside its point, in the first corner that is clear of the other names and points."""
        spots = [axes.transData.transform(point) for point in zip(*_points(rivals), strict=True)]
        taken = [(x - 6, y - 6, x + 6, y + 6) for x, y in spots]
        for rival, (x, y) in zip(rivals, spots, strict=True):
            name = rival.learner if len(rival.learner) <= 24 else rival.learner[:23] + "…"
            width = 6.2 * len(name)
            corners = [(x + across, y + up) for up in (5, -17, 18, -30) for across in (7, -7 - width)]
            boxes = [(left, low, left + width, low + 12) for left, low in corners]
            box = min(boxes, key=lambda box: _clashes(box, taken))
            taken.append(box)
            side, align = (box[0], "left") if box[0] > x else (box[2], "right")
            colour = self._looks[rival.learner].colour
            axes.figure.text(
                side / _POINTS / _WIDTH, (box[1] + 2) / _POINTS / _HEIGHT, name, color=colour, ha=align
            )


def _clashes(box: tuple[float, ...], taken: Sequence[tuple[float, ...]]) -> int:
    outside = box[0] < 0.15 * _WIDTH * _POINTS or box[2] > _WIDTH * _POINTS or box[3] > _HEIGHT * _POINTS
    return 2 * outside + sum(
        box[0] < o[2] and o[0] < box[2] and box[1] < o[3] and o[1] < box[3] for o in taken
    )


def _points(results: Sequence[Result]) -> tuple[list[float], list[float]]:
    return [result.mb_per_second for result in results], [result.quality for result in results]


def _log_scale(axes: Axes, show: Callable[[float], str], steps: Sequence[int]) -> None:
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(ticker.LogLocator(subs=steps if high < 500 * low else (1,)))
    axes.yaxis.set_major_formatter(lambda value, _: show(value))
    axes.yaxis.set_minor_locator(ticker.NullLocator())


@contextmanager
def _drawing(across: str, up: str) -> Iterator[tuple[Axes, io.StringIO]]:
    """Yield axes to draw on, and the buffer that holds their <svg> element afterwards."""
    svg = io.StringIO()
    with matplotlib.rc_context(_SETTINGS):
        figure = Figure((_WIDTH, _HEIGHT), dpi=_POINTS)
        axes = figure.add_axes((0.15, 0.14, 0.82, 0.83), xlabel=across, ylabel=up)
        # Fixed places spare matplotlib most of its measuring.
        axes.xaxis.set_label_coords(0.5, -0.11)
        axes.yaxis.set_label_coords(-0.145, 0.5)
        yield axes, svg
        document = io.StringIO()
        figure.savefig(document, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg.write("<svg" + document.getvalue().partition("<svg")[2])
