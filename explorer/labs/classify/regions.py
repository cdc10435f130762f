"""A classifier on the canvas: its shading and its boundary."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from explorer import limits
from explorer.figures import SHADES, Curve, Mark, joined
from explorer.labs import marks
from explorer.labs.classify.fit import ClassFit
from explorer.maths.arrays import Floats, Indices, Mask
from explorer.view import Box, Look

_CELL = 5  # pixels between samples, where the scores vary slowly
_FINEST_CELL = 1.5
_FAINTEST = 0.15  # so that a score close to 0 still shows its side


def _depth(strength: Floats) -> Indices:
    return (np.fmin(strength, 1) * (SHADES - 1)).astype(np.uint16)


def class_shades(classes: Indices, strength: Floats) -> Indices:
    """Class −1, "the rest", takes the ramp after the last class."""
    ramp = (classes % (limits.CLASSES + 1)).astype(np.uint16) * SHADES
    return ramp + _depth(strength)


def side_shades(fit: ClassFit, scores: Floats, strength: Floats) -> Indices:
    negative, positive = class_shades(np.array(fit.sides), np.zeros(2))
    return np.where(fit.voting.is_positive(scores), positive, negative) + _depth(strength)


def _axes(fit: ClassFit, look: Look, sigma2: float | None) -> tuple[Floats, Floats]:
    counts = np.array(look.pixels) / _CELL
    if sigma2:
        bump = np.sqrt(sigma2) * fit.scaling.spread
        counts = np.clip(3.5 * look.box.size / bump, counts, counts * _CELL / _FINEST_CELL)
    return marks.grid_axes(look.box, *np.maximum(counts, 2).astype(int))


def regions(
    fit: ClassFit,
    look: Look,
    strength: Callable[[Floats], Floats],
    margins: Sequence[float] = (),
    sigma2: float | None = None,
) -> Iterator[Mark]:
    """`strength` maps a score's size to the depth of its shade, and `margins` are other levels."""
    box, (xs, ys) = look.box, _axes(fit, look, sigma2)
    if fit.focus is None:
        shades, lines = _contest(fit, look, np.array([fit.grid(m, xs, ys) for m in fit.models]))
    else:
        scores = fit.grid(fit.model, xs, ys)
        shades = side_shades(fit, scores, _FAINTEST + (1 - _FAINTEST) * strength(np.abs(scores)))
        lines, *others = marks.contours(box, scores, [-fit.voting.tolerance, *margins])
        if margins:
            yield Curve(joined(others), "margin", width=0.55, dashed=True, legend="f = ±1")
    if "shading" in look:
        yield marks.field(box, "class", shades)
    yield Curve(lines, "boundary", outline=True)


def _contest(fit: ClassFit, look: Look, scores: Floats) -> tuple[Indices, Floats]:
    """Each border is where a class's lead over the best of the others passes through zero."""
    winner = fit.voting.places(scores)
    # A class that loses every tie must not stand in for the true runner-up.
    regions_won = {place: won for place in range(len(scores)) if (won := winner == place).any()}
    first, second = np.full((2, *winner.shape), -np.inf)
    for place in regions_won:
        np.maximum(second, np.minimum(first, scores[place]), out=second)
        np.maximum(first, scores[place], out=first)
    xs, ys = marks.grid_axes(look.box, *winner.shape[::-1])
    lines = []
    for place, won in list(regions_won.items())[1:]:  # the others trace the first one's borders
        # Only the part of the grid round the class's own region is traced.
        rows = _extent(won.any(axis=1))
        columns = _extent(won.any(axis=0))
        part = rows, columns
        lead = np.maximum(first[part] - second[part], fit.voting.tolerance)
        lag = np.maximum(first[part] - scores[place][part], fit.voting.tolerance)
        box = Box(*xs[columns][[0, -1]], *ys[rows][[0, -1]])
        lines += marks.contours(box, np.where(won[part], lead, -lag), [0.0])
    strength = 0.45 + 0.25 * (first - second).clip(0, 2)
    ramps = class_shades(np.array(fit.classes), np.zeros(1))
    return ramps.take(winner) + _depth(strength), joined(lines)


def _extent(used: Mask) -> slice:
    """From just before the first that is used to just after the last."""
    found = np.flatnonzero(used)
    return slice(max(found[0] - 1, 0), found[-1] + 2)
