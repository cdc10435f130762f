"""The list of a lesson's steps, where they are chosen, copied, ordered and deleted."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QMenu

from explorer.document.captions import cases_of, filled, quoted_keys, spans_of
from explorer.document.lesson import Lesson, Step
from explorer.ui.session import Session
from explorer.ui.teaching import authoring
from explorer.ui.teaching.editor.keyboard import offered_key
from explorer.ui.widgets.basic import describe, tooltip

_MAX_SUMMARY_LENGTH = 200  # characters
_LATEX_MARKUP = re.compile(r"[\\{}]")


def summary_of(step: Step) -> str:
    """Enough of its words, on one line, to know it by."""
    text = cases_of(step.caption)[0].text or cases_of(step.question)[0].text
    text = filled(text, dict.fromkeys(quoted_keys(text), "…"))  # its numbers need a fit
    parts = [
        _LATEX_MARKUP.sub("", span.text) if span.is_formula else span.text
        for span in spans_of(text[:_MAX_SUMMARY_LENGTH])
    ]
    return " ".join("".join(parts).split()) or f"({step.scene.lab.title}, no words yet)"


class StepList(QListWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_updating = False  # while true, its signals are not the user's doing
        self._shown_lesson: Lesson | None = None
        self._shown_unstored: set[int] = set()
        describe(self, "Steps", "Drag a step to move it. Shift or Ctrl chooses several.")
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setDragDropMode(self.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._on_row_chosen)
        self.commands = {
            "duplicate": self._command("Duplicate", "Ctrl+D", self._duplicate),
            "earlier": self._command("Earlier", "Alt+Up", partial(self._shift, -1)),
            "later": self._command("Later", "Alt+Down", partial(self._shift, 1)),
            "delete": self._command("Delete", "Del", self._delete),
        }

    def update_contents(self) -> None:
        document = self._session.document
        unstored = authoring.unstored_steps(document)
        self._is_updating = True
        if document.lesson is not self._shown_lesson or unstored != self._shown_unstored:
            self._shown_lesson = document.lesson
            self._shown_unstored = unstored
            self._show_steps(authoring.steps_of(document), unstored)
        if self.currentRow() != document.step_index:
            select = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.setCurrentRow(document.step_index, select)
        self._is_updating = False

    def open_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(list(self.commands.values()))
        menu.popup(position)

    def _show_steps(self, steps: tuple[Step, ...], unstored: set[int]) -> None:
        while self.count() > len(steps):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(steps) - self.count()))
        for index, step in enumerate(steps):
            mark = " (changed)" if index in unstored else ""
            title = f"{index + 1}.{mark} {summary_of(step)}"
            if self.item(index).text() != title:
                self.item(index).setText(title)
                self.item(index).setToolTip(tooltip(title))

    def _command(self, title: str, keys: str, run: Callable[[], None]) -> QAction:
        """The list runs it itself, since the window has other uses for these keys."""
        action = QAction(title, self)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self._run(run))
        return action

    def _run(self, run: Callable[[], None]) -> None:
        if self.count():
            self.setFocus()
            run()

    def _chosen_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes()) or [self.currentRow()]

    def _select(self, rows: range) -> None:
        for row in range(self.count()):
            self.item(row).setSelected(row in rows)

    def _on_row_chosen(self, row: int) -> None:
        if not self._is_updating and row >= 0:
            authoring.go_to_step(self._session, row)

    def _duplicate(self) -> None:
        authoring.duplicate_steps(self._session, self._chosen_rows())

    def _delete(self) -> None:
        authoring.delete_steps(self._session, self._chosen_rows())
        self._select(range(self.currentRow(), self.currentRow() + 1))

    def _shift(self, offset: int) -> None:
        self._move_to(self._chosen_rows()[0] + offset)

    def _move_to(self, place: int) -> None:
        rows = self._chosen_rows()
        place = min(max(place, 0), self.count() - len(rows))
        authoring.move_steps(self._session, rows, place)
        self._select(range(place, place + len(rows)))

    def _command_for(self, event: QKeyEvent) -> QAction | None:
        if event.key() == Qt.Key.Key_Backspace:  # a Mac's only delete key
            return self.commands["delete"]
        keys = QKeySequence(event.keyCombination())
        return next((each for each in self.commands.values() if each.shortcut() == keys), None)

    def event(self, event: QEvent) -> bool:
        if (key := offered_key(event)) and self._command_for(key):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command.trigger()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(event.globalPos())

    def dropEvent(self, event: QDropEvent) -> None:
        """The lesson is reordered, and the rows follow it, so Qt must not move them too."""
        height = event.position().y()
        chosen = self._chosen_rows()
        others = (self.item(row) for row in range(self.count()) if row not in chosen)
        self._move_to(sum(self.visualItemRect(item).center().y() < height for item in others))
        event.setDropAction(Qt.DropAction.IgnoreAction)
        super().dropEvent(event)
