"""The window: it assembles the parts, and opens the dialogs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QByteArray, QEvent, QProcess, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QDockWidget, QGridLayout, QLineEdit, QMainWindow, QWidget

from explorer.ui.accessibility import announce
from explorer.ui.autosave import Autosave
from explorer.ui.chrome import dress, run_dialog
from explorer.ui.commands import commands
from explorer.ui.data_dialogs import GenerateDialog, NamesDialog
from explorer.ui.documents import Documents, carried, recent_files
from explorer.ui.exports import Exports
from explorer.ui.faults import report_fault
from explorer.ui.keyboard_layouts import us_shortcut
from explorer.ui.lesson_bar import LessonBar
from explorer.ui.lesson_browser import LessonBrowser
from explorer.ui.lesson_editor import LessonEditor
from explorer.ui.menus import Command, Menus
from explorer.ui.number_strip import NumberStrip
from explorer.ui.playback import Playback
from explorer.ui.point_table import PointTable
from explorer.ui.presenter import Presenter
from explorer.ui.session import Session
from explorer.ui.sidebar import Sidebar
from explorer.ui.stage import Stage
from explorer.ui.tool_strip import ToolStrip
from explorer.ui.top_bar import TopBar

_FRAME = QSize(8, 40)  # room for the system's title bar and borders


class Dock(QDockWidget):
    """Its contents are made when it is first opened."""

    def __init__(self, title: str, window: QMainWindow, make: Callable[[], QWidget]) -> None:
        super().__init__(title, window)
        self._make = make
        self.setFeatures(self.DockWidgetFeature.DockWidgetClosable)
        self.setMinimumWidth(290)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()

    def toggle(self) -> None:
        if self.widget() is None:
            self.setWidget(self._make())
        opening = self.isHidden()
        for dock in self.window().findChildren(Dock):  # the plots have room beside only one
            dock.setVisible(opening and dock is self)


class Window(QMainWindow):
    open_windows: ClassVar[list["Window"]] = []

    def __init__(self, autosaves: Path, process: QProcess | None = None) -> None:
        super().__init__()
        self.open_windows.append(self)
        self.session = session = Session(self, process)
        session.restyled.connect(lambda: dress(self, session.style))
        self.documents, self.exports = Documents(session, self), Exports(session, self)
        self.autosave, self.presenter = Autosave(session, autosaves), Presenter(session, self)
        self.table_dock = Dock("Points", self, partial(PointTable, session))
        self.editor_dock = Dock("Make a lesson", self, partial(LessonEditor, session))
        self.stage, self.playback = Stage(session), Playback(session)
        self.menus = Menus(self, session, commands(self), self._finish_input)
        self.menus.add_listing("&File>Open &recent", "save", self._recent_entries)
        self.menus.add_listing("&View>Present &on", "blank", self._screen_entries)
        self.top_bar = TopBar(session, self.menus.actions)
        self.tool_strip = ToolStrip(session, self.menus.actions)
        self.lesson_bar, self.numbers = (
            LessonBar(session, self.documents.leave_lesson),
            NumberStrip(session),
        )
        self.sidebar = Sidebar(session)
        self._lay_out()
        for dock in (self.table_dock, self.editor_dock):
            dock.visibilityChanged.connect(lambda: self.menus.follow())
        session.settled.connect(self._retitle)
        session.fitter.faulted.connect(partial(report_fault, self))
        self._announced_message = ""
        session.notified.connect(partial(announce, self))
        session.reported.connect(self._announce_message)
        # Qt's own menu for the menu bar would open docks that have no contents yet.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._restore()

    def _lay_out(self) -> None:
        self.setCentralWidget(QWidget())
        grid = QGridLayout(self.centralWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        # Added in the order that Tab visits them.
        grid.addWidget(self.top_bar, 0, 0, 1, 3)
        grid.addWidget(self.lesson_bar, 1, 0, 1, 3)
        grid.addWidget(self.tool_strip, 2, 0, 3, 1)
        for row, widget in enumerate((self.stage, self.numbers, self.playback), start=2):
            grid.addWidget(widget, row, 1)
        grid.addWidget(self.sidebar, 2, 2, 3, 1)
        grid.setRowStretch(2, 1)
        self.setFocusProxy(self.stage)
        self.stage.canvas.setFocus()

    def _restore(self) -> None:
        settings = QSettings()
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 860)))
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = settings.value("theme", "dark" if system_is_dark else "light")
        self.session.set_style(dark=theme == "dark")
        self.session.show(self.session.scene)

    def _retitle(self) -> None:
        name = self.session.origin.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Fit Explorer")
        self.setWindowModified(self.session.unsaved)

    def _announce_message(self) -> None:
        session = self.session
        message = session.step.message(session.report)
        if message != self._announced_message and not session.history.in_gesture:
            self._announced_message = message
            announce(self, message)

    def _recent_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [(path.name, partial(self.documents.open, path)) for path in recent_files()]

    def _screen_entries(self) -> list[tuple[str, Callable[[], object]]]:
        screens = QGuiApplication.screens()
        names = [f"{s.name()} ({s.size().width()} × {s.size().height()})" for s in screens]
        return [
            (name, partial(self.presenter.enter, s)) for name, s in zip(names, screens, strict=True)
        ]

    def _finish_input(self, command: Command | None = None) -> None:
        """A command first ends a drag, and enters what is being typed."""
        if command and command.run == self.escape:
            return
        self.session.end_gesture()
        if isinstance(edit := self.focusWidget(), QLineEdit) and edit.isModified():
            self.stage.setFocus()

    def escape(self) -> None:
        """Undoes the innermost thing that is going on."""
        session = self.session
        if session.end_gesture(keep=False):
            return
        if self.presenter.blank.isVisible():
            self.presenter.blank.hide()
        elif len(session.selection) and not self.presenter.active:
            session.select([])
        else:
            self.presenter.leave()
            self.stage.setFocus()

    def click_through(self, move: Callable[[Session], None]) -> None:
        if self.presenter.blank.isVisible():
            self.presenter.blank.hide()
        else:
            self.playback.pause()
            self.stage.setFocus()
            move(self.session)

    def open_sibling(self) -> "Window":
        window = Window(self.autosave.path.parent)
        window.show()
        return window

    def close_all(self) -> None:
        """Quit, unless the user cancels in one of the windows."""
        others = [window for window in reversed(self.open_windows) if window is not self]
        for window in (*others, self):  # this one last, since it is running the command
            window.raise_()
            if not window.close():
                return

    @classmethod
    def autosave_all(cls) -> None:
        """The system is ending the app."""
        for window in cls.open_windows:
            window._finish_input()
            window.autosave.hand_over()

    def switch_theme(self) -> None:
        dark = not self.session.style.dark
        QSettings().setValue("theme", "dark" if dark else "light")
        for window in self.open_windows:
            window.session.set_style(dark=dark)

    def generate(self) -> None:
        run_dialog(GenerateDialog(self.session, self))

    def rename(self) -> None:
        run_dialog(NamesDialog(self.session, self))

    def browse_lessons(self) -> None:
        if run_dialog(browser := LessonBrowser(self.session.style, self)):
            self.documents.start_lesson(browser.chosen)

    def show_shortcuts(self) -> None:
        run_dialog(self.menus.shortcut_sheet())

    def show_about(self) -> None:
        from explorer.ui.about import show_about

        show_about(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:
            self.session.end_gesture()  # the release of the button or key will go elsewhere
            if self.autosave.timer.isActive():
                QTimer.singleShot(0, self, self.autosave.write_soon)  # a logout may follow
        if isinstance(event, QKeyEvent) and self._handle_foreign_key(event):
            event.accept()
            return True
        return super().event(event)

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
        dropped = carried(event.mimeData())
        QTimer.singleShot(0, self, partial(self.documents.receive, dropped))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_input()
        if not self.documents.may_discard():
            event.ignore()
            return
        settings, presenter = QSettings(), self.presenter
        settings.setValue(
            "geometry", presenter.desk_geometry if presenter.active else self.saveGeometry()
        )
        self.session.blockSignals(True)
        self.autosave.discard()
        self.session.fitter.link.close()
        self.open_windows.remove(self)
