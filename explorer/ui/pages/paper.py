"""A PDF that fills from the top, page after page, with a title and a number at each foot."""

from collections.abc import Callable, Sequence
from types import TracebackType
from typing import NamedTuple, Self

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from explorer.ui.pages.pictures import PIXELS_PER_INCH
from explorer.ui.paint.plain_text import draw_text, elided
from explorer.ui.theme import Theme

_MARGINS_MM = QMarginsF(16, 14, 16, 10)
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada)

# In pixels.
_FOOT_HEIGHT = 24
_FOOT_TEXT_SIZE = 11
_GROUP_GAP = 20


class Block(NamedTuple):
    height: float
    paint: Callable[[QPainter], None]  # with its top left corner at the origin


class Paper:
    """A context manager. `contents` holds the file once it has closed."""

    def __init__(self, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setTitle(title)
        self._writer.setCreator("Fit Explorer")
        self._writer.setResolution(PIXELS_PER_INCH)
        uses_letter = QLocale.system().territory() in _LETTER_COUNTRIES
        sizes = QPageSize.PageSizeId
        self._writer.setPageSize(QPageSize(sizes.Letter if uses_letter else sizes.A4))
        self._writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
        self._painter = QPainter(self._writer)
        self.width = self._writer.width()
        self._height = self._writer.height() - _FOOT_HEIGHT
        self._top = 0.0  # of the room that is left
        self._page_number = 0
        self._section = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: object, trace: TracebackType | None) -> None:
        self._painter.end()

    @property
    def contents(self) -> bytes:
        return bytes(self._buffer.data().data())

    def start_section(self, title: str) -> None:
        self._section = title
        self._turn_page()

    def add(self, blocks: Sequence[Block]) -> None:
        """They stay together, unless they are taller than a page."""
        self._make_room(sum(block.height for block in blocks))
        for block in blocks:
            self._make_room(block.height)
            scale = self._height / max(block.height, self._height)
            self._painter.save()
            self._painter.translate(0, self._top)
            self._painter.scale(scale, scale)
            block.paint(self._painter)
            self._painter.restore()
            self._top += scale * block.height
        self._top += _GROUP_GAP

    def _make_room(self, height: float) -> None:
        if self._top and height and self._top + height > self._height:
            self._turn_page()

    def _turn_page(self) -> None:
        if self._page_number:
            self._writer.newPage()
        self._page_number += 1
        self._top = 0.0
        middle = self._height + _FOOT_HEIGHT / 2
        colour = Theme().colour("muted")
        size = _FOOT_TEXT_SIZE
        title = elided(self._section, size, self.width - 2 * _FOOT_HEIGHT)
        draw_text(self._painter, title, (0, middle), colour, size)
        number = str(self._page_number)
        draw_text(self._painter, number, (self.width, middle), colour, size, align="right")
