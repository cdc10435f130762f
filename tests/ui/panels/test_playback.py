from PySide6.QtCore import QEvent, QObject

from explorer.core.points import Points
from explorer.samples import generate
from explorer.ui.panels.top_bar import choose_lab
from tests.ui.driver import wait_for

TWO = Points.of([(1, 2), (2, 3)])


def test_stepping_and_playing_move_the_iterate(user):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=3)
    user.push(user.window.playback.buttons["first"])
    seen = []
    for key in "...,":
        user.keys(key)
        seen.append(user.on_show()["iterate"])
    assert seen == ["0.8", "1.2", "1.4", "1.2"]
    user.keys("Space")
    wait_for(lambda: not user.window.playback.timer.isActive())
    user.settle()
    assert user.on_show()["iterate"] == "1.4"


def test_descent_waits_at_the_start_and_invites_play(user):
    user.load(TWO, "regression", intercept=False)
    playback = user.window.playback
    session = user.window.session
    choose_lab(session, "descent")
    user.settle()
    assert user.on_show()["iterate"] == "0"
    assert playback.invitation.isVisible()
    user.push(playback.buttons["last"])
    user.settle()
    assert user.on_show()["iterate"] == "1.6"
    assert not playback.invitation.isVisible()


def test_an_opened_descent_keeps_its_playhead(user):
    user.load(TWO, "descent", intercept=False)
    assert user.on_show()["iterate"] == "1.6"


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_step_of_playback_does_not_repaint_the_top_bar(user):
    user.load(generate("blobs", 20), "logistic", method="gd")
    user.keys(",")
    counters = {user.window.top_bar: PaintCounter(), user.window.playback: PaintCounter()}
    for widget, counter in counters.items():
        widget.installEventFilter(counter)
    user.keys(",")
    wait_for(lambda: counters[user.window.playback].count)
    assert counters[user.window.top_bar].count == 0


def test_numbers_that_grow_longer_in_playback_do_not_resize_the_views(user):
    user.window.resize(1272, 680)
    user.load(generate("blobs", 60, 0.9), "svm", method="sgd", precondition="standardised")
    strip = user.window.readout_strip
    sizes = set()
    for step in (0, 1, 9, 50, 0):
        user.window.playback.go_to(step)
        user.settle()
        if not sizes:
            user.window.resize(1280, 680)  # which lays the numbers out afresh
            user.settle()
        sizes.add(user.canvas.size().toTuple())
        assert strip.is_legible
    assert len(sizes) == 1
