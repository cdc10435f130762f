"""Watching a classifier learn, through the window."""

import pytest

from explorer.core.points import Points
from explorer.samples import generate
from explorer.ui.panels.top_bar import choose_lab
from tests.ui.driver import wait_for

SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


def choose_method(user, method):
    box = user.control("method").combo_box
    box.setCurrentIndex(box.findData(method))
    box.activated.emit(box.currentIndex())
    user.settle()


def test_choosing_a_method_brings_the_playhead_and_the_runs_views(user):
    user.load(SIX, "svm", panels=("losses",))
    session = user.window.session
    playback = user.window.playback
    assert not playback.isVisible()
    choose_method(user, "gd")
    assert playback.invitation.isVisible()
    assert session.scene.panels == ("weights", "loss")
    assert user.on_show()["theta"] == "(0, 0)"
    user.keys("Ctrl+Z")
    assert not playback.isVisible()
    assert session.scene.panels == ("losses",)


def test_stepping_and_playing_move_the_model(user):
    user.load(SIX, "svm", method="gd", step=0.02, steps=3)
    user.push(user.window.playback.buttons["first"])
    user.keys(".")
    assert user.on_show()["theta"] == "(0.16, 0.22)"
    user.keys("Space")
    wait_for(lambda: not user.window.playback.timer.isActive())
    user.settle()
    assert user.on_show()["theta"] == "(0.27246, 0.36969)"


def test_a_drag_redraws_the_run_at_the_playhead(user):
    user.load(SIX, "logistic", method="gd", step=0.1, steps=2)
    user.window.playback.go_to(1)
    user.settle()
    user.press((3, 3))
    user.move((3, 1))
    user.settle()
    assert user.value("theta") == pytest.approx([0.4, 0.45], abs=0.005)
    user.release((3, 1))


def test_descent_leads_to_a_classifier_in_one_click(user):
    user.load(SIX, "svm")
    session = user.window.session
    choose_lab(session, "descent")
    user.settle()
    user.push(user.plot("canvas").status.offer_button)
    user.settle()
    assert (session.scene.lab_name, session.scene.lab.method) == ("logistic", "gd")
    assert user.window.playback.invitation.isVisible()


@pytest.mark.parametrize(
    "lab, settings",
    [
        ("logistic", {}),
        ("network", {}),
        *(("svm", {"kernel": name}) for name in ("linear", "polynomial", "gaussian", "landmarks")),
    ],
    ids=str,
)
def test_the_sidebar_needs_no_scrolling(user, lab, settings):
    user.window.resize(1272, 680)  # what a title bar leaves of 1280 × 720
    user.load(generate("blobs", 12, classes=3), lab, method="sgd", **settings)
    sidebar = user.window.sidebar
    wait_for(lambda: sidebar.form.formula.height() > 50)
    assert sidebar.form.sizeHint().height() <= sidebar.viewport().height()

    # Steps off auto takes a row of its own. Only the formula may then be pushed out of sight.
    user.load(generate("blobs", 12, classes=3), lab, method="sgd", steps=5, **settings)
    assert user.control("steps").isVisible()
    assert sidebar.form.formula.y() <= sidebar.viewport().height()
