"""The hovered support vector's own term in the score: weight·kernel(x, that point)."""

from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models
from explorer.labs.common.marks import hovered_row
from explorer.maths.kernels import Gaussian, Kernel, Landmarks
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm import SvmFit

_DIGITS = 3
# A bump is drawn as rings and spokes, out to where it has all but gone. Radii are in σ.
_RADII = np.linspace(0, 2.7, 31)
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


def hover_note(fit: AnyClassifierFit) -> str:
    if _expansion(fit):
        subject = "bump and share" if models.sums_bumps(fit) else "share of the score"
        return f"Hover over a support vector for its {subject}."
    return "Only the exact fit has support vectors." if models.is_svm(fit) and fit.run else ""


@dataclass(frozen=True, eq=False)
class Term:
    fit: AnyClassifierFit
    row: int  # among the training points
    weight: float
    kernel: Kernel
    text: str  # what it adds to its own point's score

    def heights(self, xy: Floats) -> Floats:
        """For positions of shape (..., 2), in the user's units."""
        inputs = self.fit.scaling.apply(np.nan_to_num(xy).reshape(-1, 2))
        values = self.kernel(inputs, self.fit.inputs[[self.row]])
        return self.weight * values.reshape(xy.shape[:-1])

    @property
    def wireframe(self) -> Floats | None:
        """Rings and spokes under its bump, as the positions of a Curve. A polynomial has none."""
        if not isinstance(self.kernel, Gaussian | Landmarks):
            return None
        offsets = np.sqrt(self.kernel.sigma2) * _WIREFRAME
        return self.fit.scaling.undo(self.fit.inputs[self.row] + offsets)


def hovered_term(fit: AnyClassifierFit, context: DrawContext) -> Term | None:
    row = hovered_row(fit.points, context)
    expansion = _expansion(fit)
    if row is None or expansion is None:
        return None
    weights, kernel = expansion
    if not weights[row]:
        return None
    terms = weights * kernel(fit.inputs, fit.inputs[[row]])[:, 0]
    own = formatting.number(terms[row], _DIGITS)
    score = formatting.number(fit.model.scores[row], _DIGITS)
    share = formatting.percent(abs(terms[row]) / (np.abs(terms).sum() or 1.0))
    return Term(fit, row, float(weights[row]), kernel, f"adds {own} to f = {score} ({share})")
