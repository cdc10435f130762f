"""The hovered support vector's own term in the score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Labels, Mark, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models
from explorer.labs.common.marks import hovered_row
from explorer.maths.kernels import Gaussian, Kernel, Landmarks
from explorer.maths.numerics.arrays import Floats

_DIGITS = 3
_LINE_WIDTH = 0.55
# A bump is drawn as rings and spokes, out to where it has all but gone. Radii are in σ.
_RADII = np.linspace(0, 3, 31)
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_POLAR_GRID = _RADII[:, None, None] * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_WIREFRAME = join_lines([*_POLAR_GRID[5::5], *_POLAR_GRID[:, :-1:6].swapaxes(0, 1)])


@dataclass(frozen=True, eq=False)
class Term:
    """weight·kernel(x, a training point)."""

    fit: AnyClassifierFit
    row: int  # among the training points
    weight: float
    kernel: Kernel
    note: str

    def marks(self, floor: Bounds, to_figure: Callable[[Floats, Floats], Floats]) -> Iterator[Mark]:
        """Its bump, standing on height 0. A polynomial's term has no bump."""
        if not (self.weight and isinstance(self.kernel, Gaussian | Landmarks)):
            return
        centre = self.fit.inputs[[self.row]]
        inputs = centre + np.sqrt(self.kernel.sigma2) * _WIREFRAME
        heights = self.weight * self.kernel(np.nan_to_num(inputs), centre)[:, 0]
        xy = self.fit.scaling.undo(inputs)
        xy[~floor.contains(xy)] = np.nan
        yield Curve(to_figure(xy, heights), "hinge", width=_LINE_WIDTH)
        peak = to_figure(
            self.fit.training.xy[[self.row]], self.weight * self.kernel(centre, centre)[0]
        )
        yield Labels(peak, "hinge", texts=["its bump"])


def hovered_term(fit: AnyClassifierFit, context: DrawContext) -> Term | None:
    """None unless the score has a term for each training point, and one of those is hovered."""
    row = hovered_row(fit.points, context)
    kernel = models.kernel_of(fit)
    weights = models.dual_coefficients(fit)
    if isinstance(kernel, Landmarks) and not kernel.centres:
        weights = models.landmark_weights(fit)
        kernel = Gaussian(kernel.sigma2)
    if row is None or weights is None:
        return None
    if not weights[row]:
        return Term(fit, row, 0.0, kernel, "Its α is 0, so it adds nothing to the score.")
    terms = weights * kernel(fit.inputs, fit.inputs[[row]])[:, 0]
    own = formatting.number(terms[row], _DIGITS)
    score = formatting.number(fit.model.scores[row], _DIGITS)
    share = formatting.percent(abs(terms[row]) / (np.abs(terms).sum() or 1.0))
    noun = "bump" if models.sums_bumps(fit) else "term"
    note = f"Its {noun} adds {own} to its score of {score}: {share} of all {noun}s here."
    return Term(fit, row, float(weights[row]), kernel, note)
