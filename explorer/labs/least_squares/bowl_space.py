"""The loss over two weights as a bowl in 3-D, with the paths that run down it."""

from dataclasses import replace

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, Polygons, join_lines
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot
from explorer.labs.least_squares.problem import LinearModelFit
from explorer.labs.least_squares.trails import early_steps, trail_marks
from explorer.labs.least_squares.weight_plane import circle, plane_through
from explorer.maths.numerics.arrays import Floats

_RINGS, _SPOKES = 12, 48
_LONGEST = 3.0  # a narrower valley is cut short, and shows as a trough


def bowl_in_3d(fit: LinearModelFit, context: DrawContext, route: Floats | None = None) -> Figure:
    """The mesh follows the level lines, so the rim is smooth."""
    problem, bowl = fit.problem, fit.problem.bowl
    plane = plane_through(problem, fit.mine[None] if route is None else route)
    if len(plane.axes) < 2:
        return Figure(note="One weight makes a parabola. Turn on the intercept for a bowl.")
    _, axes, stretch = plane.valley(bowl)
    stretch, centre = stretch.clip(max=_LONGEST), plane.flatten(problem.best.weights)
    radius = 1.15 * np.linalg.norm((plane.flatten(fit.mine) - centre) @ axes / stretch)
    radius = max(radius, 0.2 * np.abs(centre).max()) or 1.0
    outward = np.linspace(0, 1, _RINGS + 1)
    rings = centre + radius * outward[:, None, None] * (circle(_SPOKES) * stretch) @ axes.T
    losses = bowl.value(plane.lift(rings))
    bounds = Bounds.centred(centre, [2 * np.abs(rings[-1] - centre).max()] * 2)
    relief = SurfacePlot(bounds, bowl.floor, float(losses.max()))
    nodes = relief.place(rings, losses)
    cells = np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=2)
    shades = marks.shades(-np.repeat(outward[:-1], _SPOKES), -1.1, 0)
    drawn: list[Mark] = [
        Polygons(cells.reshape(-1, 4, 3), "loss", shades=shades, opacity=0.55),
        Curve(join_lines(list(nodes[3::3]), 3), "loss", width=0.33),
    ]
    for trail in reversed(fit.trails(context)):
        at = plane.flatten(early_steps(trail.path))
        drawn += trail_marks(trail, relief.place(at, bowl.value(plane.lift(at))))
    if Layers.BEST in context:
        drawn.append(Dots(relief.place(centre[None], bowl.floor), "ink", shape="cross"))
    return replace(relief.figure(drawn, [*plane.names, "loss"]), note=plane.note)
