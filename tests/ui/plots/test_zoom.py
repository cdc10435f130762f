"""Zooming and panning."""

import pytest
from PySide6.QtCore import QPoint

from explorer.labs import LABS
from tests.ui.plots.point_sets import SIX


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


@pytest.mark.parametrize("lab", LABS)
def test_every_view_paints_at_extreme_zoom(user, lab):
    for key in LABS[lab].panels:
        user.load(SIX, lab, panels=[key])
        for notches in (-300, -1000, 1450):
            user.wheel(user.plot(key), QPoint(150, 200), notches)
            assert not user.plot(key).grab().isNull()
            assert user.plot(key).transform.rect.isValid()
