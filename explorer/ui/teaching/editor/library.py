"""The dialog that picks whole lessons or single steps, from the course or from files."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.document.lesson import Step
from explorer.files import scenes
from explorer.lessons import course
from explorer.ui.dialogs.messages import ok_cancel_buttons, run_dialog
from explorer.ui.dialogs.save_path import last_folder
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.teaching.authoring import require_room, steps_of
from explorer.ui.teaching.editor.fields import note_label
from explorer.ui.teaching.editor.step_list import summary_of
from explorer.ui.widgets.basic import tooltip
from explorer.ui.widgets.screen import resize_within_screen
from explorer.ui.workers.reader import Cancelled, Reader

_SIZE = QSize(760, 560)
_FILTER = f"Lessons and scenes (*{scenes.SUFFIX} *.json);;All files (*)"
_HINT = "Tick chapters, lessons or single steps. They go after the current step."
_TICKED = Qt.CheckState.Checked


def _add_box_for_children(item: QTreeWidgetItem) -> None:
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, Qt.CheckState.Unchecked)


class _LessonItem(QTreeWidgetItem):
    """It reads its steps when it is first unfolded or ticked."""

    def __init__(self, title: str, load: Callable[[], Document]) -> None:
        super().__init__([title])
        self._load = load
        self._steps: list[tuple[QTreeWidgetItem, Step]] = []
        _add_box_for_children(self)
        self.setChildIndicatorPolicy(self.ChildIndicatorPolicy.ShowIndicator)

    def list_steps(self) -> None:
        if self._steps:
            return
        document = self._load()
        state = self.checkState(0)
        for number, step in enumerate(steps_of(document) or [Step(document.scene)], 1):
            item = QTreeWidgetItem([f"{number}. {summary_of(step)}"])
            item.setToolTip(0, tooltip(item.text(0)))
            item.setCheckState(0, state)
            self._steps.append((item, step))
            self.addChild(item)

    def ticked_steps(self) -> Iterator[Step]:
        return (step for item, step in self._steps if item.checkState(0) == _TICKED)


class StepLibrary(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        """`document` is the one that the steps are for."""
        super().__init__(parent)
        self._document = document
        self.lesson_items: list[_LessonItem] = []
        self.setWindowTitle("Add steps")
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Lessons and their steps")
        self.count_label = note_label()
        buttons = ok_cancel_buttons(self)
        self.add_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.add_button.setText("Add")
        self.file_button = buttons.addButton("From a &file…", buttons.ButtonRole.ResetRole)
        self.file_button.clicked.connect(self._ask_for_files)
        layout = QVBoxLayout(self)
        for widget in (note_label(_HINT), self.tree, self.count_label, buttons):
            layout.addWidget(widget)
        self._list_course()
        self.tree.itemExpanded.connect(self._on_item_used)
        self.tree.itemChanged.connect(self._on_item_used)
        self._update_count()
        resize_within_screen(self, _SIZE)

    def chosen_steps(self) -> list[Step]:
        """In the order in which they are listed."""
        return [step for item in self.lesson_items for step in item.ticked_steps()]

    def _list_course(self) -> None:
        chapters: dict[str, QTreeWidgetItem] = {}
        for entry in course().values():
            if entry.chapter not in chapters:
                chapters[entry.chapter] = self._add_heading(entry.chapter)
            self._add_lesson(chapters[entry.chapter], _LessonItem(entry.title, entry.load))
        self.tree.setCurrentItem(self.lesson_items[0])

    def _add_heading(self, title: str) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(self.tree, [title])
        font = heading.font(0)
        font.setBold(True)
        heading.setFont(0, font)
        heading.setExpanded(True)
        _add_box_for_children(heading)
        return heading

    def _add_lesson(self, heading: QTreeWidgetItem, item: _LessonItem) -> None:
        heading.addChild(item)
        self.lesson_items.append(item)

    def _ask_for_files(self) -> None:
        dialog = QFileDialog(self, "Add steps from files", str(last_folder()), _FILTER)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        if run_dialog(dialog):
            for path in map(Path, dialog.selectedFiles()):
                heading = f"No steps were taken from {path.name}."
                with showing_input_errors(self, heading), contextlib.suppress(Cancelled):
                    self._list_file(path)

    def _list_file(self, path: Path) -> None:
        """A scene with no lesson is one step."""
        with contextlib.closing(Reader(path, f"Opening {path.name}…")) as reader:
            opened = reader.call(scenes.read_if_scene, self)
        if opened is None:
            raise InputError("It is not a lesson or a scene.")
        document = opened[0]
        if document.handed_out:
            raise InputError("It is a student's copy, which has no answers. Use the teacher's.")
        item = _LessonItem(document.lesson_title or path.stem, lambda: document)
        self._add_lesson(self._add_heading(path.name), item)
        item.setCheckState(0, _TICKED)
        item.setExpanded(True)
        self.tree.setCurrentItem(item)
        self.tree.scrollToItem(item, self.tree.ScrollHint.PositionAtTop)
        self.tree.setFocus()

    def _on_item_used(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _LessonItem):
            item.list_steps()
        self._update_count()

    def _update_count(self) -> None:
        count = len(self.chosen_steps())
        text = f"{formatting.count(count, 'step')} chosen."
        can_add = count > 0
        try:
            require_room(self._document, count)
        except InputError as error:
            text += f" {error}"
            can_add = False
        self.count_label.setText(text)
        self.add_button.setEnabled(can_add)
