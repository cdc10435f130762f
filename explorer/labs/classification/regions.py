"""A classifier on the canvas: its shading and its boundary."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import SHADES, Curve, Mark, join_lines
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.maths.numerics.arrays import Floats, Indices, Mask

_CELL = 5  # pixels between samples, where the scores vary slowly
_FINEST_CELL = 1.5
_FAINTEST = 0.15  # so that a score close to 0 still shows its side


def _depth(strength: Floats) -> Indices:
    return (np.fmin(strength, 1) * (SHADES - 1)).astype(np.uint16)


def class_shades(classes: Indices, strength: Floats) -> Indices:
    """Class −1, "the rest", takes the ramp after the last class."""
    ramp = (classes % (limits.CLASSES + 1)).astype(np.uint16) * SHADES
    return ramp + _depth(strength)


def side_shades(fit: ClassifierFit, scores: Floats, strength: Floats) -> Indices:
    negative, positive = class_shades(np.array(fit.sides), np.zeros(2))
    return np.where(fit.voting.is_positive(scores), positive, negative) + _depth(strength)


def _axes(fit: ClassifierFit, context: DrawContext, sigma2: float | None) -> tuple[Floats, Floats]:
    counts = np.array(context.pixels) / _CELL
    if sigma2:
        bump = np.sqrt(sigma2) * fit.scaling.spread
        counts = np.clip(3.5 * context.bounds.size / bump, counts, counts * _CELL / _FINEST_CELL)
    return marks.grid_axes(context.bounds, *np.maximum(counts, 2).astype(int))


def regions(
    fit: ClassifierFit,
    context: DrawContext,
    strength: Callable[[Floats], Floats],
    margins: Sequence[float] = (),
    sigma2: float | None = None,
) -> Iterator[Mark]:
    """`strength` maps a score's size to the depth of its shade, and `margins` are other levels."""
    bounds, (xs, ys) = context.bounds, _axes(fit, context, sigma2)
    if fit.focus is None:
        shades, lines = _contest(fit, context, np.array([fit.grid(m, xs, ys) for m in fit.models]))
    else:
        scores = fit.grid(fit.model, xs, ys)
        shades = side_shades(fit, scores, _FAINTEST + (1 - _FAINTEST) * strength(np.abs(scores)))
        lines, *others = marks.contours(bounds, scores, [-fit.voting.tolerance, *margins])
        if margins:
            yield Curve(join_lines(others), "margin", width=0.55, dashed=True, legend="f = ±1")
    if Layers.SHADING in context:
        yield marks.field(bounds, "class", shades)
    yield Curve(lines, "boundary", is_fit=True)


def _contest(fit: ClassifierFit, context: DrawContext, scores: Floats) -> tuple[Indices, Floats]:
    """Each border is where a class's lead over the best of the others passes through zero."""
    winner = fit.voting.places(scores)
    # A class that loses every tie must not stand in for the true runner-up.
    regions_won = {place: won for place in range(len(scores)) if (won := winner == place).any()}
    first, second = np.full((2, *winner.shape), -np.inf)
    for place in regions_won:
        np.maximum(second, np.minimum(first, scores[place]), out=second)
        np.maximum(first, scores[place], out=first)
    xs, ys = marks.grid_axes(context.bounds, *winner.shape[::-1])
    lines = []
    for place, won in list(regions_won.items())[1:]:  # the others trace the first one's borders
        # Only the part of the grid round the class's own region is traced.
        rows = _extent(won.any(axis=1))
        columns = _extent(won.any(axis=0))
        part = rows, columns
        lead = np.maximum(first[part] - second[part], fit.voting.tolerance)
        lag = np.maximum(first[part] - scores[place][part], fit.voting.tolerance)
        bounds = Bounds(*xs[columns][[0, -1]], *ys[rows][[0, -1]])
        lines += marks.contours(bounds, np.where(won[part], lead, -lag), [0.0])
    strength = 0.45 + 0.25 * (first - second).clip(0, 2)
    ramps = class_shades(np.array(fit.classes), np.zeros(1))
    return ramps.take(winner) + _depth(strength), join_lines(lines)


def _extent(used: Mask) -> slice:
    """From just before the first that is used to just after the last."""
    found = np.flatnonzero(used)
    return slice(max(found[0] - 1, 0), found[-1] + 2)
