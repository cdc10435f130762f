"""The loss over the weights: a parabola or contours, with the paths that cross it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Edit, Figure, Handle, Labels, Mark, join_lines
from explorer.core.points import Points
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.problem import LeastSquaresProblem, LinearModelFit
from explorer.labs.least_squares.trails import Trail, early_steps, trail_marks
from explorer.labs.least_squares.weight_plane import Plane, circle, plane_through
from explorer.maths.numerics.arrays import Floats

_RINGS = join_lines([0.05 * step**1.4 * circle(96) for step in range(1, 13)])


def _box(problem: LeastSquaresProblem, plane: Plane, start: Floats, travelled: bool) -> Bounds:
    """It depends on the start and not on the path, so the axes hold still while η changes."""
    here, best = plane.flatten(np.array([start, problem.best.weights]))
    reach = max(np.abs(best - here).max(), 0.3 * np.abs(best).max()) or 1.0
    reach = float(np.clip(reach, 1e-90, 1e140))
    if len(best) == 1:
        left, right = float(best[0]) - 1.45 * reach, float(best[0]) + 1.45 * reach
        top = float(problem.bowl.value(np.array([right]))) or 1.0
        return Bounds(left, right, -0.12 * top, top)
    if not travelled:
        return Bounds.centred(best, [2.6 * reach] * 2)
    # Descent drops into the valley first, and then follows it.
    along = plane.valley(problem.bowl)[1][:, 0]
    stops = np.array([here, best + ((here - best) @ along) * along, best])
    low = np.minimum(stops.min(axis=0) - 0.14 * reach, best - 0.32 * reach)
    high = np.maximum(stops.max(axis=0) + 0.14 * reach, best + 0.32 * reach)
    return Bounds.centred((low + high) / 2, high - low)


def weight_space(
    fit: LinearModelFit,
    context: DrawContext,
    route: Floats | None = None,
    pulls: Floats | None = None,
) -> Figure:
    """`pulls` are steps from the leading weights: the full gradient's, then each batch's."""
    problem, trails = fit.problem, fit.trails(context)
    plane = plane_through(problem, fit.mine[None] if route is None else route)
    bounds = context.ranges.get("weights") or _box(problem, plane, fit.mine, bool(trails))
    flat = len(plane.axes) == 2

    def place(weights: Floats) -> Floats:
        if flat:
            return plane.flatten(weights)
        return np.stack([weights[..., 0], problem.bowl.value(weights)], axis=-1)

    drawn = list(
        _contours(problem, plane, bounds, context) if flat else _parabola(problem, bounds, trails)
    )
    if Layers.BEST in context:
        drawn += _best(problem, place(problem.best.weights), bounds)
    for trail in reversed(trails):
        drawn += trail_marks(trail, place(early_steps(trail.path)))
    if pulls is not None:
        here = place(trails[0].now)
        steps = pulls @ plane.axes.T if flat else pulls * [1.0, 0.0]
        for index, step in reversed(list(enumerate(steps))):
            role, legend = ("batch", "batches") if index else ("ink", "mean")
            lift = 0 if flat else 0.2 * bounds.size[1] * index / len(steps)  # or they would overlap
            tail = here + np.array([0, lift])
            drawn.append(Arrow(np.array([tail, tail + step]), role, width=0.6, legend=legend))
    if (
        Layers.MINE in context and len(fit.mine) > 2
    ):  # a handle would turn the plane that it slides in
        drawn.append(Dots(place(fit.mine)[None], "mine", shape="ring"))
    elif Layers.MINE in context:
        grain = 10.0 ** np.floor(np.log10(bounds.size[0] / 150))
        move = partial(_place_start, plane, problem.to_user, grain)
        drawn.append(Handle(place(fit.mine), "mine", move=move, help="Drag to choose the weights."))
    return Figure(
        marks=drawn,
        bounds=bounds,
        labels=plane.names,
        aspect=1.0 if flat else None,
        note=plane.note,
    )


def _place_start(
    plane: Plane, to_user: Floats, grain: float, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": to_user @ plane.lift(np.round(to[: len(plane.axes)] / grain) * grain)}


def _best(problem: LeastSquaresProblem, at: Floats, bounds: Bounds) -> Iterator[Mark]:
    free = problem.best.null_space
    if free.shape == (2, 1) and not problem.ridge:
        yield Curve(
            marks.line_through(bounds, at, free[:, 0]), "ink", width=0.6, legend="all as good"
        )
        legend = "shortest in scaled units" if problem.scaled else "shortest"
        yield Curve(np.array([[0, 0], at]), "muted", width=0.5, dashed=True, legend=legend)
    yield Dots(at[None], "ink", shape="cross")
    yield Labels(at[None], "ink", texts=["w*"])


def _parabola(
    problem: LeastSquaresProblem, bounds: Bounds, trails: Sequence[Trail]
) -> Iterator[Mark]:
    ws = np.linspace(bounds.left, bounds.right, 120)[:, None]
    yield Curve(np.column_stack([ws, problem.bowl.value(ws)]), "loss")
    for trail in trails[:1]:
        here = np.array([trail.now[0], problem.bowl.value(trail.now)])
        along = np.array([1.0, problem.bowl.gradient(trail.now)[0]]) * bounds.size[0] / 7
        tangent = np.array([here - along, here + along])
        yield Curve(tangent, "ink", width=0.6, dashed=True, legend="tangent")


def _contours(
    problem: LeastSquaresProblem, plane: Plane, bounds: Bounds, context: DrawContext
) -> Iterator[Mark]:
    """Exact ellipses, at even steps in the square root of the loss above its floor."""
    wide = Bounds.centred(bounds.centre, [2.6 * bounds.size.max()] * 2)
    curvatures, axes, stretch = plane.valley(problem.bowl)
    centre = plane.flatten(problem.best.weights)
    if not curvatures[1] > 0:
        return
    size = bounds.size.max()
    (xs, ys), turn = marks.grid_axes(wide, 72, 72), axes / stretch / size
    across, up = np.outer(turn[0], xs - centre[0]), np.outer(turn[1], ys - centre[1])
    distance = np.sqrt(((across[:, None] + up[:, :, None]) ** 2).sum(axis=0))
    yield marks.field(wide, "loss", marks.shades(-distance, -0.6, 0))
    yield Curve(_RINGS @ (size * stretch * axes).T + centre, "loss", width=0.33)
    if Layers.AXES in context:
        for curvature, axis, length in zip(curvatures, axes.T, stretch / stretch[0], strict=True):
            inward = 1 if (bounds.centre - centre) @ axis > -0.05 * size else -1
            tip = centre + inward * axis * max(length, 0.35) * bounds.size.min() * 0.3
            text = f"curvature {formatting.number(max(curvature, 0), 4)}"
            yield Arrow(np.array([centre, tip]), "ink", width=0.5, text=text)
