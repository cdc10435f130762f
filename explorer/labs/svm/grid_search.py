"""The C × σ² map: the Gaussian SVM's cross-validated accuracy over a grid of both settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    SHADES,
    ColourBar,
    Curve,
    Edit,
    Figure,
    Labels,
    Mark,
    Polygons,
    join_lines,
)
from explorer.core.points import Points
from explorer.labs.base import Lab, Panel
from explorer.labs.common.marks import shades
from explorer.labs.common.names import Panels
from explorer.labs.svm.models import SvmLabFit
from explorer.labs.validation.cross_validation import (
    CrossValidation,
    Sweep,
    describe_folds,
    refine_view,
    work_on_show,
)
from explorer.labs.validation.curves import OUT_OF_DATE, offer_of_best, progress_note
from explorer.maths.numerics.arrays import Floats, Indices

_MAX_POINTS = 1000  # the map takes hundreds of fits, so a larger set is sampled
_MIN_SHADED_RANGE = 0.1  # of accuracy, so that small differences do not look large
_MAPPED_MODEL = {"kernel": "gaussian", "method": "exact"}

# The map's axes are powers of ten. Those of σ² are counted from the natural σ², and reach
# further above it, since a smooth border is best fitted by wide bumps with a high C.
_LOG_C_STEP = 1.0
_LOG_SIGMA2_STEP = 0.5
_LOG_C = np.arange(-1.0, 6.0, _LOG_C_STEP)
_LOG_SIGMA2_OFFSETS = np.arange(-1.5, 3.0, _LOG_SIGMA2_STEP)
_SIGMA2_DIGITS = 3
_CELL = Bounds.centred([0, 0], [_LOG_SIGMA2_STEP, _LOG_C_STEP])
# In cells, from the present settings to the middle of the nearest cell.
_MAX_UNREMARKED_OFFSET = 0.1
_MAX_OFFSET_ON_MAP = 0.51  # a half, and a little for the rounding of σ²


def map_sweep(fit: SvmLabFit) -> Sweep:
    """C comes last, so that most fits start from one with the same kernel."""
    middle = round(np.log10(fit.training_set.natural_sigma2) / _LOG_SIGMA2_STEP) * _LOG_SIGMA2_STEP
    widths = [
        formatting.rounded(10**power, _SIGMA2_DIGITS) for power in middle + _LOG_SIGMA2_OFFSETS
    ]
    axes = {"sigma2": widths, "c": (10**_LOG_C).tolist()}
    lab = fit.lab.changed(**_MAPPED_MODEL)
    return Sweep(lab, fit.training, axes, _MAX_POINTS, scores_training=False)


def _refine_map(fit: SvmLabFit, context: DrawContext, seconds: float) -> bool:
    return refine_view(fit, Panels.MAP, map_sweep(fit), seconds)


def accuracy_map(fit: SvmLabFit, context: DrawContext) -> Figure:
    sweep = map_sweep(fit)
    if sweep.obstacle:
        return Figure(note=sweep.obstacle)
    search, is_stale = work_on_show(fit, Panels.MAP, sweep)
    axes = search.sweep.axes
    lowest = np.log10([axes["sigma2"][0], axes["c"][0]])
    highest = np.log10([axes["sigma2"][-1], axes["c"][-1]])
    marks = list(_cell_marks(search))
    now = {"kernel": fit.lab.kernel, "sigma2": fit.lab.sigma2_for(fit.training_set), "c": fit.lab.c}
    if fit.lab.kernel == "gaussian":
        marks.append(_now_outline(axes, now))
    figure = Figure(
        marks=marks,
        bounds=Bounds.around(np.vstack([lowest + _CELL.corners, highest + _CELL.corners]), 0),
        labels=("σ²" + fit.units_suffix, "C"),
        logs=(True, True),
        colour_bar=_colour_bar(search),
        note=OUT_OF_DATE if is_stale else progress_note(search),
        pick=partial(_pick_cell, axes),
        offer=offer_of_best({}),
    )
    return figure if is_stale else _with_best(figure, search, now)


def _with_best(figure: Figure, search: CrossValidation, now: Mapping[str, Any]) -> Figure:
    if search.best is None:
        return figure
    best = {"kernel": "gaussian", **search.values_at(search.best)}
    values = f"C = {formatting.number(best['c'])}, σ² = {formatting.number(best['sigma2'])}"
    score = search.metric.text(search.validation[search.best])
    outline = Curve(_outline(best), "ink", legend="best")
    return replace(
        figure,
        marks=[*figure.marks, outline],
        note=f"Best {values}: {score} over {describe_folds(search.sweep)}.",
        offer=offer_of_best({} if best == now else best),
    )


def _now_outline(axes: Mapping[str, Sequence[float]], now: Mapping[str, Any]) -> Curve:
    """On the map it goes round the nearest cell. Between two, it would strike out their numbers."""
    place = np.log10([now["sigma2"], now["c"]])
    cell = {"sigma2": _nearest(axes["sigma2"], place[0]), "c": _nearest(axes["c"], place[1])}
    offset = np.abs(place - np.log10([cell["sigma2"], cell["c"]])) / _CELL.size
    dashes = partial(Curve, role="mine", width=0.8, dashed=True)
    if offset.max() > _MAX_OFFSET_ON_MAP:
        return dashes(join_lines([]), legend="now: off the map")
    legend = "now" if offset.max() < _MAX_UNREMARKED_OFFSET else "nearest to now"
    return dashes(_outline(cell), legend=legend)


def _outline(settings: Mapping[str, Any]) -> Floats:
    """Round the cell that has these settings at its centre."""
    return np.log10([settings["sigma2"], settings["c"]]) + _CELL.corners[[0, 1, 2, 3, 0]]


def _shaded_range(search: CrossValidation) -> tuple[float, float]:
    """The accuracies of the palest shade and of the deepest."""
    done = search.validation[~np.isnan(search.validation)]
    best = float(done.max(initial=_MIN_SHADED_RANGE)) if len(done) else 1.0
    return float(done.min(initial=best - _MIN_SHADED_RANGE)), best


def _accuracy_shades(accuracies: Floats, low: float, best: float) -> Indices:
    """The square root spreads the shades among the cells that are near the best."""
    return shades(-np.sqrt(best - accuracies), -np.sqrt(best - low), 0)


def _per_cent(accuracy: float) -> str:
    """A whole number, which is 100 only without any error."""
    return "100" if accuracy >= 1 else f"{min(100 * accuracy, 99):.0f}"


def _colour_bar(search: CrossValidation) -> ColourBar:
    low, best = _shaded_range(search)
    bar_shades = _accuracy_shades(np.linspace(low, best, SHADES), low, best)
    ticks = tuple((share, _per_cent(low + share * (best - low))) for share in (0.0, 0.5, 1.0))
    return ColourBar("accuracy, %", "accuracy", tuple(bar_shades.tolist()), ticks, pale=False)


def _cell_marks(search: CrossValidation) -> Iterator[Mark]:
    """The cells that are done, each shaded and labelled with its accuracy."""
    columns, rows = np.nonzero(~np.isnan(search.validation))
    axes = search.sweep.axes
    centres = np.log10([np.take(axes["sigma2"], columns), np.take(axes["c"], rows)]).T
    accuracies = search.validation[columns, rows]
    cell_shades = _accuracy_shades(accuracies, *_shaded_range(search))
    yield Polygons(centres[:, None] + _CELL.corners, "accuracy", shades=cell_shades, opacity=1.0)
    texts = [_per_cent(accuracy) for accuracy in accuracies]
    yield Labels(centres, "ink", texts=texts, centred=True)


def _pick_cell(
    axes: Mapping[str, Sequence[float]], lab: Lab[Any], points: Points, position: Floats
) -> Edit:
    sigma2 = _nearest(axes["sigma2"], position[0])
    c = _nearest(axes["c"], position[1])
    return {"kernel": "gaussian", "sigma2": sigma2, "c": c}


def _nearest(values: Sequence[float], power: float) -> float:
    return values[int(np.abs(np.log10(values) - power).argmin())]


MAP_PANEL = Panel("C × σ² map", accuracy_map, refine=_refine_map)
