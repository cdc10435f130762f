"""A teacher at the lesson editor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from explorer.files import scenes
from tests.ui.driver import wait_for


class Author:
    def __init__(self, user):
        self.user = user
        self.session = user.session
        self.editor = user.window.editor_dock.widget()
        self.form = self.editor.form
        self.fields = self.form.fields

    @property
    def step(self):
        return self.session.document.step

    @property
    def captions(self):
        return [step.caption for step in self.session.document.lesson.steps]

    def settle(self):
        self.user.settle()
        wait_for(lambda: not self.editor._refresh_timer.isActive())
        self.user.settle()

    def write(self, field, text):
        """In place of what the field holds."""
        field.setFocus()
        box = self.user.window.focusWidget()
        assert box.isVisible()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Delete)
        for number, line in enumerate(text.split("\n")):
            if number:
                QTest.keyClick(box, Qt.Key.Key_Return)
            QTest.keyClicks(box, line)
        self.user.settle()

    def unfold(self, name):
        """The section with this field of Step. Returns the field."""
        section = next(each for names, each in self.form.sections.items() if name in names)
        if not section.isVisible():
            self.user.push(self.form.more_button)
        if not section.is_open:
            self.user.push(section.button)
        return self.fields.get(name)

    def choose(self, box, title):
        assert box.isVisible()
        QTest.keyClick(box, Qt.Key.Key_Space)
        wait_for(box.view().isVisible)
        index = box.findText(title, Qt.MatchFlag.MatchStartsWith)
        box.view().setCurrentIndex(box.model().index(index, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.user.settle()

    def pick(self, key, opener=None):
        """From the menu of keys that is open, or that a click on `opener` opens."""
        if opener:
            self.user.push(opener)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.findChildren(QAction) if action.data() == key)
        menu.close()
        action.trigger()
        self.user.window.activateWindow()
        self.user.settle()

    def problems(self):
        self.settle()
        labels = self.editor.findChildren(QLabel, "problem")
        return " ".join(label.text() for label in labels if label.isVisible())

    def saved(self):
        """The lesson, as its file gives it back."""
        return scenes.decode(scenes.encode(self.session.document.for_saving())).lesson
