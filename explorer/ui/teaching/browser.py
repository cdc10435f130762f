"""The dialog that lists the course by chapter, with a thumbnail of each lesson."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from explorer.lessons import CHAPTERS, Entry, course
from explorer.ui.teaching.thumbnails import THUMBNAIL_SIZE, ThumbnailRenderer
from explorer.ui.theme import Theme
from explorer.ui.widgets.screen import resize_within_screen

_TILE_PADDING = QSize(18, 54)  # around a thumbnail, with room below it for two lines of title
_NAME_ROLE = Qt.ItemDataRole.UserRole  # where an item holds its lesson's name


class LessonBrowser(QDialog):
    """After it is accepted, `chosen` is the lesson to start."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lessons")
        self._placeholder = QPixmap(THUMBNAIL_SIZE)
        self._placeholder.fill(theme.colour("chrome"))
        self._items: dict[str, QListWidgetItem] = {}  # by the lesson's name

        self.chapter_tabs = QTabWidget()
        self.lesson_lists = [self._make_list(chapter) for chapter in CHAPTERS]
        for index, chapter in enumerate(CHAPTERS):
            self.chapter_tabs.addTab(self.lesson_lists[index], f"&{index + 1}  {chapter}")
        self.chapter_tabs.currentChanged.connect(self._focus_list)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        start_button = buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole)
        start_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        layout = QVBoxLayout(self)
        layout.addWidget(self.chapter_tabs)
        layout.addWidget(buttons)
        resize_within_screen(self, QSize(1016, 650))
        self._focus_list(0)

        thick_lines = replace(theme, large=True)  # which still show in so small a picture
        self.thumbnails = ThumbnailRenderer(self, course().values(), thick_lines)
        self.thumbnails.rendered.connect(self._show_thumbnail)
        self.finished.connect(self.thumbnails.stop)

    @property
    def chosen_lesson(self) -> Entry:
        item = self.lesson_lists[self.chapter_tabs.currentIndex()].currentItem()
        return course()[item.data(_NAME_ROLE)]

    def _make_list(self, chapter: str) -> QListWidget:
        lesson_list = QListWidget()
        lesson_list.setAccessibleName(chapter)
        lesson_list.setViewMode(QListWidget.ViewMode.IconMode)
        lesson_list.setMovement(QListWidget.Movement.Static)
        lesson_list.setResizeMode(QListWidget.ResizeMode.Adjust)
        lesson_list.setIconSize(THUMBNAIL_SIZE)
        lesson_list.setGridSize(THUMBNAIL_SIZE + _TILE_PADDING)
        lesson_list.setWordWrap(True)
        entries = [entry for entry in course().values() if entry.chapter == chapter]
        for number, entry in enumerate(entries, 1):
            title = f"{number}. {entry.title}"
            item = QListWidgetItem(QIcon(self._placeholder), title, lesson_list)
            item.setData(_NAME_ROLE, entry.name)
            self._items[entry.name] = item
        lesson_list.setCurrentRow(0)
        lesson_list.itemActivated.connect(self.accept)
        return lesson_list

    def _focus_list(self, chapter_index: int) -> None:
        self.lesson_lists[chapter_index].setFocus()

    def _show_thumbnail(self, lesson_name: str, image: QImage) -> None:
        self._items[lesson_name].setIcon(QIcon(QPixmap.fromImage(image)))
