"""Puts each label beside its place, where it hides the least."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.plain_text import plate, shortened, text_width, write
from explorer.ui.paint.strokes import clipped, corners_of
from explorer.ui.theme import Theme

_CELL = 4  # pixels
_FEW_DOTS, _FEW_CORNERS = 150, 600  # a crowd cannot be avoided, and is not worth the time
_DOT, _LINE, _STEP_AWAY = 12, 1, 2.5  # costs: of a covered cell, and of moving further out
# The directions in which a label may sit, in order of preference.
_SIDES = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_REACHES = np.repeat([1.0, 1.7, 2.7], len(_SIDES))[:, None]
_WAYS = np.tile(_SIDES, (3, 1))
_OFFSETS = _WAYS * _REACHES * np.where(_WAYS.all(axis=1), 0.85, 1.25)[:, None]
_AWAY = _STEP_AWAY * _REACHES[:, 0] ** 2
_ACROSS_A_DOT = np.stack(np.meshgrid(*[np.linspace(-0.7, 0.7, 4)] * 2)).reshape(2, -1, 1)
_GAP = np.full((1, 2), np.nan)


@dataclass
class LabelPlacer:
    """Is told what has been drawn, in pixels, and then writes the labels round it."""

    rect: QRectF
    theme: Theme
    taken: list[QRectF]  # where no label may go
    _labels: list[tuple[Floats, str, str]] = field(default_factory=list)
    _dots: list[Floats] = field(default_factory=list)
    _lines: list[Floats] = field(default_factory=list)

    def add(self, at: Floats, text: str, role: Role) -> None:
        if text and np.isfinite(at).all():
            self._labels.append((at, text, role))

    def avoid_dots(self, pixels: Floats, radius: float) -> None:
        if len(pixels) <= _FEW_DOTS:
            self._dots.append((pixels.T[:, None] + radius * _ACROSS_A_DOT).reshape(2, -1))

    def avoid_line(self, pixels: Floats) -> None:
        if len(pixels) <= _FEW_CORNERS:
            self._lines += pixels, _GAP

    def paint(self, painter: QPainter) -> None:
        """Muted labels come last. One with no free side is left out."""
        if not self._labels:
            return
        theme, costs = self.theme, self._costs()
        for at, text, role in sorted(self._labels, key=lambda label: label[2] == "muted"):
            bold = role != "muted"
            text = shortened(text, theme.text, self.rect.width() / 1.2, bold)
            size = np.array([text_width(text, theme.text, bold) + 6, theme.text + 4])
            if spot := self._best_spot(at, size, costs):
                self.taken.append(spot)
                plate(painter, spot, theme.colour("paper", 0.72))
                start = spot.left() + 3, spot.center().y()
                write(painter, text, start, theme.colour(role), theme.text, 0, bold)

    def _best_spot(self, at: Floats, size: Floats, costs: Indices) -> QRectF | None:
        corners = at + _OFFSETS * 0.62 * self.theme.point + (_WAYS - 1) * size / 2
        low, high = corners_of(self.rect)
        if ((low <= at) & (at <= high)).all():
            corners = corners.clip(low, high - size)
        columns, rows = self._cells(corners.T + 2)[:, :, None, None]
        width, height = (size - 4) // _CELL + 1
        columns, rows = columns + np.arange(int(width)), rows + np.arange(int(height))[:, None]
        covered = costs.take(rows * costs.shape[1] + columns, mode="clip").sum(axis=(1, 2))
        for left, top in corners[(covered + _AWAY).argsort(kind="stable")].tolist():
            spot = QRectF(left, top, *size)
            inside = self.rect.adjusted(-1, -1, 1, 1).contains(spot)
            if inside and not any(map(spot.intersects, self.taken)):
                return spot
        return None

    def _cells(self, pixels: Floats) -> Floats:
        """Both have a row of x and a row of y. What is not a number goes to a corner."""
        low, high = corners_of(self.rect)[:, :, None]
        return ((np.fmin(np.fmax(pixels, low), high) - low) / _CELL).astype(int)

    def _costs(self) -> Indices:
        """What it costs to cover each cell."""
        shape = int(self.rect.height() / _CELL) + 1, int(self.rect.width() / _CELL) + 1
        costs = np.zeros(shape, np.uint8)
        if self._lines:
            x, y = self._cells(_along(clipped(np.concatenate(self._lines), self.rect)))
            costs[y, x] = _LINE
        if self._dots:
            x, y = self._cells(np.concatenate(self._dots, axis=1))
            costs[y, x] = _DOT
        return costs


def _along(segments: Floats) -> Floats:
    """Places along them, about a cell apart."""
    moves = segments[2:] - segments[:2]
    counts = (np.hypot(*moves) / _CELL).astype(int) + 1
    steps = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    return segments[:2].repeat(counts, axis=1) + steps * (moves / counts).repeat(counts, axis=1)
