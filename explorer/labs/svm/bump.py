"""One Gaussian bump in 3-D."""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark
from explorer.labs.classification.panels import axis_names
from explorer.labs.common import marks
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw, surface_grid
from explorer.labs.svm.kernel_view import kernel_view
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SHADED_HEIGHTS = (-0.05, 1.3)  # wider than the bump, so that points stand out on all of it
_MIN_SIDE_IN_AUTO_SIGMAS = 6  # the automatic bump reaches the floor, even if the canvas is thin
_MAX_SIDE_IN_SIGMAS = 40  # a narrower bump would slip between the samples, so the floor shrinks


def bump_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    """The bump inside the canvas's σ ring. Its height axis is fixed, so σ² changes only width."""
    scaling = fit.scaling
    sigma2 = fit.lab.sigma2_for(fit.training_set)
    peak = _peak(fit, context.bounds)
    bounds = _floor(fit, context.bounds, peak, sigma2)
    if not bounds.drawable:
        return Figure(note="The bump is too narrow to draw. Raise σ².")
    plot = SurfacePlot(bounds, 0.0, 1.0)
    centre = scaling.apply(peak)[None]

    def heights_at(xy: Floats) -> Floats:
        """For positions of shape (..., 2)."""
        inputs = scaling.apply(xy.reshape(-1, 2))
        return Gaussian(sigma2)(inputs, centre).reshape(xy.shape[:-1])

    heights = heights_at(surface_grid(bounds))
    surface = plot.surface(heights, "mine", marks.shades(plot.levels, *_SHADED_HEIGHTS))
    figure_marks: list[Mark] = [surface, plot.contour_lines(heights)]
    ring = scaling.undo(centre + _UNIT_CIRCLE)
    if fit.width == 2 and bounds.contains(ring).all():
        positions = plot.to_3d(ring, heights_at(ring))
        legend = "distance 1" + fit.units_suffix
        figure_marks.append(Curve(positions, "ink", width=0.6, legend=legend))

    rows = rows_to_draw(bounds.contains(fit.points.xy))
    dots = marks.point_dots(fit.points, "class", rows)
    figure_marks += plot.point_marks(dots, rows, heights_at(dots.positions), context.hover)
    return plot.figure(figure_marks, [*axis_names(fit), "similarity K"])


def _peak(fit: SvmLabFit, canvas: Bounds) -> Floats:
    """It does not follow the hover, or a dot on the bump would run from the mouse."""
    if fit.lab.landmarks:
        return np.array(fit.lab.landmarks[0])
    return kernel_view(fit).resting_centre if len(fit.training) else canvas.centre


def _floor(fit: SvmLabFit, canvas: Bounds, peak: Floats, sigma2: float) -> Bounds:
    """A square in fitted units, as near to the canvas's middle as leaves room for the bump."""
    spread = fit.scaling.spread
    bump_side = _MIN_SIDE_IN_AUTO_SIGMAS * np.sqrt(fit.lab.automatic_sigma2(fit.training_set))
    side = max((canvas.size / spread)[: fit.width].min(), bump_side)
    side = min(side, _MAX_SIDE_IN_SIGMAS * np.sqrt(sigma2))
    leeway = max(side - bump_side, 0.0) / 2 * spread
    floor = Bounds.centred(canvas.centre.clip(peak - leeway, peak + leeway), side * spread)
    if fit.points.one_feature:  # the bump is a ridge across the rows
        return floor._replace(bottom=canvas.bottom, top=canvas.top)
    return floor
