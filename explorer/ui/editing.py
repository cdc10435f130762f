"""Edits of the chosen points: the selection, or else the point under the mouse."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Indices
from explorer.ui.session import Session

_JITTER = 0.012  # of the canvas's size
_LOPSIDED = 10  # a ratio of spreads at which scaling turns on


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


def jitter(session: Session) -> None:
    """The selection, or every point if there is none."""
    rows = session.selection if len(session.selection) else np.arange(len(session.points))
    shake = np.random.default_rng().normal(0, _JITTER, (len(rows), 2)) * session.scene.bounds.size
    change(session, rows, xy=session.points.xy[rows] + shake)


def pick_next(session: Session, way: int) -> None:
    last = session.selection[-1] if len(session.selection) else -1 if way > 0 else 0
    session.select([(last + way) % len(session.points)])


def frame_points(session: Session) -> None:
    scene = session.scene
    session.set_view(
        scene.with_view(ranges={CANVAS: Bounds.around(scene.points.xy)}, camera="start", probe=None)
    )


def scene_for_points(scene: Scene, points: Points, label_kind: str | None) -> tuple[Scene, str]:
    """The scene with new points, in a lab that uses their labels, and what was changed for them."""
    classifies = scene.lab.predicts == "class"
    if (label_kind == "class") != classifies:
        scene = replace(scene, lab_name="svm" if label_kind == "class" else "regression")
    target = "value" if label_kind == "value" else "height"
    training = points.training
    low, high = np.sort(training.xy.std(axis=0)) if len(training) else (1.0, 1.0)
    scale = bool(label_kind and high > _LOPSIDED * low > 0)
    scene = scene.with_settings({"target": target, "scale": scale, "start": ()}, "regression")
    scene = scene.with_settings({"mine": (), "landmarks": (), "by_hand": False}, "svm")
    notice = "The columns differ widely in spread, so “Scale the inputs” is now on." * scale
    return replace(scene.with_points(points), ghosts=()), notice


def with_class(points: Points, name: str) -> tuple[Points, int]:
    """The class of this name, which is made if there is none."""
    name, known = name.strip()[:200], [known.casefold() for known in points.class_names]
    if not name:
        raise InputError("A class needs a name.")
    if name.casefold() in known:
        return points, known.index(name.casefold())
    names = points.names | {"class_names": (*points.class_names, name)}
    return Points.of(**points.columns, **names), len(known)
