"""Answering in the window: alone, as homework, and before a class."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.core.points import Points
from explorer.document.locks import LAB_LOCKED, POINTS_LOCKED
from explorer.files import scenes
from explorer.homework.hand_out import student_copy
from explorer.homework.marking import Marker
from explorer.ui.teaching import navigation
from tests.assignment import assignment
from tests.ui.driver import naming, type_into, wait_for


@pytest.fixture
def panel(user):
    return user.window.answer_panel


def open_at(user, index, document=None):
    user.session.load((document or assignment()).at_step(index))
    user.settle()


def feedback(panel):
    wait_for(lambda: panel.feedback_label.text != "Checking…")
    return panel.feedback_label.text


@pytest.mark.parametrize(("typed", "verdict"), [("21/20", "✓ Right."), ("0,9", "✗ Not quite.")])
def test_a_number_is_committed_before_the_answer_shows(user, panel, typed, verdict):
    open_at(user, 0)
    height = user.canvas.height()
    assert not feedback(panel)
    type_into(panel.typed.number_edit, "about one")
    assert "not a usable number" in feedback(panel)
    assert not user.session.revealed
    type_into(panel.typed.number_edit, typed)
    user.settle()
    assert feedback(panel) == f"{verdict} The answer is 1."
    assert user.session.revealed
    assert panel.typed.number_edit.isReadOnly()
    assert user.canvas.height() == height


def test_the_right_value_is_that_of_the_step_as_written(user, panel):
    open_at(user, 0)
    user.click((7, 1))
    type_into(panel.typed.number_edit, "1")
    assert feedback(panel).startswith("✓")


def test_a_choice_says_why_and_is_final_until_reset(user, panel):
    open_at(user, 1)
    user.push(panel.options.buttons[0])
    assert feedback(panel) == "✗ Not quite. SECRET: every point pulls."
    assert [button.card.sign for button in panel.options.buttons] == ["✗", "✓"]
    user.push(panel.options.buttons[1])
    user.keys("PgDown", "PgUp")
    assert user.session.document.response == 0
    user.keys("R")
    user.push(panel.options.buttons[1])
    assert feedback(panel).startswith("✓")


def test_a_prediction_is_placed_and_dragged_and_adds_no_point(user, panel):
    open_at(user, 3)
    user.drag((2, 7), (7, 7))
    assert len(user.session.points) == 5
    assert not user.session.notice
    assert not panel.layer.right_values
    user.push(panel.typed.check_button)
    assert feedback(panel) == "✓ Right. The answer is x = 7, y = 7.1."


def test_skipping_and_coming_back_shows_no_answer(user, panel):
    open_at(user, 1)
    user.push(user.window.lesson_bar.next_button)
    assert user.session.document.step_index == 2
    user.keys("PgUp")
    assert not user.session.revealed
    assert panel.options.isEnabled()


def test_a_lecturer_is_never_held_up_and_the_right_option_is_marked(user, panel):
    open_at(user, 1, assignment().at_step(1).with_response(0))  # from a rehearsal
    user.session.set_theme(large=True)
    user.settle()
    assert [button.card.sign for button in panel.options.buttons] == ["", ""]
    user.keys("PgDown")
    assert [button.card.sign for button in panel.options.buttons] == ["", "✓"]
    user.keys("PgDown")
    assert user.session.document.step_index == 2


def test_the_rooms_choice_and_prediction_show_beside_the_answer_and_are_not_kept(user, panel):
    open_at(user, 1)
    user.session.set_theme(large=True)
    user.settle()
    user.push(panel.options.buttons[0])
    assert [button.card.sign for button in panel.options.buttons] == ["✗", "✓"]
    user.keys("PgDown", "PgDown")
    user.click((7, 5))
    user.keys("PgDown")
    assert feedback(panel).startswith("✗")
    assert panel.layer.position == pytest.approx((7, 5), abs=0.05)
    assert not user.session.document.attempts


def test_a_lock_refuses_the_mouse_the_keyboard_menus_and_other_labs(user):
    open_at(user, 2)
    session = user.session
    written = session.scene
    attempts = [
        lambda: user.drag((7, 1), (7, 2)),
        lambda: user.drag((5, 5.5), (5, 8)),
        lambda: user.keys("Return"),
        lambda: user.keys("Ctrl+A", "Del"),
        lambda: user.command("clear"),
        lambda: session.edit(session.scene.with_points(Points.of([[0, 0]])), reframes=True),
    ]
    for attempt in attempts:
        attempt()
        assert session.document.scene.work == written.work
    assert session.notice == POINTS_LOCKED
    assert not user.window.menus.actions["clear"].isEnabled()
    assert not user.window.sidebar.form.hold_out_button.isEnabled()
    session.edit(session.scene.with_settings({"degree": 3}))
    assert "locks" in session.notice
    session.set_view(type(written)(written.points, "svm", written.labs))
    assert (session.notice, session.scene.lab_name) == (LAB_LOCKED, "regression")
    handle = user.handles()[0]
    user.drag(handle, handle + QPoint(0, 30))
    assert session.scene.lab.start != written.lab.start


def test_homework_survives_paging_undo_and_a_kill_and_is_marked(user, panel, tmp_path):
    open_at(user, 0, student_copy(assignment().lesson))
    session = user.session
    type_into(panel.name_edit, "Ada")
    type_into(panel.typed.number_edit, "1.02")
    assert not feedback(panel)
    user.keys("Ctrl+Z")
    assert (session.document.student, panel.typed.number_edit.text()) == ("Ada", "")
    user.keys("Ctrl+Shift+Z", "PgDown")
    user.push(panel.options.buttons[0])
    user.push(panel.options.buttons[1])
    user.keys("PgDown")
    session.edit(session.scene.with_settings({"start": (0.1, 1.0)}))
    user.keys("PgUp", "PgDown", "PgDown")
    user.click((7, 7))
    user.keys("PgDown")
    panel.typed.text_edit.setFocus()
    QTest.keyClicks(panel.typed.text_edit, "Signs canc")
    assert user.window.autosave.write()
    marker = Marker.of(assignment().lesson)
    row = marker.mark(user.window.autosave.path)
    assert (row.name, row.score, row.marks[4].answer) == ("Ada", 4, "Signs canc")

    navigation.go_to(session, 0)
    user.keys("R")
    with user.answering(naming(tmp_path / "ada.fitscene")):
        user.command("save")
    assert marker.mark(tmp_path / "ada.fitscene").score == 4
    open_at(user, 0, scenes.decode((tmp_path / "ada.fitscene").read_bytes()))
    assert (panel.name_edit.text(), panel.typed.number_edit.text()) == ("Ada", "1.02")
