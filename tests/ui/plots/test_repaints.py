"""Partial repaints leave the screen as a full one would."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from explorer.core.bounds import Bounds
from explorer.core.view import CANVAS
from explorer.samples import generate
from explorer.ui.cross_fade import CrossFade
from tests.ui.driver import wait_for


def pixels(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), dtype=int)


def stale_pixels(user):
    window = user.window
    # A fade would move on between the two pictures.
    wait_for(lambda: not any(fade.isVisible() for fade in window.findChildren(CrossFade)))
    wait_for(lambda: True)
    on_screen = window.screen().grabWindow(window.winId())
    for plot in window.plot_area.plots.values():
        plot.refresh()
    count = 0
    for part in (window.plot_area, window.readout_strip):
        shown = on_screen.copy(QRect(part.mapTo(window, QPoint()), part.size()))
        count += np.count_nonzero(np.abs(pixels(shown) - pixels(part.grab())) > 8)
    return count


@pytest.mark.parametrize("lab", ["regression", "descent", "projection", "svm"])
def test_the_screen_matches_a_fresh_painting(user, lab):
    points = generate("blobs", 12, noise=0)
    user.load(points, lab)
    user.press(points.xy[0])
    for at in (points.xy[0] + 0.2, points.xy[1] + 0.1):  # an SVM's legend gains an entry
        user.move(at)
        assert not stale_pixels(user)
    user.release(at)
    assert not stale_pixels(user)
    user.wheel(user.canvas, user.pixel(at), 3)
    assert not stale_pixels(user)


def test_repainting_the_title_line_keeps_a_tick_that_reaches_into_it(user):
    user.load(generate("line", 12))
    user.session.set_theme(large=True)
    user.session.set_view(user.session.scene.with_view(ranges={CANVAS: Bounds(0, 10, 0, 15)}))
    wait_for(lambda: user.session.report_is_current)
    assert not stale_pixels(user)
    wait_for(lambda: True)
    user.canvas.repaint(0, 0, user.canvas.width(), int(user.canvas.transform.rect.top()))
    assert not stale_pixels(user)
