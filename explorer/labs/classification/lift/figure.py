"""The lift view: the points rise from the floor, a plane parts them, and its cut falls back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Curve,
    Edit,
    Figure,
    Handle,
    Mark,
    segments_between,
)
from explorer.core.figures_3d import Sheet, Stems
from explorer.core.points import Points
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import planes
from explorer.labs.classification.lift.heights import Lift, lift_of
from explorer.labs.classification.lift.layout import floor_bounds, plot_for
from explorer.labs.classification.lift.models import settings_of, target_of
from explorer.labs.classification.lift.outline import WHOLE_FLOOR, Outline
from explorer.labs.classification.lift.settings import Stages
from explorer.labs.classification.lift.support_bump import term_marks
from explorer.labs.classification.one_vs_all import REST
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.classification.shading import one_model_shades, ramp_starts
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw, sized_for_3d, surface_grid
from explorer.maths.numerics.arrays import Floats, Indices

_GRAZING_DEGREES = 13.0
_SHEET_OPACITY = 0.5
_SHEET_DEPTH = 0.3  # of a class's ramp: the sheet stays paler than the points on it
_HAIRLINE = 0.3
_CUT_WIDTH = 0.9
_SHADOW_SIZE = 0.55  # of a lifted dot's
_MAX_STEMS = 60  # more would be a wall
_UP = np.array([0.0, 0.0, 1.0])

_TOO_LARGE = "These heights are too large to draw. Scale the inputs."
_PLANE_HIDDEN = "Tick “Decision boundary” to see the plane."


def lift_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    floor = floor_bounds(fit, context)
    lift = lift_of(fit, floor)
    rows = rows_to_draw(floor.contains(fit.points.xy))
    xy = fit.points.xy[rows]
    lifted = lift.lifted(xy)
    outline = WHOLE_FLOOR if lift.is_bounded else Outline.around(floor, xy)
    # A descent plays in the box of its target, for as long as that holds the points.
    target = lift_of(target_of(fit), floor) if fit.run and lift.is_model else lift
    plot = plot_for(target, floor, outline, xy)
    if (np.abs(plot.z(lifted[:, 2])) > plot.half_height).any():
        plot = plot_for(lift, floor, outline, xy)
    plane = planes.plane_in(plot, lift.score)
    if not (np.isfinite(plane).all() and plot.low < plot.high):
        return Figure(note=_TOO_LARGE)

    stages = Stages.at(settings_of(fit).lift)
    notes = [lift.note]
    if Layers.BEST not in context:
        stages = stages._replace(cut=0.0, fall=0.0)
        notes = [_PLANE_HIDDEN]
    has_margins = lift.has_margins and Layers.MARGINS in context
    frame = _Frame(fit, lift, plot, outline, plane, stages, has_margins)
    figure_marks = [*frame.sheet(), *frame.points(rows, lifted, context.hover)]
    if Layers.BEST in context:
        figure_marks += [*frame.legend(), *frame.plane_and_cut()]
    if lift.landmark is not None:
        figure_marks.append(_landmark_handle(plot, lift.landmark))
    if lift.is_model and Layers.BEST in context:
        figure_marks += frame.hovered_term(context)

    note = "\n".join(filter(None, [one_vs_rest_note(fit), *notes]))
    camera = planes.grazing_camera(planes.plane_in(plot, target.score), _GRAZING_DEGREES)
    names = [*axis_names(fit), lift.name]
    return plot.figure(figure_marks, names, note, camera, planes.edge_on_camera(plane))


@dataclass(frozen=True, eq=False)
class _Frame:
    """The marks at one moment of the animation."""

    fit: AnyClassifierFit
    lift: Lift
    plot: SurfacePlot
    outline: Outline
    plane: Floats
    stages: Stages
    has_margins: bool

    def risen(self, xy: Floats, heights: Floats) -> Floats:
        """Positions in the figure, as far above the floor as the points have got."""
        positions = self.plot.to_3d(xy, np.clip(heights, self.plot.low, self.plot.high))
        return self._lowered(positions, 1 - self.stages.rise)

    def _lowered(self, positions: Floats, share: float) -> Floats:
        """Moved this share of the way down to the floor."""
        lowered = positions.copy()
        lowered[..., 2] = (1 - share) * positions[..., 2] - share * self.plot.half_height
        return lowered

    @cached_property
    def _scores(self) -> Floats:
        """On the sheet's grid."""
        lifted = np.dstack([surface_grid(self.plot.bounds), self.lift.grid_heights])
        return np.nan_to_num(self.lift.score(lifted))

    @cached_property
    def _level(self) -> float:
        """The score on the plane, which comes down from over the sheet and stops at 0."""
        corner_scores = planes.values_at(self.plane, planes.box_corners(self.plot))
        start = corner_scores.max() if self.plane[2] >= 0 else corner_scores.min()
        return float((1 - self.stages.cut) ** 2 * start)

    def sheet(self) -> Iterator[Mark]:
        """The floor, bent by the lift. It takes the classes' colours once the plane is in place."""
        if self.stages.cut < 1:
            shades = ramp_starts([REST])
        else:
            depths = np.full(2, _SHEET_DEPTH * self.stages.fall)
            shades = one_model_shades(self.fit, np.array([-1.0, 1.0]), depths)
        tolerance = self.fit.voting.tolerance  # a tie goes to the positive class, as on the canvas
        plane = self.plane - [0, 0, 0, self._level - tolerance]
        nodes = self.risen(surface_grid(self.plot.bounds), np.nan_to_num(self.lift.grid_heights))
        yield Sheet(
            self.plot.box,
            "class",
            heights=nodes[..., 2],
            shades=shades,
            opacity=_SHEET_OPACITY,
            outline=self.outline.sides,
            plane=plane / np.abs(plane).max() if self.stages.cut else None,
        )
        bounds = self.plot.bounds
        mesh = bounds.centre + self.outline.mesh() * bounds.size / 2
        yield Curve(self._on_sheet(mesh), "contour", width=_HAIRLINE)

    def points(self, rows: Indices, lifted: Floats, hover: int | None) -> Iterator[Mark]:
        """Each point, its shadow on the floor, and for some of them a stem between the two."""
        positions = self.risen(lifted[:, :2], lifted[:, 2])
        shadows = self._lowered(positions, 1.0)
        dots = sized_for_3d(marks.point_dots(self.fit.points, "class", rows))
        if self.stages.rise:
            # Evenly spaced rows could all be of one class.
            some = np.random.default_rng(0).permutation(len(rows))[:_MAX_STEMS]
            yield Stems(segments_between(shadows[some], positions[some]), "edge", width=_HAIRLINE)
            yield replace(dots, positions=shadows, size=_SHADOW_SIZE * dots.size)
        yield replace(dots, positions=positions, rows=rows)
        for index in np.flatnonzero(rows == hover):
            yield Curve(np.array([shadows[index], positions[index]]), "highlight", width=0.6)
            yield from marks.highlight(positions[index])

    def hovered_term(self, context: DrawContext) -> Iterator[Mark]:
        row = marks.hovered_row(self.fit.points, context)
        if row is not None:
            xy = self.fit.training.xy[[row]]
            place = self.risen(xy, self.lift.height(xy))
            yield from term_marks(self.fit, row, place, self.plot.bounds, self.risen)

    def legend(self) -> Iterator[Mark]:
        """It is the same at every stage, so that the view keeps its size."""
        yield from planes.plane_legend(margins=self.has_margins)
        yield Curve(np.zeros((0, 3)), "boundary", width=_CUT_WIDTH, legend="its cut: the boundary")

    def plane_and_cut(self) -> Iterator[Mark]:
        stages = self.stages
        if not stages.cut:
            return
        yield from planes.boundary_plane(self.plot, self.plane, self._level)
        cut = self._cut_at(self._level - self.fit.voting.tolerance)
        on_sheet = self.outline.clipped(cut)
        on_sheet[np.abs(cut[:, 2]) >= self.plot.half_height] = np.nan  # the sheet is levelled there
        yield Curve(on_sheet, "boundary", width=_CUT_WIDTH)
        if not stages.fall:
            return
        # Once on the floor, it runs on beyond the sheet, as it does on the canvas.
        fallen = self._lowered(cut if stages.fall == 1 else on_sheet, stages.fall)
        yield Curve(fallen, "boundary", width=_CUT_WIDTH)
        if self.has_margins:
            yield from planes.margin_planes(self.plot, self.plane, stages.fall)

    def _cut_at(self, level: float) -> Floats:
        """Where the sheet has this score, as the positions of a Curve in that level's plane."""
        (xy,) = marks.contours(self.plot.bounds, self._scores, [level])
        return self._on_sheet(xy)

    def _on_sheet(self, xy: Floats) -> Floats:
        return self.risen(xy, self.plot.heights_at(xy, self.lift.grid_heights))


def _landmark_handle(plot: SurfacePlot, landmark: Floats) -> Handle:
    return Handle(
        plot.to_3d(landmark, plot.low),
        "feature",
        move=partial(_move_landmark, plot),
        normal=_UP,
        text="l",
        help="Drag this landmark across the floor to move the bump.",
    )


def _move_landmark(plot: SurfacePlot, lab: Any, points: Points, position: Floats) -> Edit:
    bounds = plot.bounds
    return {"lift_landmark": tuple(bounds.centre + position[:2].clip(-1, 1) * bounds.size / 2)}
