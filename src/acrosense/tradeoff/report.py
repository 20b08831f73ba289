"""A study as one HTML page that needs no other file, no network and no script."""

from importlib.resources import files
from pathlib import PurePath
from typing import Any

import jinja2
from markupsafe import Markup

import acrosense
from acrosense.tradeoff.plots import Plots, styles
from acrosense.tradeoff.study import Study
from acrosense.tradeoff.units import show_bytes, show_number, show_seconds

BIG_DATA = 100 * 10**6  # Where the paper found that results change.
_TIMES = {
    "training": "features and fitting",
    "fit": "fitting alone",
    "total": "features, fitting and prediction",
}
_TASKS = {"ner": "Named entity recognition", "pairs": "Pair recognition"}


def render(study: Study) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        bytes=show_bytes, seconds=show_seconds, number=show_number, count="{:,}".format, score="{:.3f}".format
    )
    page = environment.from_string(
        files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    )
    looks = styles(list(dict.fromkeys(result.learner for result in study.results)))
    quality = {"ner": "Entity F1", "pairs": "F1"}.get(study.task, "F1") + f" ({study.goal.average})"
    sizes = sorted({result.size_bytes for result in study.measured})
    return page.render(
        study=study,
        name=PurePath(study.source).name,
        task=_TASKS.get(study.task, study.task.capitalize()),
        quality=quality,
        time=_TIMES[study.goal.time],
        looks=looks,
        sizes=sizes,
        small=study.bytes < BIG_DATA,
        version=acrosense.__version__,
        **(_figures(study, Plots(study.measured, looks, quality), sizes) if sizes else {}),
    )


def _figures(study: Study, plots: Plots, sizes: list[int]) -> dict[str, Any]:
    # The last size at which every learner still runs is where they can all be compared.
    contested = max(sizes, key=lambda size: (sum(r.size_bytes == size for r in study.measured), size))
    shown = sorted({*sizes[:1], contested, sizes[-1]})
    return {
        "quality_plot": Markup(plots.quality(study.recommendation.choice)),
        "time_plot": Markup(plots.time()),
        "performance_plot": Markup(plots.performance()),
        "frontiers": {size: Markup(plots.frontier(size)) for size in shown},
        "contested": contested,
        "equal_times": {seconds: study.equal_time(seconds) for seconds in _equal_times(study)},
    }


def _equal_times(study: Study) -> list[float]:
    """What the quickest learner needs for the largest size, a quarter of that, and what the best needs.

    A time in which no learner finishes any size is left out.
    """
    largest = study.measured[-1].size_bytes
    quickest = min(result.seconds for result in study.measured if result.size_bytes == largest)
    best = max(study.measured, key=lambda result: result.quality).seconds
    least = min(result.seconds for result in study.measured)
    return [seconds for seconds in (quickest / 4, quickest, max(best, 2 * quickest)) if seconds >= least]
