"""Lines as separate segments, which Qt draws several times faster than one thick path.

They are clipped and dashed here, because Qt can hang on a dashed line that runs far off screen.
"""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.maths.numerics.arrays import Floats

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
    segments = clipped(pixels, rect.adjusted(-9, -9, 9, 9))
    if dashed and segments.size:
        segments = _dashes(segments, 2.6 * width + 3)
    if not (count := segments.shape[1]):
        return
    _lines.resize(count)
    _lines.ndarray()[:] = segments.T
    # Square caps fill the joints between segments.
    cap = Qt.PenCapStyle.FlatCap if dashed or count == 1 else Qt.PenCapStyle.SquareCap
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap))
    painter.drawLines(*_lines.drawargs())


def corners_of(rect: QRectF) -> Floats:
    return np.array(rect.getCoords()).reshape(2, 2)


def clipped(pixels: Floats, rect: QRectF) -> Floats:
    """The parts of a line inside the rectangle (Liang and Barsky's method).

    A segment is a column of x and y at its start, then at its end. Rows are quick for NumPy.
    """
    edges = corners_of(rect)[:, :, None]
    places = np.ascontiguousarray(pixels.T)
    ends = np.array([places[:, :-1], places[:, 1:]])
    moves = ends[1] - ends[0]
    real = np.isfinite(moves[0] + moves[1])
    if not ((places < edges[0]) | (places > edges[1])).any():
        return ends.reshape(4, -1).compress(real, axis=1)
    one, other = (edges - ends[0]) / np.where(moves == 0, 1e-200, moves)
    enter = np.minimum(one, other).max(axis=0, initial=0)
    leave = np.maximum(one, other).min(axis=0, initial=1)
    parts = ends[0] + np.array([enter, leave])[:, None] * moves
    return parts.compress(real & (enter < leave), axis=2).clip(*edges).reshape(4, -1)


def _dashes(segments: Floats, dash: float) -> Floats:
    moves = segments[2:] - segments[:2]
    lengths = np.hypot(*moves)
    reached = np.concatenate([[0], lengths.cumsum()])
    period = 1.65 * dash
    if reached[-1] > _MOST_DASHES * period:
        return segments
    begins = np.arange(0, reached[-1], period)
    cuts = np.sort(np.concatenate([reached, begins, np.minimum(begins + dash, reached[-1])]))
    spans = np.array([cuts[:-1], cuts[1:]])
    middles = (spans[0] + spans[1]) / 2
    inked = (middles % period < dash) & (spans[1] - spans[0] > 1e-6)
    owner = reached.searchsorted(middles[inked]) - 1
    shares = (spans.compress(inked, axis=1) - reached[owner]) / lengths[owner]
    starts, moves = segments[:2].take(owner, axis=1), moves.take(owner, axis=1)
    return (starts + shares[:, None] * moves).reshape(4, -1)
