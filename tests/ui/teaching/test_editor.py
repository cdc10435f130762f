import json

import pytest
from PySide6.QtTest import QTest

from explorer.cli import main
from explorer.core.points import Points
from tests.ui.driver import name_file, type_into

TWO = Points.of([(1, 2), (2, 3)])


def test_a_teacher_writes_a_lesson_and_a_student_hands_it_in(user, open_lesson, tmp_path, capsys):
    user.load(TWO, "descent", intercept=False, loss="sum")
    user.keys("Ctrl+Shift+L")
    editor = user.window.editor_dock.widget()
    user.push(editor.capture_button)
    QTest.keyClicks(editor.text_boxes["caption"], "<b>Best</b> is {best}.")
    type_into(user.control("step").number_control.edit, "0.05")
    user.push(editor.capture_button)
    QTest.keyClicks(editor.text_boxes["question"], "Limit?")
    QTest.keyClicks(editor.text_boxes["answer"], "It is {step_limit}.")
    user.push(editor.step_buttons["earlier"])
    user.canvas.setFocus()
    with user.answering(lambda dialog: name_file(dialog, tmp_path / "homework")):
        user.keys("Ctrl+S")

    user.keys("Ctrl+N")
    open_lesson(tmp_path / "homework.fitscene")
    words, actions = user.window.lesson_bar.text_label, user.window.menus.actions
    assert "0.2" not in words.text()
    assert not user.on_show()
    assert not user.control("step").number_control.slider.zones
    assert not any(
        actions[name].isEnabled() for name in ("python", "predictions", "iterates", "gif")
    )
    user.keys("PgDown")
    assert "It is 0.2." in words.text()
    assert user.control("step").number_control.slider.zones
    user.keys("PgDown")
    assert "&lt;b&gt;Best&lt;/b&gt; is 1.6." in words.text()

    type_into(user.control("steps").number_control.edit, "500")
    user.canvas.setFocus()
    user.keys("Ctrl+S")
    assert main(["fit", "descent", str(tmp_path / "homework.fitscene"), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (len(answer["path"]), answer["weights"]) == (501, pytest.approx([1.6]))


def test_a_made_lesson_opens_at_its_start_and_is_not_wiped_by_leaving_it(
    user, open_lesson, tmp_path
):
    user.load(TWO)
    user.keys("Ctrl+K", "J", "Ctrl+K")
    user.window.documents.save_to(path := tmp_path / "mine.fitscene")
    saved = path.read_bytes()
    open_lesson(path)
    assert (user.session.document.step_index, user.session.points) == (0, TWO)
    user.command("leave")
    with user.answering(lambda dialog: dialog.reject()):
        user.keys("Ctrl+S")
    assert path.read_bytes() == saved


def test_the_editor_says_what_is_unstored_and_deleting_a_step_can_be_undone(user):
    user.load(TWO)
    user.keys("Ctrl+Shift+L", "Ctrl+K", "J")
    editor = user.window.editor_dock.widget()
    assert editor.unstored_label.isVisible()
    user.push(editor.capture_button)
    assert not editor.unstored_label.isVisible()
    user.push(editor.step_buttons["delete"])
    assert user.session.points == TWO
    user.keys("Ctrl+Z", "J")
    assert len(user.session.document.lesson.steps) == 2
    editor.step_list.setCurrentRow(0)
    assert "not stored" in user.session.notice
