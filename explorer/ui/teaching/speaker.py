"""The speaker's window: what the room sees, what comes next, the hidden answer and the notes."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QWidget,
)

from explorer.ui.pages.page import SLIDE
from explorer.ui.session import Session
from explorer.ui.teaching.speaker_clock import SpeakerClock, Stopwatch
from explorer.ui.teaching.speaker_previews import Previews, describe_change
from explorer.ui.teaching.speaker_texts import TextColumn, notes_of, words_of
from explorer.ui.widgets.basic import Button, heading_label, plain_label
from explorer.ui.widgets.screen import resize_within_screen
from explorer.ui.widgets.stylesheet import apply_theme

_SIZE = QSize(1280, 800)
_REST_MS = 150  # it is updated only once the projector has been still for this long
_PLAYING_MS = 1000  # or else this often, so that a playback or a slow fit cannot keep it stale
_SPACING = 14
_PICTURE_SHARE = 0.5  # of the height, at most
# Commands of the window, and their short titles.
_BUTTONS = {
    "back": "Back",
    "next": "Next",
    "overview": "Overview",
    "lessons": "Lessons",
    "blank": "Blank",
    "swap-screens": "Swap screens",
    "present": "Present",
}


class SpeakerWindow(QWidget):
    """It has no parent, or some systems would keep it over the presentation."""

    def __init__(self, session: Session, window: QWidget, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._session = session
        self._window = window
        self.setWindowTitle("Speaker’s window – Fit Explorer")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.addActions(window.actions())  # so that every key works here too

        self.title_label = plain_label()
        self.title_label.setObjectName("title")
        self.clock = SpeakerClock(stopwatch)
        self.now_label = heading_label()
        self.next_label = heading_label()
        self.now_picture = Picture("What the room sees")
        self.next_picture = Picture("What the next click brings")
        self.words = TextColumn("The step’s words")
        self.notes = TextColumn("Notes")
        self.buttons = {name: self._button_for(name, title) for name, title in _BUTTONS.items()}
        self.previews = Previews(session, self)
        self.previews.changed.connect(self._show_previews)
        self._lay_out()
        resize_within_screen(self, _SIZE)

        self._rest_timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self._latest_timer = QTimer(self, singleShot=True, interval=_PLAYING_MS)
        self._rest_timer.timeout.connect(self._update_contents)
        self._latest_timer.timeout.connect(self._update_contents)
        for signal in (session.scene_settled, session.report_changed, session.texts_changed):
            signal.connect(self.update_soon)
        session.notified.connect(self.update_soon)
        session.theme_changed.connect(self._apply_theme)
        self._apply_theme()

    @property
    def is_up_to_date(self) -> bool:
        return not self._rest_timer.isActive() and self.previews.renderer.idle

    def update_soon(self) -> None:
        if self.isVisible():
            self._rest_timer.start()
            if not self._latest_timer.isActive():
                self._latest_timer.start()

    def showEvent(self, event: QEvent) -> None:
        self.update_soon()

    def hideEvent(self, event: QEvent) -> None:
        self.previews.stop()

    def _button_for(self, name: str, title: str) -> Button:
        action = next(action for action in self.actions() if action.objectName() == name)
        button = Button(title, action.trigger, kind="call" if name == "next" else "link")
        button.setToolTip(action.toolTip())
        button.setEnabled(action.isEnabled())
        action.enabledChanged.connect(button.setEnabled)
        return button

    def _lay_out(self) -> None:
        header = QHBoxLayout()
        header.addWidget(self.title_label, stretch=1)
        header.addWidget(self.clock)
        footer = QHBoxLayout()
        footer.setSpacing(_SPACING)
        for name, button in self.buttons.items():
            if name == "swap-screens":
                footer.addStretch()
            footer.addWidget(button)
        for label in (self.title_label, self.now_label, self.next_label):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        grid = QGridLayout(self)
        grid.setContentsMargins(_SPACING, _SPACING // 2, _SPACING, _SPACING // 2)
        grid.setHorizontalSpacing(_SPACING)
        grid.addLayout(header, 0, 0, 1, 2)
        now = (self.now_label, self.now_picture, self.words)
        coming = (self.next_label, self.next_picture, self.notes)
        for column, widgets in enumerate((now, coming)):
            grid.setColumnStretch(column, 1)
            for row, widget in enumerate(widgets, start=1):
                grid.addWidget(widget, row, column)
        grid.setRowStretch(2, 10)  # up to the pictures' greatest height
        grid.setRowStretch(3, 1)
        grid.addLayout(footer, 4, 0, 1, 2)

    def _apply_theme(self) -> None:
        apply_theme(self, replace(self._session.theme, large=False))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The pictures fill their columns, unless that would leave too little for the words."""
        column_width = (self.width() - 3 * _SPACING) / 2
        full_height = column_width * SLIDE.height() / SLIDE.width()
        for picture in (self.now_picture, self.next_picture):
            picture.setMaximumHeight(round(min(full_height, _PICTURE_SHARE * self.height())))
        self.update_soon()

    def _update_contents(self) -> None:
        if self.isHidden():
            return
        session = self._session
        if session.history.in_gesture or QApplication.mouseButtons():  # whose frames come first
            self._rest_timer.start()
            return
        self._rest_timer.stop()
        self._latest_timer.stop()
        document = session.document
        self.title_label.setText(document.lesson_title or session.origin.name)
        if document.lesson:
            step_count = len(document.lesson.steps)
            self.now_label.setText(f"Now: step {document.step_index + 1} of {step_count}")
        else:
            self.now_label.setText("Now")
        self.buttons["present"].setText("Stop presenting" if session.theme.large else "Present")
        self.now_picture.show_image(self._window.grab().toImage())
        self.previews.update(self.next_picture.width() * self.devicePixelRatioF())
        self._show_previews()

    def _show_previews(self) -> None:
        if self._rest_timer.isActive():  # they are about to be replaced
            return
        session = self._session
        previews = self.previews
        change = describe_change(session.document, previews.next_document)
        self.next_label.setText(f"Next click: {change}")
        self.next_picture.show_image(previews.next_image)
        answered_texts = previews.answered_texts if session.answer_hidden else session.texts
        self.words.show_sections(words_of(session, answered_texts), session.theme)
        self.notes.show_sections(notes_of(session, answered_texts), session.theme)


class Picture(QWidget):
    """An image, as large as fits in the widget's top left corner."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shape = SLIDE.size().toSize() if self.image.isNull() else self.image.size()
        size = shape.scaled(self.size() - QSize(1, 1), Qt.AspectRatioMode.KeepAspectRatio)
        rect = QRectF(0, 0, size.width(), size.height())
        with QPainter(self) as painter:
            if not self.image.isNull():
                smooth = Qt.TransformationMode.SmoothTransformation
                image = self.image.scaled(size * self.devicePixelRatioF(), mode=smooth)
                painter.drawImage(rect, image)
            painter.setPen(self.palette().placeholderText().color())
            painter.drawRect(rect.translated(0.5, 0.5))  # so that no side falls outside
