"""The main window: it assembles the parts, and handles the events that concern all of them."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QProcess, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QMainWindow, QWidget

from explorer.labs import BUILT_IN, LABS
from explorer.ui.commands import menu_bar
from explorer.ui.commands.command import WindowParts
from explorer.ui.commands.preferences import DIGIT_CHOICES
from explorer.ui.dialogs.errors import report_fault
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.dialogs.shortcuts import ShortcutSheet
from explorer.ui.homework.answer_panel import AnswerPanel
from explorer.ui.io.autosave import Autosave
from explorer.ui.io.documents import Documents, dropped_content
from explorer.ui.io.exports import Exports
from explorer.ui.keyboard_layouts import us_shortcut
from explorer.ui.menus import Menus
from explorer.ui.panels.dock import Dock
from explorer.ui.panels.footer import Footer
from explorer.ui.panels.mouse_rest import MouseRest
from explorer.ui.panels.playback import Playback
from explorer.ui.panels.point_table import PointTable
from explorer.ui.panels.readout_strip import ReadoutStrip
from explorer.ui.panels.sidebar import Sidebar
from explorer.ui.panels.tool_strip import ToolStrip
from explorer.ui.panels.top_bar import TopBar
from explorer.ui.panels.welcome import Welcome
from explorer.ui.plots.plot_area import PlotArea
from explorer.ui.preload import Preloader
from explorer.ui.session import Session
from explorer.ui.slide import Slide
from explorer.ui.teaching.lesson_bar import LessonBar
from explorer.ui.teaching.presenter import Presenter
from explorer.ui.teaching.side_column import SideColumn
from explorer.ui.widgets.accessibility import announce
from explorer.ui.widgets.screen import resize_within_screen
from explorer.ui.widgets.stylesheet import apply_theme

_LARGEST_FIRST_SIZE = QSize(1440, 860)
_MIN_WIDTH_FOR_EDITOR_AND_DERIVATION = 1400
_MIN_WIDTH_FOR_TABLE_AND_SIDEBAR = 1200  # pixels; in less, the two would crowd out the views


class Window(QMainWindow):
    """It needs only a QApplication, and leaves signals and exception hooks to whoever runs it."""

    open_windows: ClassVar[list["Window"]] = []

    def __init__(self, autosave_folder: Path, worker: QProcess | None = None) -> None:
        super().__init__()
        self.open_windows.append(self)
        self.returns_points = False  # to the caller of `explorer.show`, so closing loses none
        self.session = session = Session(self, worker)
        session.theme_changed.connect(lambda: apply_theme(self, session.theme))
        self.documents = Documents(session, self, self._is_writing_lesson)
        self.exports = Exports(session, self)
        self.autosave = Autosave(session, autosave_folder)
        self.preloader = Preloader(session)
        self.presenter = Presenter(session, self)
        self.table_dock = Dock("Points", self, partial(PointTable, session))
        self.editor_dock = Dock("Make a lesson", self, self._make_editor)
        self.plot_area = PlotArea(session)
        self.playback = Playback(session)
        self.sidebar = Sidebar(session, self._editor_keeps_sidebar)
        self.side_column = SideColumn(session)
        self.menus = Menus(self, session, menu_bar(self._parts()), self._finish_input)
        self.presenter.changed.connect(self.menus.update_states)
        self.top_bar = TopBar(session, self.menus.actions)
        self.tool_strip = ToolStrip(session, self.menus.actions)
        self.lesson_bar = LessonBar(session, self.documents.leave_lesson, self.menus.actions["why"])
        self.answer_panel = AnswerPanel(session, self.plot_area.canvas)
        self.lesson_bar.set_answer_widget(self.answer_panel)
        self.readout_strip = ReadoutStrip(session, self._is_writing_lesson)
        self.footer = Footer(session, self.readout_strip, self.playback, self.sidebar.is_replaced)
        self.sidebar.toggled.connect(self.footer.update_contents)
        self.mouse_rest = MouseRest(session, self)
        self.welcome = Welcome(session, self.menus.actions)
        self.plot_area.set_welcome(self.welcome)
        self._slide = Slide(session)  # last, so that it uncovers parts that are up to date
        self._lay_out()

        self._announced_message = ""
        for dock in (self.table_dock, self.editor_dock):
            dock.visibilityChanged.connect(self._on_dock_toggled)
        session.scene_settled.connect(self._update_title)
        session.notified.connect(partial(announce, self))
        session.report_changed.connect(self._announce_message)
        session.scheduler.faulted.connect(partial(report_fault, self))
        # Qt's own menu for the menu bar would open docks that have no contents yet.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.installEventFilter(self)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._restore_preferences()

    def _parts(self) -> WindowParts:
        return WindowParts(
            widget=self,
            session=self.session,
            documents=self.documents,
            exports=self.exports,
            presenter=self.presenter,
            playback=self.playback,
            plot_area=self.plot_area,
            sidebar=self.sidebar,
            side_column=self.side_column,
            table_dock=self.table_dock,
            editor_dock=self.editor_dock,
            open_new_window=self.open_new_window,
            close_all_windows=self.close_all,
            switch_theme=self.switch_theme,
            set_digits=self.set_digits,
            show_shortcuts=lambda: run_dialog(ShortcutSheet(self.menus.shortcut_rows, self)),
        )

    def _lay_out(self) -> None:
        self.setCentralWidget(self._slide)
        self._slide.set_views(self.plot_area, self.side_column)
        grid = self._slide.grid
        # Row, column, and the rows and columns spanned. Tab visits them in this order.
        grid.addWidget(self.top_bar, 0, 0, 1, 3)
        grid.addWidget(self.lesson_bar, 1, 1, 1, 2)
        grid.addWidget(self.tool_strip, 1, 0, 4, 1)
        grid.addWidget(self._slide.views_row, 2, 1)
        grid.addWidget(self.footer, 3, 1)
        if len(LABS) > len(BUILT_IN):
            from explorer.ui.panels.model_output import ModelOutput  # it would slow every start

            grid.addWidget(ModelOutput(self.session), 4, 1)
        grid.addWidget(self.sidebar, 2, 2, 3, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(2, 1)
        self.setFocusProxy(self.plot_area)
        self.plot_area.canvas.setFocus()

    def _restore_preferences(self) -> None:
        settings = QSettings()
        resize_within_screen(self, _LARGEST_FIRST_SIZE)
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme_name = settings.value("theme", "dark" if system_is_dark else "light")
        self._restore_digits()
        self.session.set_theme(dark=theme_name == "dark")
        self.session.set_view(self.session.scene)  # so that every part shows the first scene

    def _restore_digits(self) -> None:
        choices = {str(digits): digits for digits in DIGIT_CHOICES}
        desk = choices.get(str(QSettings().value("digits")))
        stage = choices.get(str(QSettings().value("stage_digits")))
        if desk or stage:
            self.session.set_digits(desk=desk, stage=stage)

    def _make_editor(self) -> QWidget:
        from explorer.ui.teaching.editor import LessonEditor  # it would slow every start

        return LessonEditor(self.session)

    def _is_writing_lesson(self) -> bool:
        return not self.editor_dock.isHidden()

    def _editor_keeps_sidebar(self) -> bool:
        """Steps are set up in it, unless that would leave the views no room."""
        is_narrow = self.width() < _MIN_WIDTH_FOR_EDITOR_AND_DERIVATION
        return self._is_writing_lesson() and not (is_narrow and self.session.step.derivation)

    def _on_dock_toggled(self) -> None:
        is_narrow = self.width() < _MIN_WIDTH_FOR_TABLE_AND_SIDEBAR
        self.sidebar.make_way(needed=is_narrow and not self.table_dock.isHidden())
        self.menus.update_states()

    def _update_title(self) -> None:
        name = self.session.origin.name.replace("[*]", "[*][*]")  # Qt's place for the asterisk
        self.setWindowTitle(f"{name}[*] – Fit Explorer")
        self.setWindowModified(self.session.unsaved)

    def _announce_message(self) -> None:
        session = self.session
        message = session.step.message(session.report)
        if message != self._announced_message and not session.history.in_gesture:
            self._announced_message = message
            announce(self, message)

    def _finish_input(self) -> None:
        """End a drag, and enter what is being typed."""
        self.session.end_gesture()
        focused = self.focusWidget()
        if isinstance(focused, QLineEdit) and focused.isModified():
            self.plot_area.setFocus()

    # What concerns every window.

    def open_new_window(self) -> "Window":
        window = Window(self.autosave.path.parent)
        self.presenter.show_other_window(window)
        return window

    def close_all(self) -> None:
        """Quit, unless the user cancels in one of the windows."""
        others = [window for window in reversed(self.open_windows) if window is not self]
        for window in (*others, self):  # this one last, since it is running the command
            window.raise_()
            if not window.close():
                return

    def close_without_asking(self) -> None:
        for dialog in self.findChildren(QDialog):  # an open one would keep the window from closing
            dialog.reject()
        self._finish_input()
        self.session.mark_saved()
        QTimer.singleShot(0, self, self.close)  # once the code that opened them has returned

    @classmethod
    def autosave_all(cls) -> None:
        """The system is ending the app."""
        for window in cls.open_windows:
            window._finish_input()
            window.autosave.hand_over()

    def switch_theme(self) -> None:
        dark = not self.session.theme.dark
        QSettings().setValue("theme", "dark" if dark else "light")
        for window in self.open_windows:
            window.session.set_theme(dark=dark)

    def set_digits(self, digits: int) -> None:
        """Lessons and presentations have a choice of their own."""
        QSettings().setValue("stage_digits" if self.session.on_stage else "digits", digits)
        for window in self.open_windows:
            window._restore_digits()

    # Events.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Not `event`: painting runs inside that, where PySide cannot survive an exception."""
        if event.type() == QEvent.Type.WindowDeactivate:
            self.session.end_gesture()  # the release of the button or key will go elsewhere
            if self.autosave.timer.isActive():
                QTimer.singleShot(0, self, self.autosave.write_soon)  # a logout may follow
        if isinstance(event, QKeyEvent) and self._handle_foreign_key(event):
            event.accept()
            return True
        return False

    def _handle_foreign_key(self, event: QKeyEvent) -> bool:
        """Run a shortcut by the place of its key, where the keyboard's layout lacks its sign."""
        shortcut = us_shortcut(event)
        action = self.menus.action_for(shortcut) if shortcut else None
        if action is None:
            return False
        if event.type() == QEvent.Type.KeyPress:
            action.trigger()
            return True
        # On a French keyboard Ctrl+6 reads as Ctrl+-, and must not be taken for that shortcut.
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return event.type() == QEvent.Type.ShortcutOverride and bool(with_control)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        # Afterwards, or the program that it came from would hang while the preview is open.
        dropped = dropped_content(event.mimeData())
        QTimer.singleShot(0, self, partial(self.documents.receive, dropped))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_input()
        session = self.session
        is_kept = self.returns_points and not session.origin.path and not session.lesson_unsaved
        if not is_kept and not self.documents.may_discard():
            event.ignore()
            return
        presenter = self.presenter
        geometry = presenter.saved_geometry if presenter.active else self.saveGeometry()
        QSettings().setValue("geometry", geometry)
        self.session.blockSignals(True)
        self.autosave.discard()
        self.answer_panel.answering.close()
        self.session.scheduler.client.close()
        self.open_windows.remove(self)
