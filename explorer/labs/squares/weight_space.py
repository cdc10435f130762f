"""The loss over the weights: a parabola, contours or a bowl, with the paths that cross it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import Arrow, Curve, Dots, Edit, Figure, Handle, Labels, Mark, joined
from explorer.labs import marks
from explorer.labs.relief import Relief, cell_corners
from explorer.labs.squares.problem import Problem, SquaresFit, Trail
from explorer.maths.arrays import Floats
from explorer.points import Points
from explorer.view import Box, Look

_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 97)) for f in (np.cos, np.sin)])
_MOST_STEPS = 300
_MOST_DOTS = 40


@dataclass(frozen=True, eq=False)
class Plane:
    """The part of weight space that is drawn: all of it for one or two weights."""

    origin: Floats
    axes: Floats  # orthonormal rows
    names: tuple[str, str]
    note: str

    def flatten(self, weights: Floats) -> Floats:
        return (weights - self.origin) @ self.axes.T

    def lift(self, at: Floats) -> Floats:
        return self.origin + at @ self.axes


def _plane(problem: Problem, route: Floats) -> Plane:
    """`route` is the whole leading path, so that the plane does not turn during playback."""
    count, best = len(problem.features), problem.best.weights
    note = "Weights are in scaled units. " * problem.scaled
    if count <= 2:
        first, second, *_ = [*problem.weight_names, f"{problem.loss} loss"]
        return Plane(np.zeros(count), np.eye(count), (first, second), note)
    offsets = route[marks.thinned(len(route), 200)] - best
    offsets = offsets[np.abs(offsets).max(axis=1) <= 10 * np.abs(offsets[0]).max()]
    offsets /= np.abs(offsets).max() or 1.0
    first = offsets[0] / np.linalg.norm(offsets[0]) if offsets[0].any() else np.eye(count)[0]
    # The flattest directions settle the second axis when the path itself is straight.
    others = np.vstack([offsets, 1e-6 * problem.bowl.axes.T[:2] * [[2], [1]]])
    second = np.linalg.svd(others - np.outer(others @ first, first), full_matrices=False)[2][0]
    axes = np.array([-first, second * np.sign(second[np.abs(second).argmax()])])
    note += f"A plane through the start and the best of {count} weights. Paths show as shadows."
    return Plane(best, axes, ("towards the best weights", "across"), note)


def _box(problem: Problem, plane: Plane, start: Floats) -> Box:
    ends = plane.flatten(np.array([start, problem.best.weights]))
    reach = max(np.abs(ends[1] - ends[0]).max(), 0.5 * np.abs(ends[1]).max()) or 1.0
    reach = float(np.clip(reach, 1e-90, 1e140))
    if ends.shape[1] == 2:
        return Box.centred(0.35 * ends[0] + 0.65 * ends[1], [2.3 * reach] * 2)
    left, right = ends[1, 0] - 1.7 * reach, ends[1, 0] + 1.7 * reach
    top = float(problem.bowl.value(np.array([right]))) or 1.0
    return Box(left, right, -0.06 * top, top)


def weight_space(
    fit: SquaresFit, look: Look, route: Floats | None = None, pulls: Floats | None = None
) -> Figure:
    """`pulls` are steps from the leading weights: the full gradient's, then each batch's."""
    problem, trails = fit.problem, fit.trails(look)
    plane = _plane(problem, fit.mine[None] if route is None else route)
    box = look.ranges.get("weights") or _box(problem, plane, fit.mine)
    flat = len(plane.axes) == 2

    def place(weights: Floats) -> Floats:
        if flat:
            return plane.flatten(weights)
        return np.stack([weights[..., 0], problem.bowl.value(weights)], axis=-1)

    drawn = list(_contours(problem, plane, box, look) if flat else _parabola(problem, box, trails))
    if "best" in look:
        drawn += _best(problem, place(problem.best.weights), box)
    for trail in reversed(trails):
        drawn += trail_marks(trail, place(early_steps(trail.path)))
    if pulls is not None:
        here = place(trails[0].now)
        steps = pulls @ plane.axes.T if flat else pulls * [1.0, 0.0]
        for index, step in reversed(list(enumerate(steps))):
            role, legend = ("batch", "batch steps") if index else ("ink", "their mean")
            below = here - (0 if flat else np.array([0, 0.035 * index * box.size[1]]))
            drawn.append(Arrow(np.array([below, below + step]), role, width=0.6, legend=legend))
    if "mine" in look:
        grain = 10.0 ** np.floor(np.log10(box.size[0] / 150))
        move = partial(_place_start, plane, problem.to_user, grain)
        drawn.append(Handle(place(fit.mine), "mine", move=move, help="Drag to choose the weights."))
    return Figure(
        marks=drawn, box=box, labels=plane.names, aspect=1.0 if flat else None, note=plane.note
    )


def _place_start(
    plane: Plane, to_user: Floats, grain: float, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": to_user @ plane.lift(np.round(to[: len(plane.axes)] / grain) * grain)}


def early_steps(path: Floats) -> Floats:
    """Every early step, where the action is, and a sample of the later ones."""
    if len(path) <= _MOST_STEPS:
        return path
    half = _MOST_STEPS // 2
    return np.concatenate([path[:half], path[half:][marks.thinned(len(path) - half, half)]])


def trail_marks(trail: Trail, at: Floats) -> Iterator[Mark]:
    if trail.role != "mine":
        yield Curve(at, trail.role, width=0.66, legend=trail.name, outline=True)
        yield Dots(at[:_MOST_DOTS], trail.role, size=0.45)
    yield Dots(at[-1:], trail.role, size=1.1)


def _best(problem: Problem, at: Floats, box: Box) -> Iterator[Mark]:
    free = problem.best.null_space
    if free.shape == (2, 1) and not problem.ridge:
        yield Curve(marks.line_across(box, at, free[:, 0]), "ink", width=0.6, legend="all as good")
        yield Curve(np.array([[0, 0], at]), "muted", width=0.5, dashed=True, legend="shortest")
    yield Dots(at[None], "ink", shape="cross")
    yield Labels(at[None], "ink", texts=["w*"])


def _parabola(problem: Problem, box: Box, trails: Sequence[Trail]) -> Iterator[Mark]:
    ws = np.linspace(box.left, box.right, 120)[:, None]
    yield Curve(np.column_stack([ws, problem.bowl.value(ws)]), "loss", legend="loss")
    for trail in trails[:1]:
        here = np.array([trail.now[0], problem.bowl.value(trail.now)])
        along = np.array([1.0, problem.bowl.gradient(trail.now)[0]]) * box.size[0] / 7
        tangent = np.array([here - along, here + along])
        yield Curve(tangent, "ink", width=0.6, dashed=True, legend="tangent")


def _losses(problem: Problem, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    return problem.bowl.value(plane.lift(np.stack(np.meshgrid(xs, ys), axis=-1)))


def _contours(problem: Problem, plane: Plane, box: Box, look: Look) -> Iterator[Mark]:
    """Exact ellipses, at even steps in the square root of the loss above its floor."""
    bowl, wide = problem.bowl, box.grown(2.2)
    curvatures, axes = np.linalg.eigh(plane.axes @ bowl.hessian @ plane.axes.T)
    centre = plane.flatten(problem.best.weights)
    if not curvatures[1] > 0:
        return
    stretch = np.sqrt(curvatures[1] / np.maximum(curvatures, 1e-12 * curvatures[1]))
    cell = np.stack(np.meshgrid(*marks.grid_axes(wide, 72, 72)), axis=-1)
    distance = np.linalg.norm((cell - centre) @ axes / stretch, axis=-1) / box.size[0]
    yield marks.field(wide, "loss", marks.shades(-distance, -0.6, 0))
    radii = box.size[0] * 0.04 * np.arange(1, 13) ** 1.35
    rings = [centre + (_CIRCLE * stretch * radius) @ axes.T for radius in radii]
    yield Curve(joined(rings), "loss", width=0.33)
    if "axes" in look:
        for curvature, axis, length in zip(curvatures, axes.T, stretch / stretch[0], strict=True):
            tip = centre + axis * max(length, 0.35) * box.size[0] * 0.3
            text = f"curvature {wording.number(max(curvature, 0), 4)}"
            yield Arrow(np.array([centre, tip]), "ink", width=0.5, text=text)


def bowl_in_3d(fit: SquaresFit, look: Look, route: Floats | None = None) -> Figure:
    problem = fit.problem
    plane = _plane(problem, fit.mine[None] if route is None else route)
    if len(plane.axes) < 2:
        return Figure(note="One weight makes a parabola. Turn on the intercept for a bowl.")
    box, floor = _box(problem, plane, fit.mine), problem.bowl.floor
    losses = _losses(problem, plane, *marks.grid_axes(box, 31, 31))
    rim = max(float(np.quantile(losses, 0.75)), 1.05 * float(problem.bowl.value(fit.mine)))
    relief = Relief(box, floor, rim)
    depth = np.sqrt(np.maximum(cell_corners(losses).mean(axis=0) - floor, 0))
    shades = marks.shades(-depth, -1.3 * np.sqrt(max(rim - floor, 0)), 0)
    drawn: list[Mark] = [relief.mesh(losses, "loss", shades, opacity=0.8)]
    for trail in reversed(fit.trails(look)):
        at = plane.flatten(early_steps(trail.path))
        drawn += trail_marks(trail, relief.place(at, problem.bowl.value(plane.lift(at))))
    if "best" in look:
        best = relief.place(plane.flatten(problem.best.weights)[None], floor)
        drawn.append(Dots(best, "ink", shape="cross"))
    return replace(relief.figure(drawn, [*plane.names, "loss"]), note=plane.note)
