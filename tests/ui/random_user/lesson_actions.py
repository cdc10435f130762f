"""What the random user does as a lecturer, a student, a lesson's author and a marker."""

import shutil

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QTextEdit

from explorer.files.scenes import SUFFIX
from explorer.lessons import course
from explorer.ui.homework.marks_dialog import MarksDialog
from explorer.ui.homework.typed_answer import AnswerEdit
from tests.files.test_format_2 import PATH as EVERY_FIELD
from tests.ui.driver import LEFT, RIGHT, type_into, wait_for
from tests.ui.random_user.actions import TYPED_TEXTS, Actions

_ANSWERS = [*TYPED_TEXTS, "1.6", "8/5", "1/0", "95%", " ", "=A1", "$x$ {sse}"]
_PASSAGES = [
    "",
    "The error is {sse}, and {weights[0]} is not {nothing}.",
    r"It costs \$5, or $\frac{1}{n} \sum_i r_i^2$.",
    r"$\frac{$ $$ \nothing $",
    "<b>Two</b>\nlines, naïve 𝑥 אב",
    "$w = 8/5$\n\n$w^2$",
    "A long sentence about nothing. " * 30,
]
_PRESENTING_COMMANDS = ["present", "present", "speaker", "blank", "spotlight", "escape", "why"]
_INK_COMMANDS = ["pen", "pen", "highlighter", "erase-ink", "undo-ink", "clear-ink"]
_PICTURE_COMMANDS = ["captions", "handles", "name-model", "picture-size", "png", "handout"]
_KEYSTROKES = [Qt.Key.Key_A, Qt.Key.Key_Dollar, Qt.Key.Key_Backspace, Qt.Key.Key_Return]
_HAND_IN_CHANCE = 0.07
_MAX_STEPS = 12  # more are deleted, to keep the run quick


class LessonActions(Actions):
    def __init__(self, driver, random, folder, checks):
        super().__init__(driver, random)
        self._folder = folder
        self._checks = checks
        self._secrets_typed = 0
        self._desk = Actions(driver, random)
        self._desk.log = self.log
        self._weights = {
            self.act_as_anywhere: 25,
            self.turn_page: 22,
            self.jump: 2,
            self.reset: 3,
            self.undo_or_redo: 4,
            self.undo_and_redo: 2,
            self.start_lesson: 2,
            self.present: 3,
            self.use_ink: 3,
            self.answer: 12,
            self.toggle_editor: 2,
            self.edit_lesson: 30,
            self.save_and_reopen: 1,
            self.export: 0.4,
            self.hand_out: 0.6,
        }

    def do_one(self):
        if self.session.document.lesson is None:
            self.random.choice([self.start_lesson, self.toggle_editor, self.edit_lesson])()
        elif self.session.document.handed_out and self.random.random() < _HAND_IN_CHANCE:
            self.log.append("mark")
            self.mark()
        else:
            super().do_one()

    def act_as_anywhere(self):
        self._desk.do_one()

    # A lecturer.

    def start_lesson(self):
        self.session.mark_saved()
        name = self.random.choice(list(course()))
        checks = [name for name in course() if name.endswith("-check")]
        every_field = shutil.copy(EVERY_FIELD, self._folder)  # since it may be saved over
        self.window.documents.open(
            self.random.choice([name, name, self.random.choice(checks), every_field])
        )

    def turn_page(self):
        """Some clicks come before the last has settled, as an impatient hand's do."""
        with self._checks.keeping_work("paging"):
            for _ in range(self.random.choice([1, 1, 2, 5])):
                self._give(self.random.choice(["next", "next", "back"]))
                QApplication.processEvents()

    def jump(self):
        with self._checks.keeping_work("jump"):
            self._give("overview")

    def reset(self):
        self._give("reset")

    def undo_or_redo(self):
        self._give(self.random.choice(["undo", "undo", "redo"]))

    def undo_and_redo(self):
        if self.session.history.can_undo:
            with self._checks.keeping_work("undo and redo"):
                self._give("undo")
                self._give("redo")

    def present(self):
        self._give(self.random.choice(_PRESENTING_COMMANDS))

    def use_ink(self):
        """The events go to the window, since the ink takes them before any widget does."""
        self._give(self.random.choice(_INK_COMMANDS))
        if self.window.presenter.ink.tool is None:
            return
        plot = self._any_plot()
        pixel = plot.mapTo(self.window, self._any_pixel(plot))
        if not self._window_rect().contains(pixel):
            return
        button = self.random.choice([LEFT, LEFT, RIGHT])
        handle = self.window.windowHandle()
        QTest.mousePress(handle, button, pos=pixel)
        for _ in range(self.random.choice([0, 1, 4])):
            moved = pixel + QPoint(self.random.randint(-90, 90), self.random.randint(-90, 90))
            pixel = moved if self._window_rect().contains(moved) else pixel
            QTest.mouseMove(handle, pixel)
        self._maybe_interrupt()
        if not self._window_rect().contains(pixel):  # Escape has ended the presentation
            pixel = self._window_rect().center()
        QTest.mouseRelease(handle, button, pos=pixel)
        self._checks.counted["stroke"] += 1

    def _window_rect(self):
        return QRect(QPoint(), self.window.windowHandle().size())

    def export(self):
        self._give(self.random.choice(_PICTURE_COMMANDS))

    # A student.

    def answer(self):
        panel = self.window.answer_panel
        widget = self._any_in(panel, AnswerEdit, QAbstractButton)
        if panel.layer.isVisible() and self.random.random() < 0.5:
            self._drag(self.driver.canvas, self._any_pixel(self.driver.canvas), LEFT)
        elif isinstance(widget, AnswerEdit):
            type_into(widget, self.random.choice(_ANSWERS))
        elif widget:
            QTest.mouseClick(widget, LEFT)
        else:
            self.turn_page()

    def save_and_reopen(self):
        path = self._folder / f"saved{SUFFIX}"
        with self._checks.keeping_work("reopening"):
            path.unlink(missing_ok=True)
            if self.window.documents.save_to(path):
                self.window.documents.open(self.session.origin.path)

    # An author.

    def toggle_editor(self):
        self._give("editor")

    def edit_lesson(self):
        if not self.window.editor_dock.isVisible():
            self.random.choice([self.turn_page, self.answer, self.toggle_editor])()
            return
        editor = self.window.editor_dock.widget()
        folded = [each for each in editor.form.sections.values() if not each.isVisible()]
        if editor.form.isVisible() and folded:
            QTest.mouseClick(editor.form.more_button, LEFT)
        if editor.step_list.isVisible() and self.random.random() < 0.15:
            self._use_step_list(editor.step_list)
            return
        widget = self._any_in(editor, QAbstractButton, QComboBox, QLineEdit, QTextEdit)
        if isinstance(widget, QTextEdit):
            self._write_in(widget)
        elif isinstance(widget, QLineEdit):
            type_into(widget, self.random.choice([*TYPED_TEXTS, "1, 2, 5", ""]))
        elif isinstance(widget, QComboBox):
            QTest.keyClick(widget, self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Space]))
        elif widget:
            self._click(widget)
        self._checks.counted["edit"] += 1

    def _use_step_list(self, step_list):
        command = self.random.choice([None, None, *step_list.commands])
        if step_list.count() > _MAX_STEPS:
            command = "delete"
        if command:
            self.log.append(f"steps {command}")
            step_list.commands[command].trigger()
            return
        item = step_list.item(self.random.randrange(step_list.count()))
        step_list.scrollToItem(item)
        modifiers = [Qt.KeyboardModifier.NoModifier] * 3 + [Qt.KeyboardModifier.ShiftModifier]
        pixel = step_list.visualItemRect(item).center()
        QTest.mouseClick(step_list.viewport(), LEFT, self.random.choice(modifiers), pixel)

    def _write_in(self, box):
        """Each text ends in a word of its own, by which a hand-out can be searched for it."""
        box.setFocus()
        if self.random.random() < 0.3:
            QTest.keyClick(box, self.random.choice(_KEYSTROKES))
            return
        self._secrets_typed += 1
        text = self.random.choice(_PASSAGES)
        QApplication.clipboard().setText(text and f"{text} word{self._secrets_typed}.")
        box.selectAll()
        if text:
            box.paste()
        else:
            QTest.keyClick(box, Qt.Key.Key_Delete)

    # A teacher with homework.

    def hand_out(self):
        """And then become the student."""
        own_path = self._folder / f"own{SUFFIX}"
        students_path = self._folder / f"file{SUFFIX}"  # the name that every dialog is given
        if self.session.document.handed_out:
            return
        own_path.unlink(missing_ok=True)
        students_path.unlink(missing_ok=True)
        lesson = self.session.document.lesson
        self.window.documents.save_to(own_path)
        self._give("hand_out")
        if students_path.exists():
            self._checks.check_hand_out(lesson, students_path.read_bytes())
            self.window.documents.open(students_path)

    def mark(self):
        """Send the student's copy back, and become its teacher."""
        own_path = self._folder / f"own{SUFFIX}"
        returned = self._folder / "returned" / f"work{SUFFIX}"
        document = self.session.document
        if not own_path.exists():
            return
        returned.parent.mkdir(exist_ok=True)
        returned.unlink(missing_ok=True)
        self.window.presenter.leave()
        self.window.documents.save_to(returned)
        self.window.documents.open(own_path)
        self._give("mark")
        for dialog in self.window.findChildren(MarksDialog):
            wait_for(dialog.progress_bar.isHidden)
            self._checks.check_marks(document, dialog.model.questions, dialog.model.rows[0])
            column = self.random.randrange(dialog.model.columnCount())
            dialog.table.setCurrentIndex(dialog.model.index(0, column))
            self.random.choice([dialog.open_button, dialog.save_button]).click()
            dialog.reject()
