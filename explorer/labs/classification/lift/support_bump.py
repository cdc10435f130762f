"""The hovered support vector's own term in the score: weight·kernel(x, that point)."""

from collections.abc import Callable, Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Labels, Mark, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models
from explorer.maths.kernels import Gaussian, Kernel, Landmarks
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm import SvmFit

_DIGITS = 3
_LINE_WIDTH = 0.55
# A bump is drawn as rings and spokes, out to where it has all but gone. Radii are in σ.
_RADII = np.linspace(0, 3, 31)
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_POLAR_GRID = _RADII[:, None, None] * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_WIREFRAME = join_lines([*_POLAR_GRID[[6, 11, 17, 30]], *_POLAR_GRID[:, :-1:6].swapaxes(0, 1)])


def _expansion(fit: AnyClassifierFit) -> tuple[Floats, Kernel] | None:
    """A weight for each training point, and their kernel, if the score is such a sum."""
    kernel = models.kernel_of(fit)
    if isinstance(kernel, Landmarks) and not kernel.centres:
        return models.svm_of(fit).weights, Gaussian(kernel.sigma2)
    if isinstance(fit.model, SvmFit):
        return fit.signs * fit.model.alpha, kernel
    return None


def _noun(fit: AnyClassifierFit) -> str:
    return "bump" if models.sums_bumps(fit) else "term"


def hover_note(fit: AnyClassifierFit) -> str:
    if _expansion(fit):
        return f"Hover over a support vector to see its {_noun(fit)}."
    return "Only the exact fit has support vectors." if models.is_svm(fit) and fit.run else ""


def term_marks(
    fit: AnyClassifierFit,
    row: int,
    place: Floats,
    floor: Bounds,
    to_figure: Callable[[Floats, Floats], Floats],
) -> Iterator[Mark]:
    """A training point's bump, standing on height 0, and at `place` its share of its score."""
    expansion = _expansion(fit)
    if expansion is None:
        return
    weights, kernel = expansion
    centre = fit.inputs[[row]]
    terms = weights * kernel(fit.inputs, centre)[:, 0]
    if not weights[row]:
        return
    own = formatting.number(terms[row], _DIGITS)
    score = formatting.number(fit.model.scores[row], _DIGITS)
    share = formatting.percent(abs(terms[row]) / (np.abs(terms).sum() or 1.0))
    text = f"adds {own} to f = {score}: {share} of all {_noun(fit)}s here"
    yield Labels(place, "hinge", texts=[text])
    if isinstance(kernel, Gaussian | Landmarks):
        inputs = centre + np.sqrt(kernel.sigma2) * _WIREFRAME
        heights = weights[row] * kernel(np.nan_to_num(inputs), centre)[:, 0]
        xy = fit.scaling.undo(inputs)
        xy[~floor.contains(xy)] = np.nan
        yield Curve(to_figure(xy, heights), "hinge", width=_LINE_WIDTH)
