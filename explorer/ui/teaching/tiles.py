"""A dialog with a grid of pictures to choose from, for lessons and for their steps."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from explorer.core.report import Report
from explorer.document.captions import escaped, spans_of
from explorer.ui.pages.page import SLIDE, Page
from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.teaching.thumbnails import ThumbnailJob, ThumbnailRenderer
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import plain_label
from explorer.ui.widgets.screen import resize_within_screen
from explorer.ui.widgets.stylesheet import apply_theme

_MIN_COLUMNS = 3

# In pixels.
_DIALOG_SIZE = QSize(1200, 680)
_MIN_TILE_WIDTH = 225
_RENDERED_WIDTH = 640  # enough for the widest tile
_GAP = 3  # between tiles, on each side
_PADDING = 6
_WORDS_HEIGHT = 54  # three lines
_BAR_HEIGHT = 5
_CORNER_RADIUS = 7


@dataclass
class Tile:
    title: str
    make_page: Callable[[], Page]
    detail: str = ""  # under the title; it may hold formulas
    describe: Callable[[Report], str] | None = None  # gives the detail, once there are numbers
    progress: float = 0.0  # from 0 to 1
    is_current: bool = False
    image: QImage | None = None


class TileDialog(QDialog):
    """A click or Enter accepts it, and `chosen_row` is then the tile's."""

    def __init__(self, title: str, verb: str, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        theme = replace(theme, large=False)
        apply_theme(self, theme)
        self.thumbnails = ThumbnailRenderer(self)
        self.finished.connect(self.thumbnails.stop)
        self.tile_list = TileList(theme)
        self.tile_list.setAccessibleName(title)
        self.tile_list.itemClicked.connect(self.accept)
        self.hint_label = plain_label()
        self.hint_label.setObjectName("muted")
        self.buttons = QDialogButtonBox()
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self._accept_button = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

        self.header = QHBoxLayout()
        footer = QHBoxLayout()
        footer.addWidget(self.hint_label, stretch=1)
        footer.addWidget(self.buttons)
        layout = QVBoxLayout(self)
        layout.addLayout(self.header)
        layout.addWidget(self.tile_list)
        layout.addLayout(footer)
        self._accept_button.setDefault(True)
        resize_within_screen(self, _DIALOG_SIZE)
        self.tile_list.setFocus()

    @property
    def chosen_row(self) -> int:
        return self.tile_list.currentRow()

    def show_tiles(self, tiles: Sequence[Tile], row: int) -> None:
        """Pictures are made nearest to this row first, since those are the ones on show."""
        self.tile_list.set_tiles(tiles, row)
        self._accept_button.setEnabled(bool(tiles))
        order = sorted(range(len(tiles)), key=lambda other: abs(other - row))
        width = _RENDERED_WIDTH * self.devicePixelRatioF()
        self.thumbnails.render(
            ThumbnailJob(tiles[each].make_page, width, partial(self._on_rendered, each))
            for each in order
            if tiles[each].image is None
        )

    def cover(self, window: QWidget) -> None:
        """Fill the screen with no frame, as a page of the presentation."""
        self.setGeometry(window.geometry())
        self.setWindowState(Qt.WindowState.WindowFullScreen)

    def _on_rendered(self, row: int, image: QImage, report: Report) -> None:
        tile = self.tile_list.tiles[row]
        tile.image = image
        if tile.describe:
            tile.detail = tile.describe(report)
        self.tile_list.update_tile(row)


class TileList(QListWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.tiles: Sequence[Tile] = ()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_TileDelegate(self))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_tiles(self, tiles: Sequence[Tile], row: int) -> None:
        self.clear()
        self.tiles = tiles
        for index, tile in enumerate(tiles):
            QListWidgetItem(tile.title, self)
            self.update_tile(index)
        self.setCurrentRow(row)
        self._size_tiles()

    def update_tile(self, row: int) -> None:
        self.item(row).setData(Qt.ItemDataRole.AccessibleDescriptionRole, self.tiles[row].detail)
        self.viewport().update(self.visualItemRect(self.item(row)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_tiles()

    def _size_tiles(self) -> None:
        """As large as shows them all, within limits. Qt always keeps room for a scroll bar."""
        room = self.maximumViewportSize() - QSize(
            self.verticalScrollBar().sizeHint().width() + 1, 0
        )
        most_columns = max(room.width() // _MIN_TILE_WIDTH, 1)
        border = 2 * (_GAP + _PADDING)
        for columns in range(min(_MIN_COLUMNS, most_columns), most_columns + 1):
            width = room.width() // columns
            height = round(_height_for(width - border)) + _WORDS_HEIGHT + border
            if math.ceil(self.count() / columns) * height <= room.height():
                break
        self.setGridSize(QSize(width, height))
        self.scrollTo(self.currentIndex(), QListWidget.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that a clicker sends go from tile to tile, and on into the next row."""
        if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_PageDown):
            self.setCurrentRow(min(self.currentRow() + 1, self.count() - 1))
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_PageUp):
            self.setCurrentRow(max(self.currentRow() - 1, 0))
        elif event.text():
            event.ignore()  # Enter, Escape, digits and letters are the dialog's
        else:
            super().keyPressEvent(event)


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, tile_list: TileList) -> None:
        super().__init__(tile_list)
        self._list = tile_list

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return self._list.gridSize()

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        theme = self._list.theme
        tile = self._list.tiles[index.row()]
        is_chosen = index.row() == self._list.currentRow()
        card = QRectF(option.rect).adjusted(_GAP, _GAP, -_GAP, -_GAP)
        inside = card.adjusted(_PADDING, _PADDING, -_PADDING, 0)
        picture = QRectF(inside)
        picture.setHeight(round(_height_for(inside.width())))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QPen(theme.colour("accent" if is_chosen else "edge"), 2))
            painter.setBrush(theme.colour("chrome"))
            painter.drawRoundedRect(card, _CORNER_RADIUS, _CORNER_RADIUS)
        _paint_picture(painter, tile, picture, theme)
        inside.setTop(picture.bottom() + _PADDING)
        _paint_words(painter, tile, inside, theme)
        painter.restore()


def _height_for(width: float) -> float:
    return width * SLIDE.height() / SLIDE.width()


def _paint_picture(painter: QPainter, tile: Tile, rect: QRectF, theme: Theme) -> None:
    if tile.image is None:
        painter.fillRect(rect, theme.colour("chrome"))
    else:
        size = (rect.size() * painter.device().devicePixelRatioF()).toSize()
        smooth = Qt.TransformationMode.SmoothTransformation  # the painter's own scaling is coarse
        painter.drawImage(rect, tile.image.scaled(size, mode=smooth))
    if tile.progress:
        bar = rect.adjusted(0, rect.height() - _BAR_HEIGHT, 0, 0)
        painter.fillRect(bar, theme.colour("edge"))
        bar.setWidth(tile.progress * bar.width())
        painter.fillRect(bar, theme.colour("feature"))
    painter.setPen(theme.colour("edge"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect.adjusted(-0.5, -0.5, 0.5, 0.5))


def _paint_words(painter: QPainter, tile: Tile, rect: QRectF, theme: Theme) -> None:
    title_style = TextStyle(theme.text_size, "accent" if tile.is_current else "ink", bold=True)
    detail_style = TextStyle(theme.small_text_size, "muted")
    room = QRectF(rect)
    for text, style in ((escaped(tile.title), title_style), (tile.detail, detail_style)):
        words = _shortened(text, style, room, theme)
        words.paint(painter, QPointF(room.topLeft()))
        room.setTop(room.top() + words.height)


def _shortened(text: str, style: TextStyle, room: QRectF, theme: Theme) -> RichText:
    """As many of its words and whole formulas as fit, and an ellipsis if that is not all."""
    whole = rich_text(text, style, room.width(), theme)
    if whole.height <= room.height():
        return whole

    def start(count: int) -> RichText:
        return rich_text("".join(pieces[:count]).rstrip() + "…", style, room.width(), theme)

    pieces: list[str] = []
    for span in spans_of(text):
        pieces += [f"${span.text}$"] if span.is_formula else re.split("(?= )", escaped(span.text))
    count = bisect_right(range(1, len(pieces)), room.height(), key=lambda each: start(each).height)
    return start(count) if count else rich_text("", style, room.width(), theme)
