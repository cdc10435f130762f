"""One Gaussian bump in 3-D."""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark
from explorer.labs.classification.panels import axis_names
from explorer.labs.common.marks import shades
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_PALEST_HEIGHT = -0.15  # below 0, so that the flat ground round a bump keeps some colour


def bump_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    """The first landmark's bump. The height axis is fixed, so σ² is seen to change only width."""
    scaling = fit.scaling
    peak = np.array(fit.lab.landmarks[0]) if fit.lab.landmarks else context.bounds.centre
    side = (context.bounds.size / scaling.spread).min()  # of a square, in fitted units
    bounds = Bounds.centred(peak, side * scaling.spread)
    plot = SurfacePlot(bounds, 0.0, 1.0)
    kernel = Gaussian(fit.lab.sigma2_for(fit.training_set))
    centre = scaling.apply(peak)[None]

    def heights_at(xy: Floats) -> Floats:
        """For positions of shape (..., 2)."""
        inputs = scaling.apply(xy.reshape(-1, 2))
        return kernel(inputs, centre).reshape(xy.shape[:-1])

    heights = heights_at(np.stack(np.meshgrid(*plot.axes()), axis=-1))
    cell_shades = shades(cell_corners(heights).mean(axis=0), _PALEST_HEIGHT, 1)
    marks: list[Mark] = [plot.mesh(heights, "mine", cell_shades)]
    ring = scaling.undo(centre + _UNIT_CIRCLE)
    if bounds.contains(ring).all():
        positions = plot.to_3d(ring, heights_at(ring))
        marks.append(Curve(positions, "ink", width=0.6, legend="distance 1"))
    return plot.figure(marks, [*axis_names(fit), "K"])
