"""Lines as separate segments, which Qt draws several times faster than one thick path.

They are clipped and dashed here, because Qt can hang on a dashed line that runs far off screen.
"""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.maths.arrays import Floats

_MOST_DASHES = 4000
_lines = PrimitiveArray(QLineF, 4)


def stroke(
    painter: QPainter,
    pixels: Floats,
    rect: QRectF,
    colour: QColor,
    width: float,
    dashed: bool = False,
) -> None:
    starts, ends = clipped(pixels[:-1], pixels[1:], rect.adjusted(-9, -9, 9, 9))
    if dashed and len(starts):
        starts, ends = _dashes(starts, ends, 2.6 * width + 3)
    if not len(starts):
        return
    _lines.resize(len(starts))
    _lines.ndarray()[:] = np.hstack([starts, ends])
    # Square caps fill the joints between segments.
    cap = Qt.PenCapStyle.FlatCap if dashed or len(starts) == 1 else Qt.PenCapStyle.SquareCap
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap))
    painter.drawLines(*_lines.drawargs())


def corners_of(rect: QRectF) -> Floats:
    return np.array([[rect.left(), rect.top()], [rect.right(), rect.bottom()]])


def clipped(starts: Floats, ends: Floats, rect: QRectF) -> tuple[Floats, Floats]:
    """The parts of the segments inside the rectangle (Liang and Barsky's method)."""
    low, high = corners_of(rect)
    moves = ends - starts
    real = np.isfinite(moves[:, 0] + moves[:, 1])
    starts, ends, moves = starts[real], ends[real], moves[real]
    if all(((low <= at) & (at <= high)).all() for at in (starts, ends)):
        return starts, ends
    moves = np.where(moves == 0, 1e-200, moves)
    one, other = (low - starts) / moves, (high - starts) / moves
    enter = np.minimum(one, other).max(axis=1).clip(0)[:, None]
    leave = np.maximum(one, other).min(axis=1).clip(None, 1)[:, None]
    seen = (enter < leave)[:, 0]
    return tuple((starts + share * moves)[seen].clip(low, high) for share in (enter, leave))


def _dashes(starts: Floats, ends: Floats, dash: float) -> tuple[Floats, Floats]:
    lengths = np.hypot(*(ends - starts).T)
    reached = np.concatenate([[0], np.cumsum(lengths)])
    period = 1.65 * dash
    if reached[-1] > _MOST_DASHES * period:
        return starts, ends
    begins = np.arange(0, reached[-1], period)
    cuts = np.unique(np.concatenate([reached, begins, np.minimum(begins + dash, reached[-1])]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = (middles % period < dash) & (np.diff(cuts) > 1e-6)
    owner = np.searchsorted(reached, middles[inked]) - 1
    pace = (ends - starts)[owner] / lengths[owner, None]
    first, last = (cut[inked] - reached[owner] for cut in (cuts[:-1], cuts[1:]))
    return starts[owner] + pace * first[:, None], starts[owner] + pace * last[:, None]
