"""Puts each label beside its place, where it hides the least."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.maths.arrays import Floats
from explorer.ui.paint.lettering import plate, shortened, text_width, write
from explorer.ui.paint.strokes import clipped, corners_of
from explorer.ui.theme import Style

_CELL = 4  # pixels
_FEW_DOTS, _FEW_CORNERS = 150, 600  # a crowd cannot be avoided, and is not worth the time
_DOT, _LINE, _STEP_AWAY = 12.0, 1.0, 2.5  # costs: of a covered cell, and of moving further out
# The directions in which a label may sit, in order of preference.
_SIDES = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_REACHES = np.repeat([1.0, 1.7, 2.7], len(_SIDES))[:, None]
_WAYS = np.tile(_SIDES, (3, 1))
_OFFSETS = _WAYS * _REACHES * np.where(_WAYS.all(axis=1), 0.85, 1.25)[:, None]


@dataclass
class Labeller:
    """Is told what has been drawn, in pixels, and then writes the labels round it."""

    rect: QRectF
    style: Style
    taken: list[QRectF]  # where no label may go
    _labels: list[tuple[Floats, str, str]] = field(default_factory=list)
    _dots: list[tuple[Floats, float]] = field(default_factory=list)
    _lines: list[Floats] = field(default_factory=list)

    def add(self, at: Floats, text: str, role: str) -> None:
        if text and np.isfinite(at).all():
            self._labels.append((at, text, role))

    def avoid_dots(self, pixels: Floats, radius: float) -> None:
        if len(pixels) <= _FEW_DOTS:
            self._dots.append((pixels, radius))

    def avoid_line(self, pixels: Floats) -> None:
        if len(pixels) <= _FEW_CORNERS:
            self._lines.append(pixels)

    def paint(self, painter: QPainter) -> None:
        """Muted labels come last. One with no free side is left out."""
        if not self._labels:
            return
        style, totals = self.style, self._summed_costs()
        for at, text, role in sorted(self._labels, key=lambda label: label[2] == "muted"):
            bold = role != "muted"
            text = shortened(text, style.text, self.rect.width() / 1.2, bold)
            size = np.array([text_width(text, style.text, bold) + 6, style.text + 4])
            if spot := self._best_spot(at, size, totals):
                self.taken.append(spot)
                plate(painter, spot, style.colour("paper", 0.72))
                start = spot.left() + 3, spot.center().y()
                write(painter, text, start, style.colour(role), style.text, 0, bold)

    def _best_spot(self, at: Floats, size: Floats, totals: Floats) -> QRectF | None:
        corners = at + _OFFSETS * 0.62 * self.style.point + (_WAYS - 1) * size / 2
        low, high = corners_of(self.rect)
        if ((low <= at) & (at <= high)).all():
            corners = corners.clip(low, high - size)
        (x0, y0), (x1, y1) = self._cells(corners + 2).T, self._cells(corners + size - 2).T + 1
        costs = totals[y1, x1] - totals[y0, x1] - totals[y1, x0] + totals[y0, x0]
        costs = costs + _STEP_AWAY * _REACHES[:, 0] ** 2
        for left, top in corners[np.argsort(costs, kind="stable")].tolist():
            spot = QRectF(left, top, *size)
            inside = self.rect.adjusted(-1, -1, 1, 1).contains(spot)
            if inside and not any(map(spot.intersects, self.taken)):
                return spot
        return None

    def _cells(self, pixels: Floats) -> Floats:
        low, high = corners_of(self.rect)
        return ((pixels.clip(low, high) - low) / _CELL).astype(int)

    def _summed_costs(self) -> Floats:
        """A summed-area table, so that any rectangle's cost is four look-ups."""
        costs = np.zeros((int(self.rect.height() / _CELL) + 2, int(self.rect.width() / _CELL) + 2))
        x, y = self._cells(_along(self._lines, self.rect)).T
        costs[y + 1, x + 1] = _LINE
        for pixels, radius in self._dots:
            steps = np.linspace(-0.7, 0.7, 4) * radius
            spread = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 1, 2)
            x, y = self._cells(np.nan_to_num(pixels + spread).reshape(-1, 2)).T
            costs[y + 1, x + 1] = _DOT
        return costs.cumsum(axis=0).cumsum(axis=1)


def _along(lines: Sequence[Floats], rect: QRectF) -> Floats:
    """Places along the lines, about a cell apart."""
    rows = np.vstack([np.zeros((0, 2)), *(part for line in lines for part in (line, [np.nan] * 2))])
    starts, ends = clipped(rows[:-1], rows[1:], rect)
    counts = (np.hypot(*(ends - starts).T) / _CELL).astype(int) + 1
    owner = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(len(owner)) - (counts.cumsum() - counts)[owner]) / counts[owner]
    return starts[owner] + share[:, None] * (ends - starts)[owner]
