"""A classifier's decision regions on the canvas: the shading and the boundary.

Both come from the scores on a grid. A shade is a step in one class's colour ramp, and a depth,
from 0 to 1, says how far along that ramp.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import SHADES, Curve, Mark, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.one_vs_all import REST
from explorer.labs.common.marks import contours, grid_axes, heatmap
from explorer.labs.common.names import Layers
from explorer.maths.numerics.arrays import Floats, Indices, Mask

# The grid's spacing trades a smooth boundary against the time for each frame.
_CELL_PIXELS = 5  # where the scores vary slowly
_MIN_CELL_PIXELS = 1.5  # for narrow Gaussian bumps
_SAMPLES_PER_SIGMA = 3.5

_MIN_DEPTH = 0.15  # so that a score close to 0 still shows its side
# With several classes, the depth grows with the winner's lead over the runner-up.
_TIED_DEPTH = 0.45
_DEPTH_PER_LEAD = 0.25
_MAX_LEAD = 2


def region_marks(
    fit: AnyClassifierFit,
    context: DrawContext,
    confidence: Callable[[Floats], Floats],
    *,
    margins: bool = False,
    sigma2: float | None = None,
) -> Iterator[Mark]:
    """The shading, the boundary and, with `margins`, the lines f = ±1.

    `confidence` maps |f| to the range from 0 to 1. If the score is a sum of Gaussian bumps, pass
    their `sigma2`, so that narrow ones get a finer grid.
    """
    xs, ys = _grid_axes(fit, context, sigma2)
    if fit.shows_one_model:
        scores = fit.decision_grid(fit.model, xs, ys)
        depth = _MIN_DEPTH + (1 - _MIN_DEPTH) * confidence(np.abs(scores))
        shades = one_model_shades(fit, scores, depth)
        margin_levels = [-1.0, 1.0] if margins else []
        levels = [-fit.voting.tolerance, *margin_levels]
        boundary, *margin_lines = contours(context.bounds, scores, levels)
        if margins:
            positions = join_lines(margin_lines)
            yield Curve(positions, "margin", width=0.55, dashed=True, legend="f = ±1")
    else:
        shades, boundary = _one_vs_all_regions(fit, xs, ys)
    if Layers.SHADING in context:
        yield heatmap(context.bounds, "class", shades)
    yield Curve(boundary, "boundary", is_fit=True)


def one_model_shades(fit: AnyClassifierFit, scores: Floats, depth: Floats) -> Indices:
    """For each score of the model on show, a shade in the colour of the class that it predicts."""
    negative, positive = _ramp_starts([fit.negative_class, fit.positive_class])
    return np.where(fit.voting.is_positive(scores), positive, negative) + _ramp_steps(depth)


def _ramp_starts(classes: Sequence[int]) -> Indices:
    """The ramps lie end to end, and that of "the rest" comes after the last class's."""
    ramps = [limits.CLASSES if index == REST else index for index in classes]
    return np.array(ramps, dtype=np.uint16) * SHADES


def _ramp_steps(depth: Floats) -> Indices:
    return (np.fmin(depth, 1) * (SHADES - 1)).astype(np.uint16)


def _grid_axes(
    fit: AnyClassifierFit, context: DrawContext, sigma2: float | None
) -> tuple[Floats, Floats]:
    counts = np.array(context.pixels) / _CELL_PIXELS
    if sigma2:
        sigma = np.sqrt(sigma2) * fit.scaling.spread  # along each axis, in the user's units
        counts_for_bumps = _SAMPLES_PER_SIGMA * context.bounds.size / sigma
        counts = np.clip(counts_for_bumps, counts, counts * _CELL_PIXELS / _MIN_CELL_PIXELS)
    columns, rows = np.maximum(counts, 2).astype(int)
    return grid_axes(context.bounds, columns, rows)


def _one_vs_all_regions(fit: AnyClassifierFit, xs: Floats, ys: Floats) -> tuple[Indices, Floats]:
    """The shades, and the borders: where a class's lead over all the others passes through 0."""
    scores = np.array([fit.decision_grid(model, xs, ys) for model in fit.models])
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

    depth = _TIED_DEPTH + _DEPTH_PER_LEAD * lead.clip(0, _MAX_LEAD)
    shades = _ramp_starts(fit.classes).take(winners) + _ramp_steps(depth)
    return shades, join_lines(borders)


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
