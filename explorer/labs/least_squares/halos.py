"""In a dense crowd, a strip of paper under each model's curve, so that it can be followed."""

from collections.abc import Iterator

import numpy as np

from explorer.core.figures import Curve, Mark
from explorer.core.roles import METHOD_ROLES
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import Floats

_DENSE_CROWD = 500  # points
_POINTS_PAST_HALO = 20  # of that many, at each end, where a halo could hide a lone point
_MIN_GAP = 0.015  # from the typical point to the curve, as a share of the labels' range
_MODEL_ROLES = ("fit", "mine", "muted", "average", *METHOD_ROLES)
# In widths of a fitted line.
DASHED_WIDTH = 0.6  # the thinnest curve that gets a halo
_HALO_MARGINS = 1.2


def halos(problem: LeastSquaresProblem, figure_marks: list[Mark]) -> Iterator[Curve]:
    if len(problem.training) <= _DENSE_CROWD:
        return
    sample = problem.training.xy[evenly_spaced_rows(len(problem.training), _DENSE_CROWD)]
    left, right = np.sort(sample[:, 0])[[_POINTS_PAST_HALO, -1 - _POINTS_PAST_HALO]]
    curves = [mark for mark in figure_marks if isinstance(mark, Curve)]
    for curve in curves:
        is_model = curve.role in _MODEL_ROLES and curve.width >= DASHED_WIDTH
        if is_model and not _is_close_fit(problem, sample, curve):
            xs = curve.positions[:, 0]
            in_crowd = curve.positions[(left <= xs) & (xs <= right)]
            yield Curve(in_crowd, "paper", width=curve.width + _HALO_MARGINS)


def _is_close_fit(problem: LeastSquaresProblem, sample: Floats, curve: Curve) -> bool:
    """Whether the points lie so close to the curve that a halo would wipe them out."""
    xs, ys = sample.T
    gaps = np.abs(ys - np.interp(xs, *curve.positions.T))
    return bool(np.median(gaps) <= _MIN_GAP * problem.target_range)
