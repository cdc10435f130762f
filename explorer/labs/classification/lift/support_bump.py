"""The hovered support vector's own term in the score: weight·kernel(x, that point)."""

from dataclasses import dataclass
from typing import NamedTuple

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

# A bump's height, in shares of the box's.
_MIN_HEIGHT = 0.15
_MAX_HEIGHT = 0.6
_RESIZED_HEIGHT = 0.3
_GAP = 0.02  # from the floor and the top


def _every_point_is_a_landmark(fit: AnyClassifierFit) -> bool:
    """Then each point has a bump with a weight of its own, even where its α is 0."""
    kernel = models.kernel_of(fit)
    return isinstance(kernel, Landmarks) and not kernel.centres


def _expansion(fit: AnyClassifierFit) -> tuple[Floats, Kernel] | None:
    """A weight for each training point, and their kernel, if the score is such a sum."""
    kernel = models.kernel_of(fit)
    if isinstance(kernel, Landmarks) and not kernel.centres:
        return models.svm_of(fit).weights, Gaussian(kernel.sigma2)
    if isinstance(fit.model, SvmFit):
        return fit.signs * fit.model.alpha, kernel
    return None


def hover_note(fit: AnyClassifierFit) -> str:
    if _every_point_is_a_landmark(fit):
        return "Hover over any point for its bump as a landmark."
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
    def is_bump(self) -> bool:
        return isinstance(self.kernel, Gaussian | Landmarks)

    @property
    def name(self) -> str:
        if isinstance(self.kernel, Landmarks):
            return "its mix of the bumps"
        return "its bump"

    @property
    def wireframe(self) -> Floats | None:
        """Rings and spokes, as the positions of a Curve, if it is one bump about its point."""
        if not isinstance(self.kernel, Gaussian):
            return None
        offsets = np.sqrt(self.kernel.sigma2) * _WIREFRAME
        return self.fit.scaling.undo(self.fit.inputs[self.row] + offsets)


class Placement(NamedTuple):
    """A bump is drawn at the heights base + scale·height."""

    base: float
    scale: float

    @classmethod
    def within(cls, low: float, high: float, peak: float) -> "Placement":
        """True to size and on height 0, as far as that shows it whole between these heights."""
        share = abs(peak) / (high - low)
        scale = 1.0
        if share and not _MIN_HEIGHT <= share <= _MAX_HEIGHT:
            scale = formatting.rounded(_RESIZED_HEIGHT / share, 1)
        gap = _GAP * (high - low)
        lowest = low + gap - min(scale * peak, 0)
        highest = high - gap - max(scale * peak, 0)
        return cls(float(np.clip(0, lowest, highest)), scale)

    def heights(self, true_heights: Floats) -> Floats:
        return self.base + self.scale * true_heights

    def caption(self, name: str) -> str:
        words = [name]
        if self.scale != 1:
            words.append(f"drawn ×{formatting.number(self.scale, _DIGITS)}")
        if self.base:
            words.append("raised" if self.base > 0 else "lowered")
        return ", ".join(words)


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
    verb = "landmark adds" if _every_point_is_a_landmark(fit) else "adds"
    return Term(fit, row, float(weights[row]), kernel, f"{verb} {own} to f = {score} ({share})")
