"""Motion, undoing the Show boxes, and the number of digits."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from explorer.core.points import Points
from explorer.samples import DATASETS
from explorer.ui.cross_fade import CrossFade
from tests.ui.driver import wait_for

THREE = Points.of([(0, 0), (1, 1), (3, 1)])


def zoomed_out(user):
    user.load(THREE)
    home = user.session.scene.bounds
    user.keys(*"-" * 6)
    return home


def pause_halfway(user):
    """The animation follows the clock, so a test sets its time."""
    animation = user.session.transition._animation
    animation.pause()
    animation.setCurrentTime(animation.duration() // 2)


def test_fitting_to_the_points_glides(user):
    home = zoomed_out(user)
    wide = user.canvas.transform.bounds.size[0]
    QTest.keyClick(user.canvas, Qt.Key.Key_F)
    pause_halfway(user)
    assert home.size[0] < user.canvas.transform.bounds.size[0] < wide
    assert user.session.document.scene.bounds == home


def test_a_key_jumps_to_the_end_and_acts_on_that(user):
    user.load(DATASETS["anscombe-1"].load())
    user.window.menus.actions["anscombe-2"].trigger()
    pause_halfway(user)
    end = DATASETS["anscombe-2"].load()
    assert user.session.points != end
    QTest.keyClick(user.canvas, Qt.Key.Key_Return)
    assert user.session.points.take(slice(len(end))) == end


def test_what_cannot_move_fades(user):
    user.load(THREE)
    user.window.menus.actions["penguins"].trigger()
    fade = user.window.findChild(CrossFade)
    assert fade.isVisible()
    wait_for(fade.isHidden)


def test_a_3d_view_fades_to_its_new_framing_after_a_drag(user):
    user.load(THREE, lab="projection")
    fade = user.plot("rn").findChild(CrossFade)
    user.press((1, 1))
    user.move((1, 1.5))
    user.settle()
    assert fade.isHidden()
    user.release((1, 1.5))
    wait_for(fade.isVisible)
    wait_for(fade.isHidden)


def test_reduced_motion_cuts(user):
    home = zoomed_out(user)
    user.command("reduced-motion")
    QTest.keyClick(user.canvas, Qt.Key.Key_F)
    assert user.session.scene.bounds == home


def test_undo_covers_a_show_box_which_is_not_a_change_to_save(user):
    user.load(THREE)
    before = user.session.scene.layers
    box = next(
        box for box in user.window.sidebar.findChildren(QCheckBox) if box.text() == "Squares"
    )
    user.push(box)
    assert "squares" in user.session.scene.layers
    assert not user.session.unsaved
    user.keys("+", "Ctrl+Z")
    assert user.session.scene.layers == before
    assert not box.isChecked()
    user.keys("Ctrl+Y")
    assert box.isChecked()


def test_the_chosen_digits_show_and_are_remembered(user):
    user.load(THREE)
    assert user.on_show()["sse"] == "0.28571"
    user.command("digits-3")
    assert user.on_show()["sse"] == "0.286"
    user.command("digits-10")
    assert user.on_show()["sse"] == "0.285714286"
    assert user.window.open_new_window().session.theme.digits == 10
