"""Paints a network diagram: the edges, a thumbnail for each node, and their names."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from explorer.core import formatting
from explorer.core.figures import SHADES, DiagramNode, NetworkDiagram, edge_width
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.diagram_layout import LINE_HEIGHT, lay_out_diagram
from explorer.ui.paint.plain_text import draw_text, draw_text_background, elided, text_width
from explorer.ui.paint.primitives import pack_colours
from explorer.ui.paint.strokes import draw_line
from explorer.ui.paint.symbols import draw_symbol
from explorer.ui.theme import Theme

_THUMBNAIL_STRENGTH = 0.72  # of the deepest colour, where 0 is the paper
_FAINTEST_STRENGTH = 0.5  # so that a small weight's edge still shows on a projector
_FADED_STRENGTH = 0.2  # of the other units' edges, while one unit is highlighted
_WEIGHT_DIGITS = 3
_WEIGHT_DECIMALS = 2
_MAX_UNITS_WITH_NUMBERS = 2  # with more, only the highlighted unit's weights are printed
_MIN_NAMED_SIDE = 3.2  # in text sizes: a name would cover a smaller thumbnail
_NAME_WIDTH_SHARE = 0.36  # of the plot
_TEXT_PADDING = 3  # pixels
_CLEARANCE = 1  # pixels of paper above and below a node, against the edges that pass it
_BACKING_OPACITY = 0.85

# An edge is an S-curve, which leaves and arrives level.
_ALONG = np.linspace(0, 1, 25)
_S_CURVE = np.column_stack([_ALONG, _ALONG**2 * (3 - 2 * _ALONG)])
# Where a weight is printed, along an edge: near the hidden unit, where the edges have spread out.
_INPUT_NUMBER_AT = 15
_OUTPUT_NUMBER_AT = 10
_PORT_SPREAD = 0.5  # edges meet a node along this share of its side
_UNIT_PORT_SPREAD = 0.24  # narrow enough to pass between two staggered units


class _Edge(NamedTuple):
    unit: int
    weight: float
    pixels: Floats
    number_at: QPointF


class DiagramPainter:
    """Serves for one painting."""

    def __init__(
        self, painter: QPainter, diagram: NetworkDiagram, plot_rect: QRectF, theme: Theme
    ) -> None:
        self._painter = painter
        self._diagram = diagram
        self._rect = plot_rect
        self._theme = theme
        self._layout = lay_out_diagram(diagram, plot_rect, theme)

    def paint(self) -> None:
        diagram = self._diagram
        layout = self._layout
        # The highlighted unit's edges go on top, and otherwise strong ones cover faint ones.
        edges = sorted(
            self._edges(), key=lambda edge: (edge.unit == diagram.highlighted, abs(edge.weight))
        )
        for edge in edges:
            self._paint_edge(edge)
        for node, rect in zip(diagram.inputs, layout.inputs, strict=True):
            self._paint_node(node, rect)
        for unit, (node, rect) in enumerate(zip(diagram.hidden, layout.hidden, strict=True)):
            self._paint_node(node, rect, highlighted=unit == diagram.highlighted)
        self._paint_node(diagram.output, layout.output)
        if layout.has_text:
            self._paint_headings()
            self._paint_names()
            self._paint_weights(edges)

    def _edges(self) -> Iterator[_Edge]:
        layout = self._layout
        block = layout.hidden_block
        unit_count = len(layout.hidden)
        for unit, rect in enumerate(layout.hidden):
            weights = self._diagram.hidden[unit].weights
            for index, source in enumerate(layout.inputs):
                start = (source.right(), _port(source, unit, unit_count))
                y = _port(rect, index, len(weights), _UNIT_PORT_SPREAD)
                curve = _s_curve(start, (block.left(), y))
                pixels = np.vstack([curve, (rect.center().x(), y)])
                yield _Edge(unit, weights[index], pixels, QPointF(*curve[_INPUT_NUMBER_AT]))
            end = (layout.output.left(), _port(layout.output, unit, unit_count))
            curve = _s_curve((block.right(), rect.center().y()), end)
            pixels = np.vstack([rect.center().toTuple(), curve])
            weight = self._diagram.output.weights[unit]
            yield _Edge(unit, weight, pixels, QPointF(*curve[_OUTPUT_NUMBER_AT]))

    def _paint_edge(self, edge: _Edge) -> None:
        """One that would be under a pixel wide fades instead."""
        width = self._theme.line_width * edge_width(edge.weight)
        if not width > 0:
            return
        strength = float(np.clip(width, _FAINTEST_STRENGTH, 1.0))
        if self._diagram.highlighted not in (None, edge.unit):
            strength *= _FADED_STRENGTH
        role = self._diagram.role if edge.weight > 0 else self._diagram.negative_role
        colour = QColor.fromRgba(int(_tints(self._theme, role)[round(strength * SHADES)]))
        draw_line(self._painter, edge.pixels, self._rect, colour, max(width, 1.0))

    def _paint_node(self, node: DiagramNode, rect: QRectF, *, highlighted: bool = False) -> None:
        painter = self._painter
        theme = self._theme
        ramp = _two_sided_ramp(theme, self._diagram.negative_role, self._diagram.role)
        shades = np.rint((node.thumbnail[::-1] + 1) * SHADES).astype(int)  # top row first
        image = ndarray_to_qimage(ramp.take(shades, mode="clip"), QImage.Format.Format_RGB32)
        painter.fillRect(rect.adjusted(0, -_CLEARANCE, 0, _CLEARANCE), theme.colour("paper"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(rect, image)

        outline = QPen(theme.colour("muted"), 1)
        if highlighted:
            outline = QPen(theme.colour("ink"), theme.line_width)
        outline.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(outline)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5))  # through the middles of pixels
        for across, up in self._diagram.positions.tolist():
            centre = rect.bottomLeft() + QPointF(across * rect.width(), -up * rect.height())
            draw_symbol(painter, centre, theme, "ink", "disc", theme.point_size / 1.5)

    def _paint_headings(self) -> None:
        size = self._theme.small_text_size
        colour = self._theme.colour("muted")
        rect = self._rect
        line_height = LINE_HEIGHT * size
        top = min(self._layout.hidden_block.top(), self._layout.inputs[0].top() - line_height)
        y = top - line_height / 2
        inputs, hidden, output = self._diagram.headings
        draw_text(self._painter, hidden, (rect.center().x(), y), colour, size, align="centre")
        room = (rect.width() - text_width(hidden, size) - size) / 2
        draw_text(self._painter, elided(inputs, size, room), (rect.left(), y), colour, size)
        draw_text(self._painter, output, (rect.right(), y), colour, size, align="right")

    def _paint_names(self) -> None:
        """The first input's goes above it and the second's below, clear of most edges."""
        diagram = self._diagram
        layout = self._layout
        size = self._theme.small_text_size
        half_line = QPointF(0, LINE_HEIGHT * size / 2)
        for index, (node, rect) in enumerate(zip(diagram.inputs, layout.inputs, strict=True)):
            anchor = rect.bottomLeft() + half_line if index else rect.topLeft() - half_line
            self._paint_text(node.name, anchor, "left")
        self._paint_text(diagram.output.name, layout.output.bottomRight() + half_line, "right")
        for node, rect in zip(diagram.hidden, layout.hidden, strict=True):
            if rect.width() >= _MIN_NAMED_SIDE * size:
                corner = rect.topLeft() + QPointF(_TEXT_PADDING, _TEXT_PADDING + size / 2)
                ink = self._theme.colour("ink")
                draw_text(self._painter, node.name, (corner.x(), corner.y()), ink, size)

    def _paint_weights(self, edges: list[_Edge]) -> None:
        diagram = self._diagram
        shows_all = diagram.highlighted is None and len(diagram.hidden) <= _MAX_UNITS_WITH_NUMBERS
        for edge in edges:
            if shows_all or edge.unit == diagram.highlighted:
                text = formatting.number(round(edge.weight, _WEIGHT_DECIMALS), _WEIGHT_DIGITS)
                self._paint_text(text, edge.number_at, "centre")

    def _paint_text(
        self, text: str, anchor: QPointF, align: Literal["left", "centre", "right"]
    ) -> None:
        """On a patch of paper, since edges may pass behind it."""
        theme = self._theme
        size = theme.small_text_size
        line = elided(text, size, _NAME_WIDTH_SHARE * self._rect.width())
        width = text_width(line, size)
        left = anchor.x() - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        backing = QRectF(left, anchor.y() - size / 2, width, size)
        backing.adjust(-_TEXT_PADDING, -1, _TEXT_PADDING, 1)
        draw_text_background(self._painter, backing, theme.colour("paper", _BACKING_OPACITY))
        draw_text(self._painter, line, (left, anchor.y()), theme.colour("ink"), size)


def _port(node: QRectF, index: int, count: int, spread: float = _PORT_SPREAD) -> float:
    """The height at which one of `count` edges meets a node."""
    return node.center().y() + ((index + 0.5) / count - 0.5) * spread * node.height()


def _s_curve(start: tuple[float, float], end: tuple[float, float]) -> Floats:
    return np.add(start, _S_CURVE * np.subtract(end, start))


@cache
def _tints(theme: Theme, role: Role, deepest: float = 1.0) -> Indices:
    """SHADES + 1 opaque colours as 0xAARRGGBB, from the paper to a strength of the role's own."""
    paper = np.array(theme.colour("paper").getRgb())[:3]
    full = np.array(theme.colour(role).getRgb())[:3]
    return pack_colours(paper + np.outer(np.linspace(0, deepest, SHADES + 1), full - paper))


@cache
def _two_sided_ramp(theme: Theme, negative: Role, positive: Role) -> Indices:
    """2·SHADES + 1 colours, with the paper in the middle."""
    below = _tints(theme, negative, _THUMBNAIL_STRENGTH)[:0:-1]
    return np.concatenate([below, _tints(theme, positive, _THUMBNAIL_STRENGTH)])
