"""Gestures. Each is a generator that presses, then makes one move each time that it is resumed."""

import itertools

import numpy as np

from explorer.labs.svm.support_vectors import is_support_vector
from explorer.ui.widgets.slider import Slider


def _loop(desk, widget, start, radius=60, pace=0.1):
    """Round a circle, about six pixels a move."""
    desk.press(widget, start)
    try:
        for turn in itertools.count(pace, pace):
            yield
            desk.move(widget, start + radius * np.array([np.sin(turn), 1 - np.cos(turn)]))
    finally:
        desk.release()


def _middle(widget):
    return np.array([widget.width(), widget.height()]) / 2


def _telling_point(desk, any_point):
    """The pixel of a point near the middle. In an SVM it is a support vector, so the fit moves."""
    scene, canvas = desk.session.scene, desk.canvas
    pixels = canvas.frame.pixels(scene.points.xy)
    if scene.lab_name == "svm" and not any_point:
        pixels = pixels[is_support_vector(scene.lab.fit(scene.points))]
    return pixels[np.hypot(*(pixels - _middle(canvas)).T).argmin()]


def drag(desk, any_point=False):
    return _loop(desk, desk.canvas, _telling_point(desk, any_point))


def selection(desk):
    """A box round a sixteenth of the canvas, dragged by one of its points."""
    canvas, session, middle = desk.canvas, desk.session, _middle(desk.canvas)
    session.set_tool_state(tool="box")
    desk.press(canvas, middle * 0.08 + [60, 30])
    desk.move(canvas, middle)
    desk.release()
    held = session.points.xy[session.selection[-1]]
    return _loop(desk, canvas, canvas.frame.pixels(held), pace=0.05)


def tool(name):
    def use(desk):
        desk.session.set_tool_state(tool=name)
        return _loop(desk, desk.canvas, _middle(desk.canvas) - [0, 100], radius=100)

    return use


def orbit(view):
    def turn(desk):
        plot = desk.window.plot_area.plots[view]
        return _loop(desk, plot, np.array([90, plot.height() - 170]))

    return turn


def handle(view):
    def pull(desk):
        plot = desk.window.plot_area.plots[view]
        return _loop(desk, plot, plot.figure_layout.handles[0].pixel, radius=30, pace=0.2)

    return pull


def _slide(desk, slider, pixels):
    """To and fro from where the knob is, `pixels` a move."""
    knob = slider.height() / 2
    share = (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())
    x = knob + share * (slider.width() - 2 * knob)
    way = pixels if share < 0.6 else -pixels
    desk.press(slider, (x, knob))
    try:
        for step in itertools.cycle([way] * 6 + [-way] * 6):
            yield
            desk.move(slider, (x := x + step, knob))
    finally:
        desk.release()


def slider(setting, pixels=2):
    def slide(desk):
        control = desk.window.sidebar.form.controls[setting]
        return _slide(desk, control.findChild(Slider), pixels)

    return slide


def scrub(desk):
    return _slide(desk, desk.window.playback.slider, 12)


def play(desk):
    """The ticks of playback, without the pauses between them."""
    playback = desk.window.playback
    playback.go_to(0)
    while True:
        yield
        playback.timer.timeout.emit()
        if desk.session.scene.view.playhead is None:
            playback.go_to(0)


def zoom(desk):
    for angle in itertools.cycle([60] * 8 + [-60] * 8):
        yield
        desk.wheel(desk.canvas, _middle(desk.canvas), angle)


def undo(desk):
    gesture = drag(desk)
    for _ in range(10):
        next(gesture)
    gesture.close()
    for name in itertools.cycle(["undo", "redo"]):
        yield
        desk.command(name)
