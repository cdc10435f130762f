"""The dialog that shows every step of the lesson, to jump to one."""

from functools import partial

from PySide6.QtCore import QDeadlineTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QSizePolicy, QWidget

from explorer.core.report import Report
from explorer.document.document import Document
from explorer.document.step_texts import texts_of
from explorer.ui.teaching.thumbnails import telling_scene, views_only
from explorer.ui.teaching.tiles import Tile, TileDialog
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import plain_label

_NEXT_DIGIT_MS = 1000  # a later digit starts a new number


class Overview(TileDialog):
    """No step gives its own answer away here."""

    def __init__(self, document: Document, theme: Theme, parent: QWidget) -> None:
        super().__init__("Overview", "Go", theme, parent)
        assert document.lesson
        self.wants_other_lesson = False
        self._typed_number = ""
        self._typing = QDeadlineTimer(0)

        title_label = plain_label(document.lesson.title)
        title_label.setObjectName("title")
        title_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.header.addWidget(title_label)
        self.hint_label.setText("Click a step, or type its number and press Enter.")
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.other_button = self.buttons.addButton("Other &lessons…", role)
        self.other_button.clicked.connect(self._leave_for_other_lesson)

        tiles = [_tile(document, index, theme) for index in range(len(document.lesson.steps))]
        self.show_tiles(tiles, document.step_index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.text().isdecimal():
            super().keyPressEvent(event)
            return
        count = self.tile_list.count()
        longer = self._typed_number + event.text()
        goes_on = not self._typing.hasExpired() and int(longer) <= count
        self._typed_number = longer if goes_on else event.text()
        self._typing.setRemainingTime(_NEXT_DIGIT_MS)
        if 1 <= int(self._typed_number) <= count:
            self.tile_list.setCurrentRow(int(self._typed_number) - 1)

    def _leave_for_other_lesson(self) -> None:
        self.wants_other_lesson = True
        self.reject()


def _tile(document: Document, index: int, theme: Theme) -> Tile:
    assert document.lesson
    step = document.lesson.steps[index]
    scene = telling_scene(document.lesson, index)
    is_current = index == document.step_index

    def opening_words(report: Report) -> str:
        texts = texts_of(step, scene, report, theme.digits)
        return " ".join(f"{texts.caption} {texts.question}".split())

    title = f"{index + 1}  ·  You are here" if is_current else f"{index + 1}"
    page = partial(views_only, scene, theme)
    return Tile(title, page, describe=opening_words, is_current=is_current)
