"""Each kind of mark, in pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf, ndarray_to_qimage
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF

from explorer.core.figures import Arrow, Curve, Dots, Handle, Heatmap, Labels, Mark, Polygons
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.labels import LabelPlacer
from explorer.ui.paint.plain_text import write
from explorer.ui.paint.strokes import corners_of, stroke
from explorer.ui.paint.symbols import draw_dots
from explorer.ui.paint.transforms import Camera, Transform2D
from explorer.ui.theme import Theme

_BACKDROPS = ("loss", "mesh")  # contours and rulings, which shade a surface like hatching
_CROWD = 300  # rows in one mark, above which hairlines stay so that they do not merge
_LIGHT = np.array([-0.35, -0.45, 0.82])
_FAR = 1e5


def line_width(theme: Theme, mark: Curve | Arrow) -> float:
    width = theme.line * mark.width
    hatching = mark.role in _BACKDROPS and mark.width < 0.6
    if theme.large and not hatching and (mark.width >= 0.4 or len(mark.positions) <= _CROWD):
        return max(width, 3.0)
    return width if width > 1.15 else 1.0


@cache
def _blank_polygon(corners: int) -> tuple[QPolygonF, Floats]:
    polygon = create_qpolygonf(corners)
    return polygon, ndarray_from_qpolygonf(polygon)


def _polygon(corners: Floats) -> QPolygonF:
    """It is good until the next call."""
    polygon, memory = _blank_polygon(len(corners))
    memory[:] = corners
    return polygon


@lru_cache(maxsize=2048)
def _brush(colour: int) -> QBrush:
    return QBrush(QColor.fromRgba(colour))


def _packed(colours: Floats, opacity: float = 1.0) -> Indices:
    red, green, blue = colours.clip(0, 255).astype(np.uint32).T
    return np.uint32(round(255 * opacity)) << 24 | red << 16 | green << 8 | blue


@cache
def _field_colours(theme: Theme, role: Role) -> Indices:
    return _packed(theme.ramp(role, pale=True))


@dataclass
class MarkPainter:
    """Paints one figure's marks, and remembers where those are that the mouse can find."""

    painter: QPainter
    frame: Transform2D | Camera
    theme: Theme
    handles: list[tuple[Floats, Handle]] = field(default_factory=list)
    owners: list[tuple[Floats, Indices]] = field(default_factory=list)
    taken: list[QRectF] = field(default_factory=list)  # where a label may not go

    def __post_init__(self) -> None:
        self._labels = LabelPlacer(self.frame.rect, self.theme, self.taken)

    def paint(
        self, marks: Sequence[Mark], points: Callable[["MarkPainter"], None], crowded: bool
    ) -> None:
        """The points go over the lines, unless there are so many that they would hide them."""
        curves = [mark for mark in marks if isinstance(mark, Curve)]
        for curve in curves:
            if curve.role == "frame":
                self._curve(curve)
        self._patches(
            [mark for mark in marks if isinstance(mark, Polygons) and len(mark.positions)]
        )
        curves = [curve for curve in curves if curve.role != "frame"]
        for curve in curves:
            if not (crowded and curve.width > 0.5):
                self._curve(curve)
        points(self)
        for mark in marks:
            if isinstance(mark, Dots):
                self.dots(mark)
        for curve in curves:
            if crowded and curve.width > 0.5:
                self._curve(curve)
        for kind, draw in ((Arrow, self._arrow), (Handle, self._handle), (Labels, self._text)):
            for mark in marks:
                if isinstance(mark, kind):
                    draw(mark)  # type: ignore[arg-type]
        self._labels.paint(self.painter)

    def field(self, mark: Heatmap) -> None:
        colours = _field_colours(self.theme, mark.role).take(mark.shades[::-1])
        (left, bottom), (right, top) = self.frame.pixels(mark.positions).clip(-_FAR, _FAR).tolist()
        rows, columns = colours.shape
        image = ndarray_to_qimage(colours, QImage.Format.Format_RGB32)
        half_x, half_y = (right - left) / (columns - 1) / 2, (bottom - top) / (rows - 1) / 2
        target = QRectF(left, top, right - left, bottom - top).adjusted(
            -half_x, -half_y, half_x, half_y
        )
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawImage(target, image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dots(self, mark: Dots) -> None:
        if not len(mark.positions):
            return
        pixels = self.frame.pixels(mark.positions)
        draw_dots(self.painter, mark, pixels, self.frame.rect, self.theme)
        self._labels.avoid_dots(pixels, self.theme.point * (0.55 if mark.shape == "disc" else 1))
        if mark.rows is not None:
            self.owners.append((pixels, mark.rows))

    def _curve(self, mark: Curve) -> None:
        colour, width = self.theme.colour(mark.role), line_width(self.theme, mark)
        pixels = self.frame.pixels(mark.positions)
        stroke(self.painter, pixels, self.frame.rect, colour, width, mark.dashed)
        if mark.role not in _BACKDROPS:
            self._labels.avoid_line(pixels)

    def _arrow(self, mark: Arrow) -> None:
        start, tip = self.frame.pixels(mark.positions)
        colour, width = self.theme.colour(mark.role), line_width(self.theme, mark)
        length = float(np.hypot(*(tip - start)))
        if 1 < length < np.inf:
            back = (start - tip) / length * min(3.2 * width + 5, length)
            side = np.array([-back[1], back[0]]) * 0.4
            stroke(
                self.painter, np.array([start, tip + 0.8 * back]), self.frame.rect, colour, width
            )
            if np.abs(tip).max() < _FAR:
                self.painter.setPen(Qt.PenStyle.NoPen)
                self.painter.setBrush(colour)
                head = np.array([tip, tip + back + side, tip + back - side])
                self.painter.drawPolygon(_polygon(head))
                self._labels.avoid_dots((tip + back / 2)[None], 2 * width + 3)
                self._labels.avoid_line(np.array([start, tip]))
        self._labels.add(tip, mark.text, mark.role)

    def _handle(self, mark: Handle) -> None:
        """One that lies out of sight waits at the edge, where it can still be grabbed."""
        radius, rect = 0.72 * self.theme.point, self.frame.rect
        low, high = corners_of(rect)
        at = np.nan_to_num(self.frame.pixels(mark.positions)).clip(low + radius, high - radius)
        self.painter.setPen(QPen(self.theme.colour(mark.role), radius / 3.6))
        self.painter.setBrush(self.theme.colour("paper", 0.55))
        self.painter.drawEllipse(QPointF(*at), radius, radius)
        self.painter.drawEllipse(QPointF(*at), radius / 7, radius / 7)
        self.handles.append((at, mark))
        self.taken.append(QRectF(QPointF(*(at - 0.8 * radius)), QPointF(*(at + 0.8 * radius))))
        self._labels.add(at, mark.text, mark.role)

    def _text(self, mark: Labels) -> None:
        colour = self.theme.colour(mark.role)
        for at, text in zip(self.frame.pixels(mark.positions), mark.texts, strict=True):
            if not mark.centred:
                self._labels.add(at, text, mark.role)
            elif np.abs(at).max() < _FAR:
                write(self.painter, text, tuple(at), colour, self.theme.small_text, 0.5)

    def _patches(self, marks: Sequence[Polygons]) -> None:
        """In 3-D, the polygons of all marks are drawn together, from the back to the front."""
        if not marks:
            return
        queue: list[tuple[float, Floats, int, Polygons]] = []
        for mark in marks:
            corners = self.frame.pixels(mark.positions).clip(-_FAR, _FAR)
            real = np.isfinite(corners).all(axis=(1, 2))
            depths = np.zeros(len(corners))
            if isinstance(self.frame, Camera):
                eye, far = self.frame.axes[2], 100 * self.frame.volume.radius
                depths = mark.positions.mean(axis=1) @ eye + mark.draw_order * np.copysign(
                    far, eye[2]
                )
            fills = self._fills(mark)[real].tolist()
            queue += zip(depths[real].tolist(), corners[real], fills, repeat(mark))
        painter, last = self.painter, None
        for _, outline, fill, mark in sorted(queue, key=itemgetter(0)):
            if mark is not last:
                # Smoothing the edges of a mesh would show its seams.
                smooth, last = mark.edged or len(mark.positions) == 1, mark
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
                edge = (
                    QPen(self.theme.colour(mark.role, 0.7), 1) if mark.edged else Qt.PenStyle.NoPen
                )
                painter.setPen(edge)
            painter.setBrush(_brush(fill))
            painter.drawPolygon(_polygon(outline))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _fills(self, mark: Polygons) -> Indices:
        if mark.shades is None:
            return np.full(len(mark.positions), self.theme.colour(mark.role, mark.opacity).rgba())
        colours = self.theme.ramp(mark.role, pale=False)[mark.shades]
        if isinstance(self.frame, Camera):
            normals = np.cross(
                mark.positions[:, 2] - mark.positions[:, 0],
                mark.positions[:, 3] - mark.positions[:, 1],
            )
            facing = np.nan_to_num(normals @ _LIGHT / np.linalg.norm(normals, axis=1))
            colours = colours * (0.84 + 0.18 * facing[:, None])
        return _packed(colours, mark.opacity)
