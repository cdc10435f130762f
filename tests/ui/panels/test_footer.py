"""The strip under the views, and the tools that follow the mouse."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.labs import LABS
from explorer.samples import generate
from tests.ui.driver import wait_for
from tests.ui.teaching.stage import give, places

TIED = {"ties": {"descent": {"step": {"key": "step_limit", "factor": 0.5}}}}


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_every_lab_is_presented_with_no_sidebar_and_nothing_overlapping(user, size):
    window = user.window
    user.session.set_theme(large=True)
    window.resize(*size)
    for lab in LABS:
        user.load(generate("moons", 30, test_share=0.3), lab)
        assert (window.width(), window.height()) == size
        assert window.plot_area.width() > 0.94 * window.width()
        parts = [*window.footer.strip.widgets, window.playback, window.footer.formula]
        rects = [part.geometry() for part in (*parts, window.readout_strip) if part.isVisible()]
        assert all(window.footer.rect().contains(rect) for rect in rects), lab
        assert not any(first.intersects(second) for first, second in combinations(rects, 2)), lab
    assert user.session.theme.text_size == (30 if size[1] == 1080 else 20)


def test_the_sidebar_comes_when_it_is_asked_for_until_the_next_step(user):
    give(user, {}, {"controls": []}, presenting=False)
    window = user.window
    assert window.sidebar.isHidden()
    user.keys("Ctrl+B")
    assert window.sidebar.form.controls["loss"].isVisible()
    assert window.footer.strip is None
    user.keys("PgDown")
    assert window.sidebar.isHidden()


@pytest.mark.parametrize("presenting", [True, False])
def test_the_labs_formula_waits_for_the_answer(user, presenting):
    asked = {"answer": "Yes.", "controls": None}
    give(user, asked, asked | {"formula": ["a"], "reveal": {"formula": []}}, presenting=presenting)
    window = user.window
    lab_formula = user.session.scene.formula
    wait_for(lambda: lab_formula in user.session.scheduler.pictures)
    for count in (0, len(lab_formula), 1, 0):
        in_sidebar = window.sidebar.form.formula.lines if window.sidebar.isVisible() else ()
        assert len(window.footer.formula.lines) + len(in_sidebar) == count
        user.keys("PgDown")


def test_a_tied_setting_follows_the_points_until_it_is_untied(user):
    give(user, TIED)
    number = user.control("step").number_control
    assert number.edit.text() == "0.1"  # 1 ÷ 2Σx²
    user.drag((2, 3), (3, 3))
    x = user.session.points.xy[:, 0]
    assert float(number.edit.text()) == pytest.approx(0.5 / (x @ x), rel=1e-3)
    user.push(number.tie_button)
    assert not user.session.scene.ties
    assert not number.tie_button.isVisible()
    assert user.session.scene.lab.step == pytest.approx(0.5 / (x @ x))


def test_a_locked_setting_cannot_be_reached(user):
    give(user, {"lock": {"settings": ["step"]}}, {"controls": ["step"]})
    assert not user.control("step").isEnabled()
    user.keys("PgDown")
    assert user.control("step").isEnabled()


def test_tools_come_with_the_mouse_and_move_nothing(user):
    give(user, {"caption": "Look."})
    window = user.window
    tools = [window.tool_strip.buttons["add"], window.lesson_bar.next_button]
    tools.append(user.canvas.header.maximise_button)
    start = places(user), user.canvas.transform.rect
    QTest.mouseMove(window.windowHandle(), QPoint(600, 300))
    window.mouse_rest.timer.timeout.emit()
    user.settle()
    assert not any(tool.isVisible() for tool in tools)
    assert (places(user), user.canvas.transform.rect) == start
    QTest.mouseMove(window.windowHandle(), QPoint(610, 300))
    user.settle()
    assert all(tool.isVisible() for tool in tools)
    assert (places(user), user.canvas.transform.rect) == start


def test_presenting_has_digits_of_its_own(user):
    user.load(generate("line", 9))
    user.keys("F5")
    assert user.session.theme.digits == 4
    user.command("digits-3")
    assert user.session.theme.digits == 3
    user.keys("Esc")
    assert user.session.theme.digits == 6


def test_an_answer_with_no_steps_keeps_no_room_for_a_playhead(user):
    still = {"settings": {"descent": {"intercept": False, "steps": 0}}, "controls": ["start"]}
    give(user, still | {"answer": "Up.", "reveal": {"settings": {"descent": {"start": [-1]}}}})
    footer = user.window.footer
    (slider,) = footer.strip.widgets
    assert slider.geometry().right() > 0.95 * footer.width()
