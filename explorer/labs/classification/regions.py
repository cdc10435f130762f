"""A classifier's decision regions on the canvas: the shading and the boundary.

Both come from the scores on a grid.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Mark, Polygons, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.outcome_curve import outcome_marks
from explorer.labs.classification.shading import ramp_starts, ramp_steps, score_shades
from explorer.labs.common.marks import contours, grid_axes, heatmap
from explorer.labs.common.names import Layers
from explorer.maths.numerics.arrays import Floats, Indices, Mask

# The grid's spacing trades a smooth boundary against the time for each frame.
_CELL_PIXELS = 5  # where the scores vary slowly
_MIN_CELL_PIXELS = 1.5  # for narrow Gaussian bumps
_SAMPLES_PER_SIGMA = 3.5

_MARGIN_WIDTH = 0.55

# With several classes, the depth grows with the winner's lead over the runner-up.
_TIED_DEPTH = 0.45
_DEPTH_PER_LEAD = 0.25
_MAX_LEAD = 2


def region_marks(
    fit: AnyClassifierFit,
    context: DrawContext,
    *,
    margins: bool = False,
    sigma2: float | None = None,
) -> Iterator[Mark]:
    """The shading, the boundary and, with `margins`, each model's margins.

    If the score is a sum of Gaussian bumps, pass their `sigma2`, so that narrow ones get a finer
    grid.
    """
    xs, ys = region_axes(fit, context, sigma2)
    grids = [fit.decision_grid(each.model, xs, ys) for each in fit.one_model_fits]
    if fit.shows_one_model:
        shades = score_shades(fit, grids[0])
        (boundary,) = contours(context.bounds, grids[0], [fit.voting.boundary_level])
    else:
        shades, boundary = _one_vs_all_regions(fit, np.array(grids), xs, ys)
    if Layers.SHADING in context:
        yield heatmap(context.bounds, "class", shades)
        if not fit.shows_one_model:
            yield depth_legend()
    if margins:
        yield from _margin_lines(fit, context, grids)
    # A run's legend stays as it is, or the canvas would change size during playback.
    legend = "" if fit.run or np.isfinite(boundary).any() else "no boundary in view"
    yield Curve(boundary, "boundary", is_fit=True, legend=legend)
    yield from outcome_marks(fit, context)


def _margin_lines(
    fit: AnyClassifierFit, context: DrawContext, grids: Sequence[Floats]
) -> Iterator[Mark]:
    """A model with no boundary gets none: its score may be −1 everywhere, but for rounding."""
    dashes = partial(Curve, width=_MARGIN_WIDTH, dashed=True)
    # Two lines for each of several classes would be a tangle, but slack needs both to end on.
    has_both = fit.shows_one_model or Layers.SLACK in context
    levels = [-1.0, 1.0] if has_both else [1.0]
    legend = "margins f = ±1" if has_both else "each class's margin"
    is_in_view = fit.run is not None
    for each, scores in zip(fit.one_model_fits, grids, strict=True):
        if each.positive_class not in fit.classes_without_boundary:
            positions = join_lines(contours(context.bounds, scores, levels))
            is_in_view |= bool(np.isfinite(positions).any())
            yield dashes(positions, fit.role_for(each, "margin"))
    yield dashes(join_lines([]), "margin", legend=legend if is_in_view else "no margin in view")


def region_axes(
    fit: AnyClassifierFit, context: DrawContext, sigma2: float | None
) -> tuple[Floats, Floats]:
    counts = np.array(context.pixels) / _CELL_PIXELS
    if sigma2:
        sigma = np.sqrt(sigma2) * fit.scaling.spread  # along each axis, in the user's units
        counts_for_bumps = _SAMPLES_PER_SIGMA * context.bounds.size / sigma
        counts = np.clip(counts_for_bumps, counts, counts * _CELL_PIXELS / _MIN_CELL_PIXELS)
    columns, rows = np.maximum(counts, 2).astype(int)
    return grid_axes(context.bounds, columns, rows)


def _one_vs_all_regions(
    fit: AnyClassifierFit, scores: Floats, xs: Floats, ys: Floats
) -> tuple[Indices, Floats]:
    """The shades, and the borders: where a class's lead over all the others passes through 0."""
    winners = fit.voting.winner_indices(scores)
    regions = {index: winners == index for index in range(len(scores))}
    # A class that loses every tie must not stand in for the true runner-up.
    contenders = [index for index, region in regions.items() if region.any()]
    best, runner_up = _top_two([scores[index] for index in contenders])
    lead = best - runner_up

    borders = []
    for index in contenders[1:]:  # the others trace the first one's borders
        # Only the part of the grid round the class's own region is traced.
        rows = _padded_extent(regions[index].any(axis=1))
        columns = _padded_extent(regions[index].any(axis=0))
        part = (rows, columns)
        ahead = np.maximum(lead[part], fit.voting.tolerance)
        behind = np.maximum(best[part] - scores[index][part], fit.voting.tolerance)
        bounds = Bounds(xs[columns][0], xs[columns][-1], ys[rows][0], ys[rows][-1])
        borders += contours(bounds, np.where(regions[index][part], ahead, -behind), [0.0])

    return winner_shades(fit, winners, lead), join_lines(borders)


def winner_shades(fit: AnyClassifierFit, winners: Indices, lead: Floats) -> Indices:
    """`winners` index the fit's classes."""
    depth = _TIED_DEPTH + _DEPTH_PER_LEAD * lead.clip(0, _MAX_LEAD)
    return ramp_starts(fit.classes).take(winners) + ramp_steps(depth)


def depth_legend() -> Mark:
    """Several classes' shadings have no one colour bar."""
    return Polygons(np.zeros((0, 3, 2)), "frame", legend="deeper: surer")


def _top_two(grids: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The highest and the second highest value at each position. It is quicker than sorting."""
    best = np.full(grids[0].shape, -np.inf)
    runner_up = best.copy()
    for grid in grids:
        np.maximum(runner_up, np.minimum(best, grid), out=runner_up)
        np.maximum(best, grid, out=best)
    return best, runner_up


def _padded_extent(mask: Mask) -> slice:
    """From just before the first true entry to just after the last."""
    indices = np.flatnonzero(mask)
    return slice(max(indices[0] - 1, 0), indices[-1] + 2)
