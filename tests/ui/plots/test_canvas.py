import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.samples import generate
from tests.ui.driver import RIGHT, type_into

TWO = Points.of([(1, 2), (2, 3)])
SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])
THREE = Points.of([(1, 0), (0, 1), (1, 1)], values=[1, 2, 6])


def test_clicks_give_a_line_and_undo_takes_one_a_click(user):
    assert "Click" in user.session.report.message
    user.keys("Ctrl+G")
    for at in [(1, 2), (2, 3)]:
        user.click(at)
    assert user.on_show()["fitted"] == "1 + x"
    user.keys("Ctrl+Z")
    assert user.session.points.xy.tolist() == [[1, 2]]
    user.keys("Ctrl+Shift+Z")
    assert user.session.points == Points.of(TWO.xy, values=1.0)


@pytest.mark.parametrize("lab", LABS)
def test_every_lab_refits_while_the_button_is_down(user, lab):
    user.load(SIX, lab)
    before, picture = user.on_show(), user.canvas.grab().toImage()
    user.press((2, 2))
    user.move((0.5, 2.5))
    user.move((-0.5, 1))
    assert user.on_show() != before
    assert user.canvas.grab().toImage() != picture
    user.release((-0.5, 1))
    assert user.session.points.xy[0] == pytest.approx([-0.5, 1], abs=0.04)
    user.keys("Ctrl+Z")
    assert user.session.points == SIX
    assert not user.session.history.can_undo
    assert user.on_show() == before


def test_escape_cancels_a_drag(user):
    user.load(SIX)
    user.press((2, 2))
    user.move((1, 1))
    user.keys("Esc")
    user.move((0, 1))
    user.release((0, 1))
    assert user.session.points == SIX
    assert not user.session.history.can_undo


def test_right_click_adds_the_other_class_and_one_class_gets_a_sentence(user):
    user.keys("Ctrl+5")
    user.click((-1, -1))
    assert user.session.report.status == "needs-two-classes"
    user.click((1, 1), button=RIGHT)
    assert user.session.points.classes.tolist() == [0, 1]
    assert user.value("accuracy") == 1
    user.keys("3")
    user.click((2, -2))
    assert user.value("classifiers") == 3


def test_a_points_menu_labels_and_deletes_it(user):
    user.load(SIX, "svm")
    for title, done in [
        ("Class A", lambda points: points.classes[0] == 0),
        ("Use for testing", lambda points: points.test[0]),
        ("Delete", lambda points: len(points) == 5),
    ]:
        user.click((2, 2), button=RIGHT)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text() == title)
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        user.settle()
        assert done(user.session.points)


def test_the_offer_loads_an_example(user):
    user.keys("Ctrl+4")
    user.window.repaint()
    user.push(user.canvas.offer)
    assert user.session.report.status == "ok"


def test_spray_then_erase_are_one_step_each(user):
    user.keys("S")
    user.drag((-3, 0), (0, 0), (3, 0))
    sprayed = user.session.points
    assert len(sprayed) > 20
    assert np.abs(sprayed.xy[:, 1]).max() < 0.6
    user.keys("E")
    user.drag((-4, 0), (0, 0))
    assert 0 < len(user.session.points) < len(sprayed)
    assert user.session.points.xy[:, 0].min() > -0.6
    user.keys("Ctrl+Z")
    assert user.session.points == sprayed
    user.keys("Ctrl+Z")
    assert not len(user.session.points)


def test_relabel_paints_a_class_or_a_value(user):
    user.load(SIX, "svm")
    user.keys("2", "L")
    user.click((0, -2))
    assert user.session.points.classes.tolist() == [1, 1, 1, 0, 0, 1]
    user.load(THREE, target="value")
    type_into(user.window.top_bar.value, "-2.5")
    user.click((1, 1))
    assert user.session.points.values.tolist() == [1, 2, -2.5]


def test_a_box_selection_moves_together_and_can_be_marked_and_deleted(user):
    user.load(SIX)
    user.keys("V")
    user.drag((1.5, 1.5), (3.3, 4.4))
    assert user.session.selection.tolist() == [0, 1, 2]
    user.drag((2, 2), (1, 2))
    assert user.session.points.xy - SIX.xy == pytest.approx(
        np.array([[-1, 0]] * 3 + [[0, 0]] * 3), abs=0.03
    )
    user.keys("T")
    assert user.session.points.test.tolist() == [True] * 3 + [False] * 3
    user.keys("J")
    assert (user.session.points.xy[3:] == SIX.xy[3:]).all()
    user.keys("Del")
    assert user.session.points == SIX.take(slice(3, None))


def test_a_lasso_takes_only_what_it_encloses(user):
    user.load(SIX)
    user.keys("Q")
    user.drag((-1.3, 0.5), (-0.5, 0.5), (-0.5, -1), (0.5, -1), (0.5, -2.4), (-1.3, -2.4))
    assert user.session.selection.tolist() == [4, 5]


def test_the_keyboard_alone_adds_picks_and_nudges(user):
    user.keys("Ctrl+G", "Return", "Right", "Up", "Return")
    first, second = user.session.points.xy
    assert first.tolist() == [0, 0]
    assert (second > 0).all()
    user.keys("]", "Down", "Down")
    assert user.session.points.xy[0].tolist() == [0, -2 * second[1]]
    user.keys("Ctrl+Z")
    assert user.session.points.xy[0].tolist() == [0, -second[1]]


def test_zoom_keeps_the_place_under_the_mouse_and_is_bounded(user):
    user.load(SIX)
    home, at = user.session.scene.bounds, user.pixel((2, 2))
    user.wheel(user.canvas, at, 4)
    assert (user.pixel((2, 2)) - at).manhattanLength() <= 12  # the margin fits longer ticks
    for notches in [60] * 6 + [-200] * 12:
        user.wheel(user.canvas, at, notches)
        assert user.session.scene.bounds.drawable
    user.keys("F", "H")
    assert user.session.scene.bounds == home
    user.drag((0, 1), (1, 1))
    assert user.session.scene.bounds.left == pytest.approx(home.left - 1, abs=0.03)
    assert not user.session.history.can_undo


def test_my_line_the_start_and_weight_space_are_one_thing(user):
    user.load(TWO, layers=["mine"], intercept=False)
    weights = user.plot("weights")
    user.drag(user.handles(weights)[0], (1, 2), widget=weights)
    assert user.value("my_sse") == pytest.approx(2, abs=0.15)
    grip = user.handles()[0]
    user.drag(grip, QPoint(grip.x(), user.pixel((0, 3)).y()))
    x = user.canvas.frame.position(np.array([grip.x(), 0]))[0]
    assert user.session.scene.labs["descent"].start == pytest.approx([3 / x], abs=0.02)


def test_the_3d_view_orbits_and_the_tip_of_y_edits_the_labels(user):
    user.load(THREE, "projection", target="value", intercept=False)
    space = user.plot("rn")
    tip = user.handles(space, "ink")[0]
    user.push(space.header.cameras["edge-on"])
    user.drag(user.handles(space, "ink")[0], (2, 3, 5), widget=space)
    assert user.value("sse") == 0
    assert user.session.points.values == pytest.approx([2, 3, 5], abs=0.1)
    user.keys("Ctrl+Z")
    user.drag(QPoint(60, 300), QPoint(160, 330), widget=space)
    assert isinstance(user.session.scene.view.camera, tuple)
    assert user.handles(space, "ink")[0] != tip
    assert user.session.points == THREE


def test_hovering_a_point_lights_it_in_the_other_views(user):
    user.load(THREE, "projection", panels=["rn", "equations"], target="value", intercept=False)
    user.move((0, 1))
    assert any(mark.role == "highlight" for mark in user.plot("rn").figure.marks)
    assert user.plot("equations").figure.tables[0][0].highlighted == [(0, 1), (1, 1)]
    user.move((0.5, 0.5))
    assert not any(mark.role == "highlight" for mark in user.plot("rn").figure.marks)


def test_landmarks_are_placed_dragged_and_erased(user):
    user.load(SIX, "svm", kernel="landmarks")
    user.keys("Ctrl+G", "K")
    user.click((1, 1))
    user.click((1, 3))
    user.drag((1, 1), (1, -1))
    assert user.session.scene.lab.landmarks == ((1, -1), (1, 3))
    user.keys("E")
    user.click((1, -1))
    assert user.session.scene.lab.landmarks == ((1, 3),)
    assert user.session.points == SIX


def test_a_crowd_is_drawn_the_same_from_its_cached_layer(user):
    user.load(generate("moons", 1000), "svm")
    start = user.session.points.xy[0]
    user.drag(start, (0, 3), (1, 3.5))
    cached = user.canvas.grab().toImage()
    user.session.set_theme(dark=True)
    user.canvas.grab()
    user.session.set_theme(dark=False)
    user.settle()
    fresh = user.canvas.grab().toImage()
    one, other = (
        np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (cached, fresh)
    )
    assert np.mean(np.abs(one - other) > 90) < 1e-4


def test_a_ghost_stays_while_the_fit_moves_on(user):
    user.load(SIX)
    user.keys("G")
    type_into(user.control("degree").number.edit, "3")
    user.settle()
    ghost = next(mark for mark in user.canvas.figure.marks if mark.role == "ghost0")
    assert ghost.legend == "degree 1"
    assert ghost.positions[:, 1] == pytest.approx(
        np.polyval(np.polyfit(*SIX.xy.T, 1), ghost.positions[:, 0])
    )


@pytest.mark.parametrize("lab", LABS)
def test_every_view_paints_at_extreme_zoom(user, lab):
    for key in LABS[lab].panels:
        user.load(SIX, lab, panels=[key])
        for notches in (-300, -1000, 1450):
            user.wheel(user.plot(key), QPoint(150, 200), notches)
            assert not user.plot(key).grab().isNull()
            assert user.plot(key).frame.rect.isValid()
