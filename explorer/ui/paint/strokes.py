"""Lines, drawn as separate segments: Qt draws those several times faster than one thick path.

They are clipped and dashed here, because Qt can hang on a dashed line that runs far off screen.
Segments have shape (4, n), with rows x1, y1, x2 and y2, since NumPy is quickest along long rows.
"""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.core.figures import Arrow, Curve
from explorer.core.figures_3d import Stems
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.primitives import corners_of, draw_segments
from explorer.ui.theme import Theme

BACKGROUND_ROLES: tuple[Role, ...] = ("loss", "mesh", "contour")  # lines that only give shape

_MAX_HAIRLINE = 1.15  # pixels: a line this thin is drawn one pixel wide, which Qt does far faster
_MIN_PRESENTED_WIDTH = 3.0  # pixels, to be seen from the back of a hall
# When presenting, these are not widened, or they would merge. The widths are a mark's own.
_THIN_BACKGROUND_WIDTH = 0.6
_THIN_CROWD_WIDTH = 0.4
_CROWD_POSITIONS = 300

_CLIP_MARGIN = 9  # pixels, so that the cut end of a thick line is out of sight
_DASH_PERIOD = 1.65  # in dash lengths
_MAX_DASHES = 4000  # a longer line is drawn solid, to bound the time
_ROUNDING_PIXELS = 1e-6  # any shorter length is rounding

_MIN_SEGMENTS_TO_JOIN = 16
_STRAIGHT_ANGLE = np.radians(0.25)  # joining within this moves a line by under a pixel in 1,000


def line_width(mark: Curve | Arrow, theme: Theme) -> float:
    """In pixels."""
    width = theme.line_width * mark.width
    thin_background = mark.role in BACKGROUND_ROLES and mark.width < _THIN_BACKGROUND_WIDTH
    thin_crowd = mark.width < _THIN_CROWD_WIDTH and len(mark.positions) > _CROWD_POSITIONS
    if theme.large and not (thin_background or thin_crowd or isinstance(mark, Stems)):
        return max(width, _MIN_PRESENTED_WIDTH)
    return width if width > _MAX_HAIRLINE else 1.0


def draw_line(
    painter: QPainter,
    pixels: Floats,
    visible_rect: QRectF,
    colour: QColor,
    width: float,
    *,
    dashed: bool = False,
) -> None:
    """Draws a line through the (n, 2) pixels. A row of NaN leaves a gap."""
    clip_rect = visible_rect.adjusted(-_CLIP_MARGIN, -_CLIP_MARGIN, _CLIP_MARGIN, _CLIP_MARGIN)
    segments = clipped_segments(pixels, clip_rect)
    if width > 1:
        segments = _joined_where_straight(segments)
    if dashed and segments.size:
        segments = _dashes(segments, dash_length=2.6 * width + 3)
    if not segments.size:
        return
    has_joints = not dashed and segments.shape[1] > 1  # which square caps fill
    is_opaque = colour.alphaF() == 1  # or else overlapping caps would show as beads
    is_thick = width > 1  # caps make a one-pixel line wobble
    has_caps = has_joints and is_opaque and is_thick
    cap = Qt.PenCapStyle.SquareCap if has_caps else Qt.PenCapStyle.FlatCap
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap))
    draw_segments(painter, segments)


def clipped_segments(pixels: Floats, rect: QRectF) -> Floats:
    """The parts of a line through (n, 2) pixels that lie in the rectangle (Liang and Barsky)."""
    limits = corners_of(rect)[:, :, None]
    low, high = limits
    vertices = np.ascontiguousarray(pixels.T)
    starts = vertices[:, :-1]
    ends = vertices[:, 1:]
    moves = ends - starts
    finite = np.isfinite(moves[0] + moves[1])
    if not ((vertices < low) | (vertices > high)).any():
        return np.concatenate([starts, ends]).compress(finite, axis=1)

    # Each segment is start + t·move, for t from 0 to 1. Find the t at which it meets each side.
    nonzero_moves = np.where(moves == 0, 1e-200, moves)
    t_low, t_high = (limits - starts) / nonzero_moves
    t_enter = np.minimum(t_low, t_high).max(axis=0, initial=0)
    t_leave = np.maximum(t_low, t_high).min(axis=0, initial=1)
    parts = starts + np.array([t_enter, t_leave])[:, None] * moves
    visible = finite & (t_enter < t_leave)
    return parts.compress(visible, axis=2).clip(low, high).reshape(4, -1)


def _joined_where_straight(segments: Floats) -> Floats:
    """Short thick segments overlap at their soft edges, which makes a straight line look jagged."""
    if segments.shape[1] < _MIN_SEGMENTS_TO_JOIN:
        return segments
    starts = segments[:2]
    ends = segments[2:]
    dx, dy = ends - starts
    headings = np.round(np.arctan2(dy, dx) / _STRAIGHT_ANGLE)
    is_connected = (np.abs(starts[:, 1:] - ends[:, :-1]) < _ROUNDING_PIXELS).all(axis=0)
    is_break = ~is_connected | (headings[1:] != headings[:-1])
    firsts = np.flatnonzero(np.append(True, is_break))
    lasts = np.flatnonzero(np.append(is_break, True))
    return np.concatenate([starts.take(firsts, axis=1), ends.take(lasts, axis=1)])


def _dashes(segments: Floats, dash_length: float) -> Floats:
    """The inked parts of the segments. The pattern runs on from each segment into the next."""
    starts = segments[:2]
    moves = segments[2:] - starts
    lengths = np.hypot(*moves)
    joints = np.concatenate([[0], lengths.cumsum()])  # as distances along the line
    total_length = joints[-1]
    period = _DASH_PERIOD * dash_length
    if total_length > _MAX_DASHES * period:
        return segments

    # Cut the line at every joint and at both ends of every dash, and keep the inked pieces.
    dash_starts = np.arange(0, total_length, period)
    dash_ends = np.minimum(dash_starts + dash_length, total_length)
    cuts = np.sort(np.concatenate([joints, dash_starts, dash_ends]))
    pieces = np.array([cuts[:-1], cuts[1:]])
    middles = (pieces[0] + pieces[1]) / 2
    inked = (middles % period < dash_length) & (pieces[1] - pieces[0] > _ROUNDING_PIXELS)

    parents = joints.searchsorted(middles[inked]) - 1  # the segment that each piece lies on
    fractions = (pieces.compress(inked, axis=1) - joints[parents]) / lengths[parents]
    offsets = fractions[:, None] * moves.take(parents, axis=1)
    return (starts.take(parents, axis=1) + offsets).reshape(4, -1)
