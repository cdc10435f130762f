"""The lift view: the points rise from the floor, a plane parts them, and its cut falls back."""

from functools import partial
from typing import Any

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Edit,
    Figure,
    Handle,
)
from explorer.core.points import Points
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import planes
from explorer.labs.classification.lift.frame import Frame
from explorer.labs.classification.lift.heights import lift_of
from explorer.labs.classification.lift.layout import floor_bounds, plot_for
from explorer.labs.classification.lift.models import settings_of, target_of
from explorer.labs.classification.lift.one_feature import one_feature_lift
from explorer.labs.classification.lift.outline import Outline
from explorer.labs.classification.lift.settings import Stages
from explorer.labs.classification.lift.support_bump import hovered_term
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw
from explorer.maths.numerics.arrays import Floats

_GRAZING_DEGREES = 9.0
_MIN_SHARE_IN_BOX = 0.85
_UP = np.array([0.0, 0.0, 1.0])

_TOO_LARGE = "These heights are too large to draw. Scale the inputs."
_PLANE_HIDDEN = "Tick “Decision boundary” to see the plane."


def lift_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    if fit.points.one_feature:
        return one_feature_lift(fit, context)
    floor = floor_bounds(fit, context)
    lift = lift_of(fit, floor)
    rows = rows_to_draw(floor.contains(fit.points.xy))
    xy = fit.points.xy[rows]
    lifted = lift.lifted(xy)
    outline = Outline.around(floor, xy)
    # A descent plays in the box of its target, for as long as that holds the points.
    target = lift_of(target_of(fit), floor) if fit.run and lift.is_model else lift
    plot = plot_for(target, floor, outline, xy)
    if target is not lift and plot.holds(lifted[:, 2]).sum() < _MIN_SHARE_IN_BOX * len(rows):
        plot = plot_for(lift, floor, outline, xy)
    plane = planes.plane_in(plot, lift.score)
    if not (np.isfinite(plane).all() and plot.low < plot.high):
        return Figure(note=_TOO_LARGE)

    stages = Stages.at(settings_of(fit).lift)
    notes = [lift.note]
    if Layers.BEST not in context:
        notes = [_PLANE_HIDDEN] if stages.cut else []
        stages = stages._replace(cut=0.0, fall=0.0)
    has_margins = lift.has_margins and Layers.MARGINS in context
    frame = Frame(fit, lift, plot, outline, plane, stages, has_margins)
    term = hovered_term(fit, context) if lift.is_model and Layers.BEST in context else None
    # A hovered bump takes the sheet's place, under the sheet's mesh.
    surface = (list(frame.bump(term)) if term else []) or [frame.sheet()]
    figure_marks = [*surface, frame.mesh(), *frame.points(rows, lifted, context.hover)]
    if Layers.BEST in context:
        figure_marks += [*frame.legend(), *frame.plane_and_cut()]
    if lift.landmark is not None:
        figure_marks.append(_landmark_handle(plot, lift.landmark))
    if term:
        figure_marks.insert(0, frame.term_label(term))  # the first label has the first choice

    note = "\n".join(filter(None, [one_vs_rest_note(fit), *notes]))
    camera = planes.grazing_camera(planes.plane_in(plot, target.score), _GRAZING_DEGREES)
    clipped = "" if plot.holds(lifted[:, 2]).all() else ", clipped"
    names = [*axis_names(fit), lift.name + clipped]
    return plot.figure(figure_marks, names, note, camera, planes.edge_on_camera(plane))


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
