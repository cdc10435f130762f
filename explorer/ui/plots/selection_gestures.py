"""The canvas's gestures that select points: by a click, a box or a lasso."""

from abc import ABC, abstractmethod

import numpy as np

from explorer.core.bounds import Bounds
from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.ui.plots.gestures import Gesture
from explorer.ui.plots.point_gestures import CLICK_PIXELS, CanvasGesture, MovePoints, Press


def box_select(press: Press) -> Gesture:
    return _MoveSelection(press) if _grabs_selection(press) else _BoxSelect(press)


def lasso_select(press: Press) -> Gesture:
    return _MoveSelection(press) if _grabs_selection(press) else _LassoSelect(press)


def _grabs_selection(press: Press) -> bool:
    """Only a selected point is dragged, so an outline may start on any other.

    A table's measurements never are: in a crowd, the next outline often starts on a selected one.
    """
    session = press.session
    if press.row is None or press.extend_selection or session.points.link:
        return False
    return press.row in session.selection


class _MoveSelection(MovePoints):
    def start(self) -> None:
        assert self.press.row is not None
        self.grab(self.press.row)


class _OutlineSelect(CanvasGesture, ABC):
    """Shows an outline during the drag, and selects the points inside it at the release.

    A click selects the point under it. With Shift, that point joins or leaves the selection.
    """

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self.path = [press.pixel]
        self._earlier_rows: Indices = np.zeros(0, dtype=int)
        if press.extend_selection:
            self._earlier_rows = self.session.selection

    @abstractmethod
    def outline(self) -> Floats:
        """The (n, 2) corners, in pixels, for the mouse's path so far."""

    def encloses(self, xy: Floats) -> Mask:
        return inside_polygon(self.transform.pixels(xy), self.outline())

    def move(self, pixel: Floats) -> None:
        self.path.append(pixel)
        self.press.show_outline(self.outline())

    def release(self) -> None:
        xy = self.session.points.xy
        selected = np.zeros(len(xy), dtype=bool)
        selected[self._earlier_rows] = True
        is_click = np.ptp(self.path, axis=0).max() < CLICK_PIXELS
        if is_click and self.press.row is not None:
            selected[self.press.row] ^= True
        else:
            selected |= self.encloses(xy)
        self.session.select(np.flatnonzero(selected))

    def clean_up(self) -> None:
        self.press.show_outline(None)


class _BoxSelect(_OutlineSelect):
    def outline(self) -> Floats:
        x0, y0 = self.path[0]
        x1, y1 = self.path[-1]
        return np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])

    def encloses(self, xy: Floats) -> Mask:
        x, y = self.transform.position(self.outline()).T
        return Bounds(x.min(), x.max(), y.min(), y.max()).contains(xy)


class _LassoSelect(_OutlineSelect):
    def outline(self) -> Floats:
        return np.array(self.path)


def inside_polygon(pixels: Floats, corners: Floats) -> Mask:
    """Which of the (n, 2) pixels lie inside: a ray from one crosses an odd number of sides."""
    in_box = ((pixels >= corners.min(axis=0)) & (pixels <= corners.max(axis=0))).all(axis=1)
    rows = np.flatnonzero(in_box)
    rows = rows[np.argsort(pixels[rows, 1])]  # so that those level with a side are one slice
    x, y = pixels[rows].T.copy()
    inside = np.zeros(len(pixels), dtype=bool)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        if y0 == y1:
            continue
        level = slice(*np.searchsorted(y, sorted((y0, y1))))
        crossing_x = x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
        inside[rows[level]] ^= x[level] < crossing_x
    return inside
