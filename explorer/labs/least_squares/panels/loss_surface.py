"""The loss over two weights as a bowl in 3-D, with the paths that run down it."""

from collections.abc import Iterator

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, Polygons, join_lines
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_plane import WeightPlane, unit_circle, weight_plane
from explorer.labs.least_squares.trajectories import thin_steps, trajectory_marks
from explorer.maths.numerics.arrays import Floats

# The mesh follows the contours, so that its rim is smooth.
_RINGS = 12
_SPOKES = 48
_RINGS_PER_CONTOUR = 3
_RING_RADII = np.linspace(0, 1, _RINGS + 1)  # as shares of the rim's

_MAX_ELONGATION = 3.0  # a narrower valley is cut short, and shows as a trough
_RIM_BEYOND_START = 1.15
_MIN_RIM_RADIUS = 0.2  # as a share of the best weights' size, for a start that is already there


def loss_surface(fit: LinearModelFit, context: DrawContext) -> Figure:
    bowl = fit.problem.bowl
    plane = weight_plane(fit)
    if plane.is_line:
        return Figure(note="One weight makes a parabola. Turn on the intercept for a bowl.")
    centre = plane.project(fit.problem.best.weights)
    rings = _rings(fit, plane, centre)
    losses = bowl.value(plane.weights_at(rings))
    width = 2 * np.abs(rings[-1] - centre).max()
    plot = SurfacePlot(Bounds.centred(centre, [width, width]), bowl.min_loss, float(losses.max()))

    figure_marks = list(_mesh_marks(plot.to_3d(rings, losses)))
    for trajectory in reversed(fit.trajectories(context)):
        shadow = plane.project(thin_steps(trajectory.path))
        on_surface = plot.to_3d(shadow, bowl.value(plane.weights_at(shadow)))
        figure_marks += trajectory_marks(trajectory, on_surface)
    if Layers.BEST in context:
        figure_marks.append(Dots(plot.to_3d(centre[None], bowl.min_loss), "ink", shape="cross"))
    return plot.figure(figure_marks, [*plane.labels, "loss"], note=plane.note)


def _rings(fit: LinearModelFit, plane: WeightPlane, centre: Floats) -> Floats:
    """Ellipses from the centre out to just past the start. Shape (rings + 1, spokes + 1, 2)."""
    ellipse = plane.contour_shape(fit.problem.bowl)
    radii = ellipse.radii.clip(max=_MAX_ELONGATION)
    start = plane.project(fit.my_weights)
    start_radius = np.linalg.norm((start - centre) @ ellipse.axes / radii)
    rim = max(_RIM_BEYOND_START * start_radius, _MIN_RIM_RADIUS * np.abs(centre).max()) or 1.0
    outline = unit_circle(_SPOKES) * radii
    return centre + rim * _RING_RADII[:, None, None] * outline @ ellipse.axes.T


def _mesh_marks(nodes: Floats) -> Iterator[Mark]:
    """The cells between the (rings + 1, spokes + 1, 3) nodes, and some rings as contours."""
    cells = np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=2)
    cell_radii = np.repeat(_RING_RADII[:-1], _SPOKES)
    shades = marks.shades(-cell_radii, -1.1, 0)  # strongest at the bottom
    yield Polygons(cells.reshape(-1, 4, 3), "loss", shades=shades, opacity=0.55)
    contours = nodes[_RINGS_PER_CONTOUR::_RINGS_PER_CONTOUR]
    yield Curve(join_lines(list(contours), dimensions=3), "loss", width=0.33)
