"""Which points are support vectors, and their rings and α values on the canvas."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Labels, Mark
from explorer.core.roles import Role
from explorer.labs.common.marks import (
    MAX_LABELLED_POINTS,
    dot_size,
    evenly_spaced_rows,
    hovered_row,
)
from explorer.labs.common.names import Layers
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.maths.svm import SvmFit

MARGIN_TOLERANCE = 1e-5  # y·f this near to 1 is on the margin: well above the solver's error
_MAX_RINGS = 2500  # more would slow each frame, and only cover one another
_MAX_BOLD_RINGS = 120  # more inside the margin would hide the points, so they are drawn faint


def is_support_vector(fit: SvmLabFit) -> Mask:
    """For each training point, whether it is on or inside the margin.

    This goes by the scores, which are unique, and not by α, which may not be.
    """
    on_margin, inside_margin = _margin_masks(fit)
    return on_margin | inside_margin


def _margin_masks(fit: SvmLabFit) -> tuple[Mask, Mask]:
    margins = fit.signs * fit.model.scores
    on_margin = np.abs(margins - 1) <= MARGIN_TOLERANCE
    inside_margin = margins < 1 - MARGIN_TOLERANCE
    return on_margin, inside_margin


def support_vector_marks(fit: SvmLabFit, model: SvmFit, context: DrawContext) -> Iterator[Mark]:
    """The rings, and the α of every support vector or else of the hovered point."""
    xy = fit.training.xy
    on_margin, inside_margin = _margin_masks(fit)
    size = dot_size(len(fit.points))
    if inside_margin.any():
        role: Role = "faint-hinge" if inside_margin.sum() > _MAX_BOLD_RINGS else "hinge"
        yield _rings(xy[inside_margin], role, size, "inside margin")
    if on_margin.any():
        yield _rings(xy[on_margin], "boundary", size, "on margin")

    hovered = hovered_row(fit.points, context)
    if Layers.ALPHAS in context and len(xy) <= MAX_LABELLED_POINTS:
        ringed = on_margin | inside_margin
        yield Labels(xy[ringed], "ink", texts=[_alpha_text(alpha) for alpha in model.alpha[ringed]])
    elif hovered is not None:
        if on_margin[hovered]:
            position = "on"
        elif inside_margin[hovered]:
            position = "inside"
        else:
            position = "beyond"
        text = f"{_alpha_text(model.alpha[hovered])}, {position} the margin"
        yield Labels(xy[[hovered]], "ink", texts=[text])


def _rings(positions: Floats, role: Role, size: float, legend: str) -> Dots:
    if len(positions) > _MAX_RINGS:
        positions = positions[evenly_spaced_rows(len(positions), _MAX_RINGS)]
        legend = f"some {legend}"
    return Dots(positions, role, shape="ring", size=size, legend=legend)


def _alpha_text(alpha: float) -> str:
    return f"α = {formatting.number(alpha, 4)}"
