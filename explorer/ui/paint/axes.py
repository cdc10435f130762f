"""A flat figure's ticks, grid and axis names. They seldom change, so their places are kept."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure
from explorer.ui.paint.plain_text import shortened, text_width, write
from explorer.ui.paint.transforms import Transform2D, ticks
from explorer.ui.theme import Theme

EDGE = 8

Ticks = list[tuple[float, str]]


def _x_ticks(bounds: Bounds, log: bool, width: float, size: int) -> Ticks:
    least, gap = (2.2, 0.6) if log else (3.6, 1.4)
    trial = ticks(bounds.left, bounds.right, width / (least * size), log)
    widest = max((text_width(text, size) for _, text in trial), default=0)
    return ticks(bounds.left, bounds.right, width / max(least * size, widest + gap * size), log)


def _y_ticks(bounds: Bounds, log: bool, height: float, size: int) -> Ticks:
    """Powers of ten may stand closer than other ticks, so that none of a few is skipped."""
    decades = log and 1.5 < bounds.top - bounds.bottom < 9
    return ticks(bounds.bottom, bounds.top, height / ((1.1 if decades else 3) * size), log)


@lru_cache(maxsize=16)
def widest_y_tick(bounds: Bounds, log: bool, height: float, size: int) -> float:
    return max(
        (text_width(text, size) for _, text in _y_ticks(bounds, log, height, size)), default=0
    )


@dataclass(frozen=True)
class _Ruling:
    ticks: tuple[Ticks, Ticks]  # in pixels
    lines: dict[float, list[QLineF]]  # by strength


@lru_cache(maxsize=16)
def _ruling(
    edges: tuple[float, ...],
    bounds: Bounds,
    logs: tuple[bool, ...],
    shown: tuple[bool, ...],
    size: int,
) -> _Ruling:
    left, top, width, height = edges
    frame, ruling = Transform2D(QRectF(left, top, width, height), bounds), _Ruling(([], []), {})
    for axis, find in enumerate((_x_ticks, _y_ticks)):
        found = find(bounds, logs[axis], edges[2 + axis], size) * shown[axis]
        places = frame.pixels(np.array([value for value, _ in found], float)[:, None])[
            :, axis
        ].round()
        for (value, text), at in zip(found, places.tolist(), strict=True):
            line = QLineF(left, at, left + width, at) if axis else QLineF(at, top, at, top + height)
            strength = 0.26 if value == 0 and not logs[axis] else 0.065
            ruling.lines.setdefault(strength, []).append(line)
            ruling.ticks[axis].append((at, text))
    return ruling


def _ruling_of(figure: Figure, frame: Transform2D, theme: Theme) -> _Ruling:
    return _ruling(frame.rect.getRect(), frame.bounds, figure.logs, figure.ticks, theme.small_text)


def paint_grid(painter: QPainter, figure: Figure, frame: Transform2D, theme: Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for strength, lines in _ruling_of(figure, frame, theme).lines.items():
        painter.setPen(QPen(theme.colour("ink", strength), 1))
        painter.drawLines(lines)
    painter.setPen(QPen(theme.colour("edge"), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(frame.rect)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def paint_names(
    painter: QPainter, figure: Figure, frame: Transform2D, rect: QRectF, theme: Theme
) -> None:
    plot, size, muted = frame.rect, theme.small_text, theme.colour("muted")
    xs, ys = _ruling_of(figure, frame, theme).ticks
    for at, text in xs:
        half = text_width(text, size) / 2
        if rect.left() + half < at < rect.right() - half:
            write(painter, text, (at, plot.bottom() + 0.9 * size), muted, size, 0.5)
    for at, text in ys:
        level = max(at, plot.top() + 0.3 * size)  # clear of the title
        write(painter, text, (plot.left() - 0.4 * size, level), muted, size, 1)
    ink, (across, up) = theme.colour("ink"), figure.labels
    across, up = shortened(across, size, plot.width()), shortened(up, size, plot.height())
    write(painter, across, (plot.center().x(), plot.bottom() + 2.2 * size), ink, size, 0.5)
    turned = len(up) > 2
    painter.save()
    painter.translate(rect.left() + EDGE + 0.45 * size, plot.center().y())
    painter.rotate(-90 * turned)
    write(painter, up, (0, 0), ink, size, 0.5)
    painter.restore()
