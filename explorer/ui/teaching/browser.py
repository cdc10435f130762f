"""The course by chapter, with a picture of each lesson. A worker of its own fits them in turn."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from explorer.core.report import Report
from explorer.document.lesson import Step
from explorer.lessons import CHAPTERS, Entry, course
from explorer.ui.paint.page import SLIDE, Page
from explorer.ui.paint.pictures import image_of
from explorer.ui.theme import Theme
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import FitReply

_THUMBNAIL = QSize(224, 126)


class LessonBrowser(QDialog):
    """After it is accepted, `chosen` is the lesson to start."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lessons")
        self._theme = replace(theme, large=True)
        self.chapters = QTabWidget()
        self.lists: list[QListWidget] = []
        self.unpictured: list[tuple[QListWidgetItem, Entry]] = []
        for number, chapter in enumerate(CHAPTERS, 1):
            self.chapters.addTab(self._list(chapter), f"&{number}  {chapter}")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.chapters)
        column.addWidget(buttons)
        self.resize(1060, 650)
        self.lists[0].setFocus()
        self.chapters.currentChanged.connect(lambda index: self.lists[index].setFocus())
        self._client = WorkerClient(self)
        self.finished.connect(self._client.close)
        self._ask()

    @property
    def chosen(self) -> Entry:
        item = self.lists[self.chapters.currentIndex()].currentItem()
        return course()[item.data(Qt.ItemDataRole.UserRole)]

    def _list(self, chapter: str) -> QListWidget:
        tiles, blank = QListWidget(), QPixmap(_THUMBNAIL)
        blank.fill(self._theme.colour("chrome"))
        tiles.setAccessibleName(chapter)
        tiles.setViewMode(QListWidget.ViewMode.IconMode)
        tiles.setMovement(QListWidget.Movement.Static)
        tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        tiles.setIconSize(_THUMBNAIL)
        tiles.setGridSize(_THUMBNAIL + QSize(26, 54))
        tiles.setWordWrap(True)
        for entry in course().values():
            if entry.chapter == chapter:
                item = QListWidgetItem(QIcon(blank), f"{tiles.count() + 1}. {entry.title}", tiles)
                item.setData(Qt.ItemDataRole.UserRole, entry.name)
                self.unpictured.append((item, entry))
        tiles.setCurrentRow(0)
        tiles.itemActivated.connect(self.accept)
        self.lists.append(tiles)
        return tiles

    def _ask(self) -> None:
        if self.unpictured and (lesson := self.unpictured[0][1].load().lesson):
            step = next((s for s in reversed(lesson.steps) if not s.challenge), lesson.steps[0])
            self._page = Page(step.scene, self._theme, Step(step.scene, " ", readouts=()))
            self._request_fit(Report())

    def _request_fit(self, earlier: Report) -> None:
        context = self._page.draw_context(earlier)
        self._client.send_fit(self._page.scene, context, self._take, self._skip)

    def _skip(self, failure: Failure) -> None:
        """The lesson can be chosen without its picture."""
        self.unpictured.pop(0)
        self._ask()

    def _take(self, answer: FitReply) -> None:
        if answer.unfinished:
            self._request_fit(answer.report)
            return
        item, _ = self.unpictured.pop(0)
        image = image_of(self._page, answer.report, 2 * _THUMBNAIL.width() / SLIDE.width())
        item.setIcon(QIcon(QPixmap.fromImage(image)))
        self._ask()
