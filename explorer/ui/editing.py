"""Edits of the chosen points: the selection, or else the point under the mouse."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core import limits, live_table
from explorer.core.bounds import Bounds
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.maths.numerics.arrays import Indices
from explorer.ui.session import Session

_JITTER = 0.012  # of the canvas's size: about the width of a point


def chosen(session: Session) -> Indices:
    if len(session.selection) or session.hover is None:
        return session.selection
    return np.array([session.hover])


def _set_points(session: Session, points: Points) -> None:
    session.edit(replace(session.scene, points=points))


def change(session: Session, rows: Indices, **columns: Any) -> None:
    _set_points(session, session.points.changed(rows, **columns))


def delete(session: Session, rows: Indices) -> None:
    _set_points(session, session.points.without(rows))


def clear(session: Session) -> None:
    _set_points(session, Points())


def toggle_test(session: Session, rows: Indices) -> None:
    change(session, rows, test=not session.points.test[rows].all())


def put_back(session: Session, rows: Indices) -> None:
    _set_points(session, live_table.put_back(session.points, rows))


def put_back_all(session: Session) -> None:
    session.end_gesture()
    _set_points(session, live_table.put_back_all(session.points))


def toggle_lock(session: Session) -> None:
    session.end_gesture()
    points = session.points
    _set_points(session, live_table.with_lock(points, locked=not points.locked))


def jitter(session: Session) -> None:
    """The selection, or every point if there is none."""
    rows = session.selection if len(session.selection) else np.arange(len(session.points))
    offsets = np.random.default_rng().normal(0, _JITTER, (len(rows), 2)) * session.scene.bounds.size
    change(session, rows, xy=session.points.xy[rows] + offsets)


def pick_next(session: Session, direction: int) -> None:
    """Select the next point, or with −1 the previous one. It wraps round."""
    if len(session.selection):
        row = session.selection[-1] + direction
    else:
        row = 0 if direction > 0 else -1
    session.select([row % len(session.points)])


def frame_points(session: Session) -> None:
    """Reset every view. Scaling one axis turns equal axes off, so that is undone too."""
    scene = session.scene
    framed = scene.with_panels_reset().with_view(
        ranges={CANVAS: Bounds.around(scene.points.xy)},
        equal_axes={view: on for view, on in scene.view.equal_axes.items() if on},
        probe=None,
    )
    session.glide_to(framed)


def with_class(points: Points, name: str) -> tuple[Points, int]:
    """The points, and the index of the class of this name, which is added if it is new."""
    name = name.strip()[: limits.NAME_LENGTH]
    known = [each.casefold() for each in points.class_names]
    if not name:
        raise InputError("A class needs a name.")
    if name.casefold() in known:
        return points, known.index(name.casefold())
    names = points.names | {"class_names": (*points.class_names, name)}
    return Points.of(**points.columns, **names, link=points.link), len(known)
