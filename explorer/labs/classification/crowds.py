"""Rings round a classifier's points, which are thinned in a crowd."""

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.common.crowds import outlines
from explorer.maths.numerics.arrays import Mask


def rings(
    fit: AnyClassifierFit, context: DrawContext, ringed: Mask, role: Role, legend: str
) -> Dots:
    """Round some of the training points."""
    positions = fit.training.xy[ringed]
    count = len(fit.points)
    return outlines(positions, context, among=count, role=role, shape="ring", legend=legend)
