"""The loss over two weights as a bowl in 3-D, with the paths that run down it."""

from dataclasses import replace

import numpy as np

from explorer.figures import Curve, Dots, Figure, Mark, Patches, joined
from explorer.labs import marks
from explorer.labs.relief import Relief
from explorer.labs.squares.problem import SquaresFit
from explorer.labs.squares.trails import early_steps, trail_marks
from explorer.labs.squares.weight_plane import circle, plane_through
from explorer.maths.arrays import Floats
from explorer.view import Box, Look

_RINGS, _SPOKES = 12, 48
_LONGEST = 3.0  # a narrower valley is cut short, and shows as a trough


def bowl_in_3d(fit: SquaresFit, look: Look, route: Floats | None = None) -> Figure:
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
    box = Box.centred(centre, [2 * np.abs(rings[-1] - centre).max()] * 2)
    relief = Relief(box, bowl.floor, float(losses.max()))
    nodes = relief.place(rings, losses)
    cells = np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=2)
    shades = marks.shades(-np.repeat(outward[:-1], _SPOKES), -1.1, 0)
    drawn: list[Mark] = [
        Patches(cells.reshape(-1, 4, 3), "loss", shades=shades, opacity=0.55),
        Curve(joined(list(nodes[3::3]), 3), "loss", width=0.33),
    ]
    for trail in reversed(fit.trails(look)):
        at = plane.flatten(early_steps(trail.path))
        drawn += trail_marks(trail, relief.place(at, bowl.value(plane.lift(at))))
    if "best" in look:
        drawn.append(Dots(relief.place(centre[None], bowl.floor), "ink", shape="cross"))
    return replace(relief.figure(drawn, [*plane.names, "loss"]), note=plane.note)
