"""A paragraph with formulas between dollar signs. All else in it is plain text."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption
from PySide6.QtSvg import QSvgRenderer

from explorer.core.roles import Role
from explorer.document.captions import spans_of
from explorer.ui.paint.formulas import formula_picture
from explorer.ui.paint.plain_text import printable
from explorer.ui.theme import Theme, font, font_metrics
from explorer.worker import typeset

_LINE_HEIGHT = 1.3  # in text sizes
_FORMULA_SCALE = 1.16  # brings the maths font's small letters up to the height of the text's
_GAP = "\u00a0"  # a space that is widened to make room for a formula
_LINE_SEPARATOR = "\u2028"  # the only line break that QTextLayout knows


@dataclass(frozen=True)
class TextStyle:
    size: int  # in pixels
    role: Role = "ink"
    bold: bool = False
    centred: bool = False


class _Formula(NamedTuple):
    position: int  # of its gap in the text, in UTF-16 units
    picture: QSvgRenderer
    box: QRectF  # in pixels, from the left end of its baseline


class RichText:
    """Laid out once, within a width. LaTeX that cannot be typeset is shown as it was typed."""

    def __init__(self, text: str, style: TextStyle, max_width: float, theme: Theme) -> None:
        self._colour = theme.colour(style.role)
        self._style = style
        self._placed: list[tuple[QSvgRenderer, QRectF]] = []
        self.width = 0.0  # of its longest line
        self.height = 0.0
        self.first_line_level = 0.0  # halfway up its capitals, from the top
        plain, formulas = _with_gaps(text, style, max_width, theme)
        self._layout = _text_layout(plain, formulas, style)
        self._layout.beginLayout()
        while plain and (line := self._layout.createLine()).isValid():
            line.setLineWidth(max_width)
            self._place(line, formulas)
        self._layout.endLayout()
        self._place_formulas(formulas)

    def paint(self, painter: QPainter, top_left: QPointF) -> None:
        painter.setPen(self._colour)
        self._layout.draw(painter, top_left)
        for picture, rect in self._placed:
            picture.render(painter, rect.translated(top_left))

    def _place(self, line: QTextLine, formulas: list[_Formula]) -> None:
        """Below the lines so far. A tall formula makes its line taller."""
        metrics = font_metrics(self._style.size, bold=self._style.bold)
        leading = _LINE_HEIGHT * self._style.size - metrics.height()
        positions = range(line.textStart(), line.textStart() + line.textLength())
        boxes = [formula.box for formula in formulas if formula.position in positions]
        above = max([metrics.ascent() + leading / 2, *(-box.top() for box in boxes)])
        below = max([metrics.descent() + leading / 2, *(box.bottom() for box in boxes)])
        baseline = round(self.height + above)
        line.setPosition(QPointF(0, baseline - line.ascent()))
        if not self.height:
            self.first_line_level = baseline - metrics.capHeight() / 2
        self.height += above + below
        self.width = max(self.width, line.naturalTextWidth())

    def _place_formulas(self, formulas: list[_Formula]) -> None:
        for position, picture, box in formulas:
            line = self._layout.lineForTextPosition(position)
            # In right-to-left text, the gap ends to the left of where it starts.
            left = min(_x_of(line, position), _x_of(line, position + 1))
            self._placed.append((picture, box.translated(left, line.y() + line.ascent())))


@lru_cache(maxsize=128)
def rich_text(text: str, style: TextStyle, max_width: float, theme: Theme) -> RichText:
    return RichText(text, style, max_width, theme)


def _with_gaps(
    text: str, style: TextStyle, max_width: float, theme: Theme
) -> tuple[str, list[_Formula]]:
    """The text with a gap in the place of each formula. One too wide for a line is shrunk."""
    plain = ""
    formulas = []
    for span in spans_of(printable(text)):
        picture = formula_picture(span.text, theme, style.role) if span.is_formula else None
        if picture is None:
            plain += f"${span.text}$" if span.is_formula else span.text
            continue
        view = picture.viewBoxF()
        scale = min(_FORMULA_SCALE * style.size / typeset.SIZE, (max_width - 1) / view.width())
        box = QRectF(0, view.top() * scale, view.width() * scale, view.height() * scale)
        formulas.append(_Formula(len(plain.encode("utf-16-le")) // 2, picture, box))
        plain += _GAP
    return plain.replace("\n", _LINE_SEPARATOR), formulas


def _text_layout(plain: str, formulas: list[_Formula], style: TextStyle) -> QTextLayout:
    layout = QTextLayout(plain, font(style.size, bold=style.bold))
    layout.setCacheEnabled(True)
    alignment = Qt.AlignmentFlag.AlignHCenter if style.centred else Qt.AlignmentFlag.AlignLeft
    option = QTextOption(alignment)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    gap_width = font_metrics(style.size, bold=style.bold).horizontalAdvance(_GAP)
    layout.setFormats([_widened_gap(formula, gap_width) for formula in formulas])
    return layout


def _widened_gap(formula: _Formula, gap_width: float) -> QTextLayout.FormatRange:
    widened = QTextCharFormat()
    widened.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    widened.setFontLetterSpacing(formula.box.width() - gap_width)
    gap = QTextLayout.FormatRange()
    gap.start = formula.position
    gap.length = 1
    gap.format = widened
    return gap


def _x_of(line: QTextLine, position: int) -> float:
    x, _ = line.cursorToX(position)  # type: ignore[misc]
    return float(x)  # type: ignore[has-type]
