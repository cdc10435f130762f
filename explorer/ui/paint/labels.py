"""Puts each label beside its anchor, where it hides the least.

The plot is divided into small cells, each with a cost for what has been drawn there. A label tries
24 places round its anchor, and takes the cheapest that no other label has.
"""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.plain_text import draw_text, draw_text_background, elided, text_width
from explorer.ui.paint.primitives import corners_of
from explorer.ui.paint.strokes import clipped_segments
from explorer.ui.theme import Theme

_CELL_SIZE = 4  # pixels
_PADDING_X = 3
_PADDING_Y = 2
_BACKGROUND_OPACITY = 0.72

# A mark with more than this cannot be avoided, and is not worth the time.
_MAX_AVOIDED_DOTS = 150
_MAX_AVOIDED_VERTICES = 600

# A label would rather cross a line than move further out, and rather do that than hide a dot or
# an arrow.
_DOT_CELL_COST = 12
_ARROW_CELL_COST = 5
_LINE_CELL_COST = 1
_DISTANCE_COST = 2.5  # times the squared distance

# The candidate places: eight directions, in order of preference, at each of three distances.
_COMPASS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_DIRECTIONS = np.tile(_COMPASS, (3, 1))
_DISTANCES = np.repeat([1.0, 1.7, 2.7], len(_COMPASS))
# A diagonal steps along both axes, so its steps are shorter.
_STEPS = np.where(_DIRECTIONS.all(axis=1), 0.85, 1.25)
_OFFSETS = _DIRECTIONS * _DISTANCES[:, None] * _STEPS[:, None]
_OFFSET_UNIT = 0.62  # in point diameters: just outside a point
_DISTANCE_COSTS = _DISTANCE_COST * _DISTANCES**2

# A 4 × 4 grid of samples over a dot of radius 1, with shape (2, 16, 1).
_ACROSS_DOT = np.linspace(-0.7, 0.7, 4)
_DOT_SAMPLES = np.stack(np.meshgrid(_ACROSS_DOT, _ACROSS_DOT)).reshape(2, -1, 1)
# Three rows of samples over an arrow: shares of its length, and pixels to its side.
_ARROW_SAMPLES = np.stack(np.meshgrid(np.linspace(0, 1, 100), [-3.0, 0.0, 3.0])).reshape(2, -1)
_LINE_BREAK = np.full((1, 2), np.nan)


class _Label(NamedTuple):
    anchor: Floats
    text: str
    role: Role


class LabelPlacer:
    """Collects one painting's labels and what they should avoid, all in pixels."""

    def __init__(self, plot_rect: QRectF, theme: Theme) -> None:
        self._plot_rect = plot_rect
        self._theme = theme
        self._labels: list[_Label] = []
        self._reserved: list[QRectF] = []
        self._dot_samples: list[Floats] = []
        self._arrow_samples: list[Floats] = []
        self._lines: list[Floats] = []

    def add(self, anchor: Floats, text: str, role: Role) -> None:
        if text and np.isfinite(anchor).all():
            self._labels.append(_Label(anchor, text, role))

    def reserve(self, rect: QRectF) -> None:
        """No label may overlap this."""
        self._reserved.append(rect)

    def is_reserved(self, rect: QRectF) -> bool:
        return any(map(rect.intersects, self._reserved))

    def avoid_dots(self, pixels: Floats, radius: float) -> None:
        if len(pixels) <= _MAX_AVOIDED_DOTS:
            samples = pixels.T[:, None] + radius * _DOT_SAMPLES
            self._dot_samples.append(samples.reshape(2, -1))

    def avoid_arrow(self, tail: Floats, tip: Floats) -> None:
        dx, dy = (tip - tail).tolist()
        length = math.hypot(dx, dy)
        along_and_across = np.array([[dx, -dy / length], [dy, dx / length]])
        self._arrow_samples.append(tail[:, None] + along_and_across @ _ARROW_SAMPLES)

    def avoid_line(self, pixels: Floats) -> None:
        if len(pixels) <= _MAX_AVOIDED_VERTICES:
            self._lines += [pixels, _LINE_BREAK]

    def paint(self, painter: QPainter) -> None:
        """Muted labels choose their places last. A label with no free place is left out."""
        if not self._labels:
            return
        theme = self._theme
        cell_costs = self._cell_costs()
        max_width = self._plot_rect.width() / 1.2
        for label in sorted(self._labels, key=lambda label: label.role == "muted"):
            bold = label.role != "muted"
            text = elided(label.text, theme.text_size, max_width, bold=bold)
            width = text_width(text, theme.text_size, bold=bold) + 2 * _PADDING_X
            height = theme.text_size + 2 * _PADDING_Y
            rect = self._best_place(label.anchor, np.array([width, height]), cell_costs)
            if rect is None:
                continue
            self.reserve(rect)
            draw_text_background(painter, rect, theme.colour("paper", _BACKGROUND_OPACITY))
            start = (rect.left() + _PADDING_X, rect.center().y())
            draw_text(painter, text, start, theme.colour(label.role), theme.text_size, bold=bold)

    def _best_place(self, anchor: Floats, size: Floats, cell_costs: Indices) -> QRectF | None:
        nearest_edges = anchor + _OFFSETS * _OFFSET_UNIT * self._theme.point_size
        top_lefts = nearest_edges + (_DIRECTIONS - 1) * size / 2
        low, high = corners_of(self._plot_rect)
        if ((low <= anchor) & (anchor <= high)).all():
            top_lefts = top_lefts.clip(low, high - size)
        costs = self._covered_costs(top_lefts, size, cell_costs) + _DISTANCE_COSTS
        allowed = self._plot_rect.adjusted(-1, -1, 1, 1)
        for left, top in top_lefts[costs.argsort(kind="stable")].tolist():
            rect = QRectF(left, top, *size)
            if allowed.contains(rect) and not self.is_reserved(rect):
                return rect
        return None

    def _covered_costs(self, top_lefts: Floats, size: Floats, cell_costs: Indices) -> Indices:
        """For each of the (n, 2) places, the total cost of the cells under the label's text."""
        first_columns, first_rows = self._cells_at(top_lefts.T + _PADDING_Y)[:, :, None, None]
        column_count, row_count = (size - 2 * _PADDING_Y) // _CELL_SIZE + 1
        columns = first_columns + np.arange(int(column_count))
        rows = first_rows + np.arange(int(row_count))[:, None]
        cells = rows * cell_costs.shape[1] + columns  # (n, row_count, column_count)
        return cell_costs.take(cells, mode="clip").sum(axis=(1, 2))

    def _cells_at(self, pixels: Floats) -> Indices:
        """(2, n) pixels as columns and rows of cells. NaN goes to the first cell."""
        low, high = corners_of(self._plot_rect)[:, :, None]
        inside = np.fmin(np.fmax(pixels, low), high)
        return ((inside - low) / _CELL_SIZE).astype(int)

    def _cell_costs(self) -> Indices:
        """What it costs to cover each cell, by row and column."""
        row_count = int(self._plot_rect.height() / _CELL_SIZE) + 1
        column_count = int(self._plot_rect.width() / _CELL_SIZE) + 1
        costs = np.zeros((row_count, column_count), np.uint8)
        if self._lines:
            segments = clipped_segments(np.concatenate(self._lines), self._plot_rect)
            columns, rows = self._cells_at(_samples_along(segments))
            costs[rows, columns] = _LINE_CELL_COST
        kinds = [(self._arrow_samples, _ARROW_CELL_COST), (self._dot_samples, _DOT_CELL_COST)]
        for samples, cost in kinds:
            if samples:
                columns, rows = self._cells_at(np.concatenate(samples, axis=1))
                costs[rows, columns] = cost
        return costs


def _samples_along(segments: Floats) -> Floats:
    """(2, m) pixels along the (4, n) segments, about a cell apart."""
    starts = segments[:2]
    moves = segments[2:] - starts
    counts = (np.hypot(*moves) / _CELL_SIZE).astype(int) + 1
    first_samples = counts.cumsum() - counts
    index_in_segment = np.arange(counts.sum()) - first_samples.repeat(counts)
    strides = (moves / counts).repeat(counts, axis=1)
    return starts.repeat(counts, axis=1) + index_in_segment * strides
