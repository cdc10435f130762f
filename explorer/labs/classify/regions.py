"""A classifier on the canvas: its shading and its boundary."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from explorer import limits
from explorer.figures import SHADES, Curve, Mark, joined
from explorer.labs import marks
from explorer.labs.classify.fit import ClassFit
from explorer.maths.arrays import Floats, Indices
from explorer.view import Look

_CELL = 5  # pixels between samples, where the scores vary slowly
_FINEST_CELL = 1.5


def class_shades(classes: Indices, strength: Floats) -> Indices:
    """Class −1, "the rest", takes the ramp after the last class."""
    ramp = (classes % (limits.CLASSES + 1)).astype(np.uint16) * SHADES
    return ramp + (strength.clip(0, 1) * (SHADES - 1)).astype(np.uint16)


def side_shades(fit: ClassFit, scores: Floats, strength: Floats) -> Indices:
    negative, positive = class_shades(np.array(fit.sides), np.zeros(2))
    depth = (strength.clip(0, 1) * (SHADES - 1)).astype(np.uint16)
    return np.where(scores >= 0, positive, negative) + depth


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
        shades = side_shades(fit, scores, strength(np.abs(scores)))
        lines, *others = marks.contours(box, scores, [0.0, *margins])
        if margins:
            yield Curve(joined(others), "margin", width=0.55, dashed=True, legend="f = ±1")
    if "shading" in look:
        yield marks.field(box, "class", shades)
    yield Curve(lines, "boundary", legend="boundary", outline=True)


def _contest(fit: ClassFit, look: Look, scores: Floats) -> tuple[Indices, Floats]:
    """Each border is where a class's lead over the best of the others passes through zero."""
    first, second = np.full((2, *scores.shape[1:]), -np.inf)
    winner = np.zeros(first.shape, dtype=np.uint8)
    for index, heights in enumerate(scores):
        np.maximum(second, np.minimum(first, heights), out=second)
        winner[heights > first] = index
        np.maximum(first, heights, out=first)
    lines = []
    for index in np.flatnonzero(np.bincount(winner.ravel()))[1:]:
        lead = scores[index] - np.where(winner == index, second, first)
        lines += marks.contours(look.box, lead, [0.0])
    strength = 0.45 + 0.25 * (first - second).clip(0, 2)
    return class_shades(np.array(fit.classes)[winner], strength), joined(lines)
