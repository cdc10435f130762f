"""Paints a figure's marks, each kind in its turn."""

import math
from dataclasses import replace
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from explorer.core.figures import (
    Arrow,
    BoxAxes,
    Curve,
    Dots,
    Handle,
    HeightField,
    Labels,
    Mark,
    NetworkDiagram,
    Polygons,
    Sphere,
)
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.box_axes import BoxAxesLayout, PlacedText, lay_out_box
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.diagram import DiagramPainter
from explorer.ui.paint.fills import paint_polygons
from explorer.ui.paint.labels import LabelPlacer
from explorer.ui.paint.layout import FigureLayout, handle_radius
from explorer.ui.paint.plain_text import draw_text, text_width
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.primitives import MAX_PIXEL, draw_polygon
from explorer.ui.paint.strokes import BACKGROUND_ROLES, draw_line, line_width
from explorer.ui.paint.surface import surface_image
from explorer.ui.paint.symbols import draw_dots

MarkT = TypeVar("MarkT", bound=Mark)

_MAX_MINOR_WIDTH = 0.5  # curves up to this width, such as residuals, always go under the points
_MAX_POINTS_OVER_FIT = 40  # more can form a cluster that would hide it
_HIDDEN_WIDTH = 0.4  # of a boundary that lies behind a solid surface, and is dashed over it
_HALO_MARGINS = 1.2  # both together, in widths of a fitted line
_KEY_MARK_REACH = 0.8  # from its middle, in diameters of a disc
_CONTOUR_OPACITY = 0.3  # so that a line on a surface takes on the surface's colour
_ON_VERTEX = 1e-3  # pixels
_TEXT_ANGLE_STEP = 10  # degrees; Qt draws glyphs quickly only at angles that it has just used
# In lengths of an arrow's head.
_HEAD_HALF_WIDTH = 0.4
_SHAFT_SETBACK = 0.8  # the shaft ends inside the head, so that the tip stays sharp


class MarkPainter:
    """Serves for one painting. It notes what it draws, so that the labels can keep clear."""

    def __init__(self, painter: QPainter, layout: FigureLayout) -> None:
        self._painter = painter
        self._layout = layout
        self._transform = layout.transform
        self._theme = layout.theme
        self._labels = LabelPlacer(layout.plot_rect, layout.theme)
        self._labels.reserve(layout.legend.rect)
        self._key_marks: list[QRectF] = []
        self._curve_pixels: list[Floats] = []
        self._unpainted = list(layout.figure.marks)

    def paint(self, points: PointLayer | None) -> None:
        """From the bottom up. Dots cover curves, unless a crowd of points would hide them."""
        box_layouts = [self._lay_out_box(box) for box in self._marks(BoxAxes)]
        for box_layout in box_layouts:
            box_layout.paint_lines(self._painter)
        for height_field in self._marks(HeightField):
            self._paint_surface(height_field)
        for diagram in self._marks(NetworkDiagram):
            DiagramPainter(self._painter, diagram, self._layout.plot_rect, self._theme).paint()

        crowded = points is not None and points.crowded
        may_hide_fit = points is not None and points.count > _MAX_POINTS_OVER_FIT
        under_polygons = []
        under_dots = []
        over_dots = []
        for curve in self._marks(Curve):
            if curve.role == "frame":
                under_polygons.append(curve)
            elif curve.width > _MAX_MINOR_WIDTH and (crowded or (may_hide_fit and curve.is_fit)):
                over_dots.append(curve)
            else:
                under_dots.append(curve)

        for curve in under_polygons:
            self._paint_curve(curve)
        paint_polygons(self._painter, self._marks(Polygons), self._transform, self._theme)
        for sphere in self._marks(Sphere):
            self._paint_sphere(sphere)
        for curve in under_dots:
            self._paint_curve(curve)
        if points is not None:
            self._paint_points(points)
        for dots in self._marks(Dots):
            self._paint_dots(dots)
        for curve in over_dots:
            self._paint_halo(curve)
        for curve in over_dots:
            self._paint_curve(curve)
        for arrow in self._marks(Arrow):
            self._paint_arrow(arrow)
        for pixel, handle in self._layout.handles:
            self._paint_handle(handle, pixel)
        for labels in self._marks(Labels):
            self._paint_labels(labels)
        for box_layout in box_layouts:
            box_layout.paint_texts(self._painter)
        self._labels.paint(self._painter)

    def _marks(self, kind: type[MarkT]) -> list[MarkT]:
        return [mark for mark in self._unpainted if isinstance(mark, kind)]

    def _lay_out_box(self, box: BoxAxes) -> BoxAxesLayout:
        assert isinstance(self._transform, Camera)
        return lay_out_box(box, self._transform, self._theme)

    def _paint_surface(self, height_field: HeightField) -> None:
        """Paints what lies behind it, then itself and its plane. That leaves what is in front."""
        assert isinstance(self._transform, Camera)
        image = surface_image(self._painter, height_field, self._transform, self._theme)
        planes = self._marks(Polygons)
        in_front: list[Mark] = []
        beyond_plane: list[Dots] = []
        for mark in self._unpainted:
            if isinstance(mark, Curve):
                hidden_curve, shown_curve = image.split(mark)
                if height_field.opacity < 1 and mark.role not in BACKGROUND_ROLES:
                    self._paint_curve(hidden_curve)
                elif mark.role == "boundary":
                    in_front.append(replace(hidden_curve, width=_HIDDEN_WIDTH, dashed=True))
                in_front.append(shown_curve)
            elif isinstance(mark, Dots) and mark.role != "highlight":
                hidden_dots, shown_dots = image.split(mark)
                self._paint_dots(hidden_dots)  # even a solid surface may cover only part of one
                far_dots, near_dots = image.split_at_plane(shown_dots)
                beyond_plane.append(far_dots)
                in_front.append(near_dots)
            elif not isinstance(mark, Polygons):
                in_front.append(mark)
        self._unpainted = in_front

        image.paint(self._painter, image.whole)
        for dots in beyond_plane:
            self._paint_dots(dots)
        paint_polygons(self._painter, planes, self._transform, self._theme)
        if image.before_plane is not None:
            image.paint(self._painter, image.before_plane)

    def _paint_curve(self, curve: Curve) -> None:
        pixels = self._transform.pixels(curve.positions)
        opacity = _CONTOUR_OPACITY if curve.role == "contour" else 1.0
        colour = self._theme.colour(curve.role, opacity)
        width = line_width(curve, self._theme)
        draw_line(self._painter, pixels, self._transform.rect, colour, width, dashed=curve.dashed)
        self._curve_pixels.append(pixels)
        if curve.role not in BACKGROUND_ROLES:
            self._labels.avoid_line(pixels)

    def _paint_halo(self, curve: Curve) -> None:
        """Separate segments, such as residuals, get none."""
        span = self._layout.figure.halo_span
        xs = curve.positions[:, 0]
        if span is None or np.isnan(xs).any():
            return
        left, right = span
        pixels = self._transform.pixels(curve.positions[(left <= xs) & (xs <= right)])
        width = line_width(curve, self._theme) + _HALO_MARGINS * self._theme.line_width
        draw_line(self._painter, pixels, self._transform.rect, self._theme.colour("paper"), width)

    def _paint_sphere(self, sphere: Sphere) -> None:
        """An orthographic camera sees a circle. It is deepest at the rim, as a glass ball is."""
        assert isinstance(self._transform, Camera)
        centre = QPointF(*self._transform.pixels(sphere.positions))
        radius = sphere.radius * self._transform.scale
        if not 0 < radius < MAX_PIXEL:
            return
        gradient = QRadialGradient(centre, radius, centre - QPointF(radius, radius) * 0.35)
        gradient.setColorAt(0, self._theme.colour(sphere.role, 0.02))
        gradient.setColorAt(1, self._theme.colour(sphere.role, 0.26))
        self._painter.setPen(QPen(self._theme.colour(sphere.role, 0.7), 1))
        self._painter.setBrush(gradient)
        self._painter.drawEllipse(centre, radius, radius)

    def _paint_backed_text(self, text: str, centre: Floats, colour: QColor) -> None:
        """It is left out if there is no room among the key marks, and the texts so far."""
        size = self._theme.small_text_size
        rect = QRectF(0, 0, text_width(text, size) + 4, size + 2)
        rect.moveCenter(QPointF(*centre))
        placed = PlacedText(text, rect, self._degrees_along_curve(centre))
        covered = placed.outline().boundingRect()
        if self._labels.is_reserved(covered.adjusted(2, 2, -2, -2)):  # its paper alone may overlap
            return
        if any(map(covered.intersects, self._key_marks)):
            return
        self._labels.reserve(covered)
        self._painter.save()
        self._painter.translate(rect.center().toPoint())
        self._painter.rotate(placed.degrees)
        self._painter.fillRect(rect.translated(-rect.center()), self._theme.colour("paper", 0.8))
        draw_text(self._painter, text, (0, 0), colour, size, align="centre")
        self._painter.restore()

    def _degrees_along_curve(self, pixel: Floats) -> float:
        """A text on a vertex runs along its curve, so that it belongs to that one alone."""
        for pixels in self._curve_pixels:
            for row in np.flatnonzero(np.abs(pixels[:, 0] - pixel[0]) < _ON_VERTEX):
                if abs(pixels[row, 1] - pixel[1]) < _ON_VERTEX:
                    return _degrees_through(pixels[max(row - 1, 0) : row + 2])
        return 0.0

    def _paint_points(self, points: PointLayer) -> None:
        if points.pixmap is not None:
            self._painter.drawPixmap(self._transform.rect.topLeft(), points.pixmap)
        self._paint_dots(points.dots)

    def _paint_dots(self, dots: Dots) -> None:
        if not len(dots.positions):
            return
        pixels = self._transform.pixels(dots.positions)
        draw_dots(self._painter, dots, pixels, self._transform.rect, self._theme)
        radius = self._theme.point_size * (0.55 if dots.shape == "disc" else 1)
        self._labels.avoid_dots(pixels, radius)
        if len(pixels) == 1:  # a mark on its own, such as an optimum, which no value may cover
            reach = _KEY_MARK_REACH * self._theme.point_size * dots.size
            self._key_marks.append(_square_about(pixels[0], reach))

    def _paint_arrow(self, arrow: Arrow) -> None:
        tail, tip = self._transform.pixels(arrow.positions)
        self._labels.add(tip, arrow.text, arrow.role)
        length = float(np.hypot(*(tip - tail)))
        if not 1 < length < np.inf:
            return
        colour = self._theme.colour(arrow.role)
        width = line_width(arrow, self._theme)
        head_length = min(3.2 * width + 5, length)
        back = (tail - tip) / length * head_length  # from the tip to the base of the head
        shaft = np.array([tail, tip + _SHAFT_SETBACK * back])
        draw_line(self._painter, shaft, self._transform.rect, colour, width)
        if np.abs(tip).max() >= MAX_PIXEL:
            return
        side = np.array([-back[1], back[0]]) * _HEAD_HALF_WIDTH
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour)
        draw_polygon(self._painter, np.array([tip, tip + back + side, tip + back - side]))
        self._labels.avoid_dots(np.array([tip + back / 2]), radius=2 * width + 3)
        if arrow.width < 1:
            self._labels.avoid_line(np.array([tail, tip]))
        else:
            self._labels.avoid_arrow(tail, tip)

    def _paint_handle(self, handle: Handle, pixel: Floats) -> None:
        """A ring with a dot in its middle."""
        radius = handle_radius(self._theme)
        centre = QPointF(*pixel)
        self._painter.setPen(QPen(self._theme.colour(handle.role), radius / 3.6))
        self._painter.setBrush(self._theme.colour("paper", 0.55))
        self._painter.drawEllipse(centre, radius, radius)
        self._painter.drawEllipse(centre, radius / 7, radius / 7)
        self._labels.reserve(_square_about(pixel, 0.8 * radius))
        self._key_marks.append(_square_about(pixel, radius))
        self._labels.add(pixel, handle.text, handle.role)

    def _paint_labels(self, labels: Labels) -> None:
        """Centred texts are drawn at once. The others wait until all the marks are known."""
        colour = self._theme.colour(labels.role)
        size = self._theme.small_text_size
        pixels = self._transform.pixels(labels.positions)
        for pixel, text in zip(pixels, labels.texts, strict=True):
            if not labels.centred:
                self._labels.add(pixel, text, labels.role)
            elif not np.abs(pixel).max() < MAX_PIXEL:
                continue
            elif labels.backed:
                self._paint_backed_text(text, pixel, colour)
            else:
                draw_text(self._painter, text, tuple(pixel), colour, size, align="centre")


def _degrees_through(pixels: Floats) -> float:
    """The slope of a few vertices, at which a text is the right way up."""
    unbroken = pixels[np.isfinite(pixels).all(axis=1)]
    across, down = (unbroken[-1] - unbroken[0]).tolist()
    degrees = _TEXT_ANGLE_STEP * round(math.degrees(math.atan2(down, across)) / _TEXT_ANGLE_STEP)
    return (degrees + 90) % 180 - 90


def _square_about(pixel: Floats, reach: float) -> QRectF:
    x, y = pixel.tolist()
    return QRectF(x - reach, y - reach, 2 * reach, 2 * reach)
