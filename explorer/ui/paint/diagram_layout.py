"""Where a network diagram's nodes go: inputs on the left, then hidden units, then the output."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from explorer.core.figures import NetworkDiagram
from explorer.ui.theme import Theme

# In text sizes.
LINE_HEIGHT = 1.6  # of a heading or a name
_MIN_WIDTH_FOR_TEXT = 17
_MIN_HEIGHT_FOR_TEXT = 9

_MIN_SIDE_IN_ONE_COLUMN = 34  # pixels: smaller hidden units are staggered, in two columns

# The largest side of a node, as a share of the diagram's width or height.
_WIDTH_SHARE = 0.18
_STAGGERED_WIDTH_SHARE = 0.13
_HEIGHT_SHARE = 0.3
_OUTPUT_SCALE = 1.15  # compared with an input

# The share of its room down the column that a node fills. Edges pass between staggered ones.
_FILL = 0.88
_STAGGERED_FILL = 0.8
_MAX_PITCH = 1.6  # in sides, so that a few units stay together
_MARGIN = 2  # pixels, for the nodes' outlines


@dataclass(frozen=True)
class DiagramLayout:
    inputs: Sequence[QRectF]
    hidden: Sequence[QRectF]
    output: QRectF
    has_text: bool  # a small diagram gives the room of its headings and names to the nodes

    @property
    def hidden_block(self) -> QRectF:
        """All the hidden units together. The curved part of each edge ends at its side."""
        block = QRectF()
        for rect in self.hidden:
            block = block.united(rect)
        return block

    def unit_at(self, position: QPointF) -> int | None:
        """The nearest hidden unit, anywhere in their block, so that the gaps do not flicker."""
        if not self.hidden_block.contains(position):
            return None
        distances = [(rect.center() - position).manhattanLength() for rect in self.hidden]
        return distances.index(min(distances))


def lay_out_diagram(diagram: NetworkDiagram, plot_rect: QRectF, theme: Theme) -> DiagramLayout:
    size = theme.small_text_size
    is_wide = plot_rect.width() >= _MIN_WIDTH_FOR_TEXT * size
    has_text = is_wide and plot_rect.height() >= _MIN_HEIGHT_FOR_TEXT * size
    line_height = LINE_HEIGHT * size if has_text else 0
    area = plot_rect.adjusted(_MARGIN, _MARGIN + line_height, -_MARGIN, -_MARGIN)
    side = min(_WIDTH_SHARE * area.width(), _HEIGHT_SHARE * area.height())

    input_count = len(diagram.inputs)
    input_pitch = min(_MAX_PITCH * side, (area.height() - 2 * line_height) / input_count)
    input_side = min(side, _FILL * input_pitch)
    input_ys = _spread(input_count, input_pitch, area)
    output_side = _OUTPUT_SCALE * side
    return DiagramLayout(
        inputs=[_square(area.left() + input_side / 2, y, input_side) for y in input_ys],
        hidden=_hidden_rects(len(diagram.hidden), area, side),
        output=_square(area.right() - output_side / 2, area.center().y(), output_side),
        has_text=has_text,
    )


def _hidden_rects(count: int, area: QRectF, max_side: float) -> list[QRectF]:
    middle = area.center().x()
    pitch = min(area.height() / count, _MAX_PITCH * max_side)
    side = min(_FILL * pitch, max_side)
    if side >= min(_MIN_SIDE_IN_ONE_COLUMN, max_side):
        return [_square(middle, y, side) for y in _spread(count, pitch, area)]

    # Each unit is level with a gap in the other column.
    pitch = area.height() / (count + 1)
    side = min(_STAGGERED_FILL * 2 * pitch, _STAGGERED_WIDTH_SHARE * area.width(), max_side)
    xs = (middle - side / _FILL / 2, middle + side / _FILL / 2)
    return [_square(xs[unit % 2], y, side) for unit, y in enumerate(_spread(count, pitch, area))]


def _spread(count: int, pitch: float, area: QRectF) -> list[float]:
    """Evenly spaced heights, about the middle of the area."""
    return [area.center().y() + (index - (count - 1) / 2) * pitch for index in range(count)]


def _square(x: float, y: float, side: float) -> QRectF:
    """About this centre, on whole pixels."""
    whole_side = max(round(side), 1)
    return QRectF(round(x - side / 2), round(y - side / 2), whole_side, whole_side)
