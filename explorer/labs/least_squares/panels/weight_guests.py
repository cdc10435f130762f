"""Another fit's weights, such as a ghost's, in the weight space of the fit on show."""

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Figure, Mark
from explorer.labs.common.names import Layers
from explorer.labs.common.trajectories import thin_steps, trajectory_marks
from explorer.labs.fit import Fit
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_frame import (
    frame_around,
    visible_routes,
    weight_frame,
)
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError

_BEST_WEIGHTS_SIZE = 1.2


def guest_weights(host: LinearModelFit, guest: Fit, context: DrawContext) -> Figure | None:
    """Its runs, or else its best weights, with bounds that hold them.

    A model with other features has no place in the host's weight space, and gives None.
    """
    if not isinstance(guest, LinearModelFit) or not _has_same_features(host, guest):
        return None
    try:
        with np.errstate(all="ignore"):
            return _figure(host, guest, context)
    except RangeError:
        return None


def _has_same_features(host: LinearModelFit, guest: LinearModelFit) -> bool:
    are_polynomials = host.lab.is_polynomial and guest.lab.is_polynomial
    return are_polynomials and host.problem.features == guest.problem.features


def _figure(host: LinearModelFit, guest: LinearModelFit, context: DrawContext) -> Figure:
    plane = weight_frame(host, has_routes=bool(host.trajectories(context))).plane

    def positions_of(weights: Floats) -> Floats:
        converted = _in_units_of(host, guest, weights)
        if plane.is_line:
            return np.column_stack([converted, host.problem.bowl.value(converted)])
        return plane.project(converted)

    marks: list[Mark] = []
    if guest.routes:
        for trajectory in guest.trajectories(context):
            marks += trajectory_marks(trajectory, positions_of(thin_steps(trajectory.path)))
    elif Layers.BEST in context:
        best = positions_of(guest.problem.best.weights[None])
        marks.append(Dots(best, "fit", size=_BEST_WEIGHTS_SIZE))

    framed_host = host.framed_fit
    framed = guest.framed_fit
    routes = visible_routes(framed) if framed.routes else [framed.problem.best.weights[None]]
    routes = [_in_units_of(framed_host, framed, route) for route in routes]
    if Layers.MINE in context:
        routes.append(framed_host.my_weights[None])
    return Figure(marks=marks, bounds=frame_around(framed_host, routes).bounds)


def _in_units_of(host: LinearModelFit, guest: LinearModelFit, weights: Floats) -> Floats:
    """The guest's (n, d) weights, as the host's scaling would give the same models."""
    if host.problem.has_same_weights(guest.problem):
        return weights
    columns = [host.problem.from_user(column) for column in guest.problem.to_user.T]
    return weights @ np.array(columns)
