"""The contours of a classifier's objective on a slice of its weights, and the run's path."""

import math
from collections.abc import Iterator
from itertools import filterfalse

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Labels, Mark, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.training.progress_panels import NEEDS_A_RUN, affordable_values
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.classification.training.weight_slice import WeightSlice, weight_slice
from explorer.labs.common import marks
from explorer.labs.common.methods import METHOD_TITLES
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.run_views import LOSS_BAR
from explorer.labs.common.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.maths.numerics.arrays import Floats

# The frame, in lengths of the way from the start to the anchor.
_MAX_DETOUR = 1.5  # a path that diverges leaves the view there
_MIN_SIDE = 0.45  # of the narrower side, so that a path along one axis has contours round it
_MARGIN = 0.35
_STRAY_MARGIN = 0.06  # round a path that goes further, but does not diverge

_GRID_SIDES = (11, 64)  # the fewest samples along each side, and the most

# The contours' heights above the lowest, as shares of the median height in view.
_RISES = np.array([0.03, 0.12, 0.3, 0.6, 1.0, 1.6, 2.4, 3.5, 5.0, 7.0, 10.0, 15.0, 22.0])
_LEVEL_ROUNDING = 0.5  # a level is rounded to a power of ten under this share of its step
_SHADED_RISE = 3.0  # where the shading has faded out
_MIN_RELATIVE_RISE = 1e-12  # a smaller one is rounding
_LABELLED_SHARE = 0.88  # of the view. In a short pane, values nearer its edge would be cut off.
_AVOIDED_STEPS = 30  # the values keep clear of this many first steps, and as many later ones


def weight_space(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    run = fit.run
    if run is None:
        return NEEDS_A_RUN
    plane = weight_slice(run, fit)
    bounds = context.ranges.get(Panels.WEIGHTS) or _frame(fit, run)
    key = bounds, fit.model_index
    figure_marks = list(run.memoized("contours", key, lambda: list(_contours(fit, run, bounds))))
    if plane.is_target and Layers.TARGET in context:
        target = plane.project(plane.anchor)[None]
        figure_marks += [Dots(target, "ink", shape="cross"), Labels(target, "ink", texts=["θ*"])]
    # Zooming in shows more of the steps. The wider frame of a comparison must not change them.
    view_size = None if run.diverged else np.minimum(bounds.size, _frame(fit, run).size)
    detail = "projected" if plane.note else ""
    figure_marks += run_marks(run, fit.model_index, fit.step, plane.coordinates, view_size, detail)
    class_note = "" if fit.is_binary else f"For {fit.positive_name} against the rest."
    return Figure(
        marks=figure_marks,
        bounds=bounds,
        labels=plane.labels,
        colour_bar=LOSS_BAR,
        note=f"{class_note} {plane.note}".strip(),
    )


def run_marks(
    run: TrainingRun,
    index: int,
    step: int,
    coordinates: Floats,
    view_size: Floats | None,
    detail: str = "",
) -> Iterator[Mark]:
    """One model's path up to a step, in coordinates that are (2, d) sums of its weights."""
    for trajectory in _trajectories(run, index, step, detail):
        positions = thin_steps(trajectory.path) @ coordinates.T
        path_marks = trajectory_marks(trajectory, positions, view_size)
        if run.settings.averages and trajectory.role != "average":
            path_marks = filterfalse(_is_crowd_of_steps, path_marks)
        yield from path_marks


def _is_crowd_of_steps(mark: Mark) -> bool:
    """Dots go over every line, so SGD's would bury the path of its average."""
    return isinstance(mark, Dots) and mark.stays_small


def _trajectories(run: TrainingRun, index: int, step: int, detail: str) -> Iterator[Trajectory]:
    """Up to the playhead, with the answer last."""
    method = run.settings.rule.method
    own = run.runs[index]
    yield Trajectory(method, METHOD_TITLES[method], own.path[: step + 1], detail)
    if run.settings.averages:
        yield Trajectory("average", "average", own.average[: step + 1])


def _frame(fit: AnyClassifierFit, run: TrainingRun) -> Bounds:
    """It suits the whole run, and so holds still in playback. It holds still in a drag, too."""
    framed = run.before_drag or run
    return framed.memoized("frame", fit.model_index, lambda: _bounds_of(fit, framed))


def _bounds_of(fit: AnyClassifierFit, run: TrainingRun) -> Bounds:
    plane = weight_slice(run, fit)
    path = plane.project(thin_steps(run.runs[fit.model_index].path))
    return frame_around(path, plane, diverged=run.diverged)


def frame_around(path: Floats, plane: WeightSlice, *, diverged: bool = False) -> Bounds:
    """It holds the anchor and a projected path, or the beginning of one that diverges."""
    anchor = plane.project(plane.anchor)
    # Along each axis, in units of how far a move of 1 goes among the weights that descent steps in.
    lengths = np.linalg.norm(plane.coordinates, axis=1)
    reach = lengths * (np.abs((anchor - path[0]) / lengths).max() or 1.0)
    middle = (anchor + path[0]) / 2
    near = path.clip(middle - _MAX_DETOUR * reach, middle + _MAX_DETOUR * reach)
    room = np.outer([-0.5, 0.5], _MIN_SIDE * reach)
    frame = Bounds.around(np.vstack([near, anchor + room]), _MARGIN)
    if diverged or np.array_equal(near, path):
        return frame
    corners = [(frame.left, frame.bottom), (frame.right, frame.top)]
    return Bounds.around(np.vstack([path, corners]), _STRAY_MARGIN)


def _contours(fit: AnyClassifierFit, run: TrainingRun, bounds: Bounds) -> Iterator[Mark]:
    """The shading, the lines and their values. A level objective has none."""
    plane = weight_slice(run, fit)
    values = _values(fit, run, plane, bounds)
    own = run.runs[fit.model_index]
    lowest = min(values.min(), own.objective.value(plane.anchor[None])[0])
    typical_rise = np.median(values) - lowest
    if not np.isfinite(values).all() or typical_rise <= _MIN_RELATIVE_RISE * abs(lowest):
        return
    # Near its minimum the objective is a parabola, whose root is straight and interpolates well.
    roots = np.sqrt((values - lowest) / typical_rise)
    yield marks.heatmap(bounds, "loss", marks.shades(-roots, -math.sqrt(_SHADED_RISE), 0))

    steps = typical_rise * np.diff(_RISES, prepend=0)
    spacings = 10 ** np.floor(np.log10(_LEVEL_ROUNDING * steps))
    levels = np.round((lowest + typical_rise * _RISES) / spacings) * spacings
    lines = marks.contours(bounds, roots, np.sqrt((levels - lowest) / typical_rise).tolist())
    yield Curve(join_lines(lines), "loss", width=0.33, legend="J")
    texts = list(map(formatting.number_within, levels.tolist(), (spacings / 20).tolist()))
    avoid = plane.project(np.vstack([plane.anchor, _avoided_steps(run, fit.model_index)]))
    inside = Bounds.centred(bounds.centre, _LABELLED_SHARE * bounds.size)
    yield marks.contour_labels(lines, texts, inside, "muted", avoid)


def _avoided_steps(run: TrainingRun, index: int) -> Floats:
    """The first steps, which move most, some along the rest of the path, and the answer."""
    path = thin_steps(run.runs[index].path)
    first = path[:_AVOIDED_STEPS]
    later = path[_AVOIDED_STEPS:]
    along = later[marks.evenly_spaced_rows(len(later), _AVOIDED_STEPS)]
    return np.vstack([first, along, run.answers(index)[-1]])


def _values(fit: AnyClassifierFit, run: TrainingRun, plane: WeightSlice, bounds: Bounds) -> Floats:
    """The objective on a square grid over the bounds."""
    side = int(np.clip(math.sqrt(affordable_values(fit, run)), *_GRID_SIDES))
    positions = np.stack(np.meshgrid(*marks.grid_axes(bounds, side, side)), axis=-1)
    learner = run.learners[fit.model_index]
    values = learner.values_on_plane(plane.origin, plane.axes, positions.reshape(-1, 2))
    return values.reshape(side, side)
