"""Whatever is done in the editor, the lesson can be saved, and the form shows what it holds."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QTextEdit

from explorer.ui.teaching.editor.pickers import KeyBox

TEXTS = ["", "0", "-2.5", "1e99", "nan", "3, 1", "{best}", "$x", "$x^2$", "a b"]
COMMANDS = ["jitter", "next", "back", "undo", "redo", "capture"]
ACTIONS = 150


def act(author, chance):
    editor = author.editor
    kind = chance.choice([QAbstractButton, QAbstractButton, QComboBox, QLineEdit, QTextEdit, None])
    if kind is None:
        author.user.command(chance.choice(COMMANDS))
        return
    widgets = [each for each in editor.findChildren(kind) if each.isVisible() and each.isEnabled()]
    widgets = [each for each in widgets if each is not editor.library_button]
    widget = chance.choice(widgets or [editor.capture_button])
    if isinstance(widget, QAbstractButton):
        widget.click()
    elif isinstance(widget, KeyBox):
        widget.showPopup()
    elif isinstance(widget, QComboBox):
        QTest.keyClick(widget, chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End]))
    else:
        widget.selectAll()
        QTest.keyClicks(widget, chance.choice(TEXTS))
    if menu := QApplication.activePopupWidget():
        actions = [*menu.actions(), *menu.findChildren(QAction)]
        menu.close()
        chance.choice(actions).trigger()
    author.user.settle()


def without_scenes(step):
    reveal = step.reveal and replace(step.reveal, scene=None)
    return replace(step, scene=None, reveal=reveal)


@pytest.mark.parametrize("seed", [1, 4])
def test_random_edits(author, seed):
    chance = random.Random(seed)
    first = author.session.document.lesson
    for section in author.form.sections.values():
        section.toggle()
    for _ in range(ACTIONS):
        act(author, chance)
        if author.session.document.lesson is None:
            continue
        author.form.refresh()
        lesson = author.session.document.lesson
        for name, field in author.fields.items():
            assert field.value() == getattr(author.step, name)
        for saved, step in zip(author.saved().steps, lesson.steps, strict=True):
            assert without_scenes(saved) == without_scenes(step)
            assert [scene.work for scene in saved.scenes] == [scene.work for scene in step.scenes]
    lessons = [author.session.document.lesson]
    while author.session.history.can_undo:
        author.session.undo()
        lessons.append(author.session.document.lesson)
    assert first in lessons
