"""The lift of one feature, which needs only a plane: the points rise, and a line parts them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Figure, Handle, Mark
from explorer.core.points import Points
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift.heights import Lift, lift_of
from explorer.labs.classification.lift.models import settings_of
from explorer.labs.classification.lift.settings import Stages
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import rows_to_draw
from explorer.maths.numerics.arrays import Floats

_CURVE_SAMPLES = 200
_THIN = 0.55


def one_feature_lift(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    floor = context.bounds
    lift = lift_of(fit, floor)
    stages = Stages.at(settings_of(fit).lift)
    rows = rows_to_draw(np.ones(len(fit.points), dtype=bool))
    lifted = _lifted(lift, fit.points.xy[rows, 0])
    curve = _lifted(lift, np.linspace(floor.left, floor.right, _CURVE_SAMPLES))
    held = np.vstack([lifted if len(rows) else curve, [floor.centre[0], 0.0]])
    if not np.isfinite(held).all():
        return Figure(note="These heights are too large to draw. Scale the inputs.")
    bounds = Bounds.around(held)._replace(left=floor.left, right=floor.right)

    risen = np.array([1.0, stages.rise])
    dots = marks.point_dots(fit.points, "class", rows)
    figure_marks: list[Mark] = [
        Curve(curve * risen, "contour", width=_THIN),
        replace(dots, positions=lifted * risen, rows=rows),
    ]
    if Layers.BEST in context and stages.cut:
        figure_marks += _lines(fit, lift, bounds, context)
    for position in lifted[rows == context.hover]:
        figure_marks += marks.highlight(position * risen)
    if lift.landmark is not None:
        place = np.array([lift.landmark[0], 0.0])
        help_ = "Drag this landmark to move the bump."
        figure_marks.append(Handle(place, "feature", move=_move_landmark, text="l", help=help_))
    note = "\n".join(filter(None, [one_vs_rest_note(fit), lift.note.replace("plane", "line")]))
    labels = (axis_names(fit)[0], lift.name)
    return Figure("Lift into 2-D", figure_marks, bounds=bounds, labels=labels, note=note)


def _lifted(lift: Lift, xs: Floats) -> Floats:
    """Each x and its height: (n, 2)."""
    return lift.lifted(np.column_stack([xs, np.zeros(len(xs))]))[:, [0, 2]]


def _lines(
    fit: AnyClassifierFit, lift: Lift, bounds: Bounds, context: DrawContext
) -> Iterator[Mark]:
    """The score is linear here, so its values at the corners decide its contours."""
    xs, heights = np.meshgrid(*marks.grid_axes(bounds, 2, 2))
    scores = lift.score(np.dstack([xs, np.zeros_like(xs), heights]))
    level = fit.voting.threshold if lift.is_model else 0.0
    boundary, *margins = marks.contours(bounds, scores, [level, -1.0, 1.0])
    yield Curve(boundary, "boundary", legend="boundary")
    if lift.has_margins and Layers.MARGINS in context:
        for margin in margins:
            yield Curve(margin, "margin", width=_THIN, dashed=True)


def _move_landmark(lab: Any, points: Points, position: Floats) -> Edit:
    return {"lift_landmark": (position[0], 0.0)}
