"""Clickers, other keyboard layouts, screen readers, and input at the limits."""

import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QFileOpenEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.samples import generate
from explorer.ui.editing import scene_for_points
from explorer.ui.widgets import accessibility
from explorer.ui.widgets.typed_numbers import typed_number
from tests.ui.driver import PLAIN, naming, type_into, wait_for

TWO = Points.of([(1, 2), (2, 3)])
CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_clickers_keys_blank_and_turn_pages_only_while_presenting(user):
    user.window.documents.open("steps")
    user.keys("F5")
    start = user.session.document
    user.keys(".")
    assert user.window.presenter.blank.isVisible()
    user.keys(".")
    assert not user.window.presenter.blank.isVisible()
    assert user.session.document == start
    user.keys("PgDown")
    paged = user.session.document, user.session.revealed
    for back, on in (("Left", "Right"), ("Up", "Down")):
        user.keys(back)
        assert (user.session.document, user.session.revealed) == (start, False)
        user.keys(on)
        assert (user.session.document, user.session.revealed) == paged
    user.keys("Esc", "Right")
    assert (user.session.document, user.session.revealed) == paged


@pytest.mark.skipif(sys.platform != "linux", reason="these are X11's key codes")
def test_shortcuts_work_on_french_and_russian_layouts(user):
    def press(sign, code, modifiers=PLAIN):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(sign.upper()), modifiers, code, 0, 0, sign)
        QApplication.sendEvent(user.canvas, event)

    press("é", 11)
    assert user.session.tool_state.class_index == 1
    press("(", 14, CONTROL)
    assert user.session.scene.lab_name == "svm"
    press("у", 26)
    assert user.session.tool_state.tool == "erase"
    press("w", 38)  # a Latin letter in another place is still that letter
    assert user.session.tool_state.tool == "erase"


@pytest.mark.parametrize(
    ("text", "number"),
    [("0,5", 0.5), ("−1,25e2", -125), ("0,125", 0.125), ("1,000,000", 1e6), ("1,234.5", 1234.5)],
)
def test_a_comma_is_read_where_it_has_one_meaning(text, number):
    assert typed_number(text) == number


@pytest.mark.parametrize(
    ("text", "cause"), [("1,234", "1234 or 1.234"), ("1,2,3", "not a"), ("nan", "not a")]
)
def test_other_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        typed_number(text)


def test_a_number_box_takes_a_decimal_comma(user):
    user.load(lab="svm")
    type_into(user.control("c").number.edit, "0,5")
    assert user.session.scene.lab.c == 0.5


def test_the_menu_bar_has_no_menu_of_docks(user):
    bar = user.window.menuBar()
    at = QPoint(bar.width() - 20, 5)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, bar.mapToGlobal(at))
    QApplication.sendEvent(bar, event)
    assert QApplication.activePopupWidget() is None


def test_keys_that_pass_a_limit_name_it(user):
    user.load(generate("line", limits.POINTS), panels=())
    user.keys("Return")
    assert "200,000" in user.session.notice
    user.load(Points.of([(1e100, 1e100), (-1e100, -1e100)] * 20), panels=())
    for keys in (["J"], ["]", "Up"], ["N"]):
        user.session.notify()
        user.keys(*keys)
        assert "1e+100" in user.session.notice


def test_control_characters_in_any_text_leave_an_svg_valid(user, tmp_path):
    user.load(Points.of(TWO.xy, x_name="a\x01b\ufffe"))
    user.keys("Ctrl+K", "Ctrl+Shift+L")
    user.window.editor_dock.widget().words["caption"].setPlainText("one\x0btwo\x08")
    with user.answering(naming(tmp_path / "page")):
        user.command("svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "page.svg").getroot().itertext()}
    assert {"one", "two", "ab"} <= texts


def test_a_screen_reader_hears_values_notices_and_messages(user, monkeypatch):
    heard = []
    event = accessibility.QAccessibleAnnouncementEvent
    monkeypatch.setattr(
        accessibility,
        "QAccessibleAnnouncementEvent",
        lambda widget, text: heard.append(text) or event(widget, text),
    )
    user.load(lab="svm")
    number = user.control("c").number
    slider = QAccessible.queryAccessibleInterface(number.slider)
    assert slider.role() == QAccessible.Role.Slider
    assert slider.text(QAccessible.Text.Value) == "1"
    type_into(number.edit, "abc")
    assert "two classes" in heard[0]
    assert "not a usable number" in heard[-1]


def test_cocoas_echo_of_the_command_line_opens_nothing(user, tmp_path):
    (path := tmp_path / "one.fitscene").write_text(
        '{"format": "fit-explorer scene", "version": 1, "points": {"rows": [[1, 2]]}}'
    )
    for file in (sys.orig_argv[0], str(path)):
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(file))
    wait_for(lambda: len(user.session.points))
    assert not user.dismiss()


def test_n_draws_fresh_noise_of_the_same_size_about_the_trend(user):
    user.load(points := generate("curve", 400, noise=0.4))
    x, y = points.xy.T
    noise = y - 2 * np.sin(x)
    for _ in range(4):
        user.keys("N")
        assert np.array_equal(user.session.points.xy[:, 0], x)
        fresh = user.session.points.xy[:, 1] - 2 * np.sin(x)
        assert fresh.std() == pytest.approx(noise.std(), rel=0.25)
        assert abs(np.corrcoef(fresh, noise)[0, 1]) < 0.3


def test_a_ghost_keeps_the_step_at_which_it_was_pinned(user):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=60)
    user.push(user.window.playback.buttons["first"])
    user.keys(".", "G")
    user.push(user.window.playback.buttons["last"])
    ghost = next(mark for mark in user.canvas.figure.marks if mark.role == "ghost0")
    assert ghost.positions[:, 1] == pytest.approx(0.8 * ghost.positions[:, 0])
    assert ghost.legend.endswith("step 1")


def test_a_table_opened_after_a_lesson_starts_from_the_defaults(user, tmp_path):
    (path := tmp_path / "mine.csv").write_text("x,y\n0,1\n1,3\n2,5\n")
    user.window.documents.open("my-line")
    with user.answering(lambda dialog: dialog.accept()):
        user.window.documents.open(path)
    user.settle()
    assert user.on_show()["fitted"] == "1 + 2x"
    assert "mine" not in user.session.draw_context


def test_test_points_do_not_decide_on_scaling():
    points = Points.of([(0, 0), (1, 1), (1e4, 0)], [0, 1, 0], test=[False, False, True])
    assert not scene_for_points(Scene(), points, "class")[0].lab.scale
