"""Gestures in a TimedWindow. Each is a generator that presses, then moves once per `next`."""

import itertools

import numpy as np

from explorer.labs.svm.support_vectors import is_support_vector
from explorer.ui.plots.point_gestures import BRUSH_RADIUS
from explorer.ui.widgets.slider import Slider


def _drag_in_circles(app, widget, start, radius=60, radians_per_move=0.1):
    app.press(widget, start)
    try:
        for angle in itertools.count(radians_per_move, radians_per_move):
            yield
            app.move(widget, start + radius * np.array([np.sin(angle), 1 - np.cos(angle)]))
    finally:
        app.release()


def _slide_to_and_fro(app, slider, pixels_per_move):
    knob_radius = slider.height() / 2
    share = (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())
    x = knob_radius + share * (slider.width() - 2 * knob_radius)
    first_step = pixels_per_move if share < 0.6 else -pixels_per_move
    app.press(slider, (x, knob_radius))
    try:
        for step in itertools.cycle([first_step] * 6 + [-first_step] * 6):
            yield
            x += step
            app.move(slider, (x, knob_radius))
    finally:
        app.release()


def _centre(widget):
    return np.array([widget.width(), widget.height()]) / 2


def drag(app, *, any_point=False):
    """A point near the centre. In an SVM it is a support vector, so that the fit moves."""
    scene = app.session.scene
    pixels = app.canvas.transform.pixels(scene.points.xy)
    if scene.lab_name == "svm" and not any_point:
        pixels = pixels[is_support_vector(scene.lab.fit(scene.points))]
    distances = np.linalg.norm(pixels - _centre(app.canvas), axis=1)
    return _drag_in_circles(app, app.canvas, pixels[distances.argmin()])


def drag_selection(app):
    """A box round the canvas's top left quarter, dragged by one of its points."""
    canvas = app.canvas
    app.session.set_tool_state(tool="box")
    app.press(canvas, _centre(canvas) * 0.08 + [60, 30])
    app.move(canvas, _centre(canvas))
    app.release()
    point = app.session.points.xy[app.session.selection[-1]]
    return _drag_in_circles(app, canvas, canvas.transform.pixels(point), radians_per_move=0.05)


def use_tool(name):
    def start(app):
        app.session.set_tool_state(tool=name)
        return _drag_in_circles(app, app.canvas, _centre(app.canvas) - [0, 100], radius=100)

    return start


def erase(app, pixels_per_move=4):
    """It heads for the nearest point that is left. A second lap of a circle would erase nothing."""
    canvas = app.canvas
    app.session.set_tool_state(tool="erase")
    pixel = canvas.transform.pixels(app.session.points.xy[0])
    app.press(canvas, pixel)
    try:
        while True:
            yield
            offsets = canvas.transform.pixels(app.session.points.xy) - pixel
            distances = np.hypot(*offsets.T)
            nearest = distances.argmin()
            length = distances[nearest] - BRUSH_RADIUS + pixels_per_move
            pixel = pixel + offsets[nearest] * length / distances[nearest]
            app.move(canvas, pixel)
    finally:
        app.release()


def scribble(app):
    return _drag_in_circles(app, app.canvas, _centre(app.canvas) - [0, 200], radius=200)


def drag_view(view):
    """It orbits a 3-D view, and pans any other."""

    def start(app):
        plot = app.window.plot_area.plots[view]
        return _drag_in_circles(app, plot, np.array([90, plot.height() - 170]))

    return start


def drag_handle(view):
    def start(app):
        plot = app.window.plot_area.plots[view]
        pixel = plot.figure_layout.handles[0].pixel
        return _drag_in_circles(app, plot, pixel, radius=30, radians_per_move=0.2)

    return start


def slide(setting, pixels_per_move=2):
    def start(app):
        control = app.window.sidebar.form.controls[setting]
        return _slide_to_and_fro(app, control.findChild(Slider), pixels_per_move)

    return start


def scrub(app):
    return _slide_to_and_fro(app, app.window.playback.slider, pixels_per_move=12)


def play(app):
    """The ticks of playback, without the pauses between them."""
    playback = app.window.playback
    playback.go_to(0)
    while True:
        yield
        playback.timer.timeout.emit()
        if app.session.scene.view.playhead is None:
            playback.go_to(0)


def zoom(app):
    for angle in itertools.cycle([60] * 8 + [-60] * 8):
        yield
        app.wheel(app.canvas, _centre(app.canvas), angle)


def undo(app):
    """Undoes and redoes one drag."""
    gesture = drag(app)
    for _ in range(10):
        next(gesture)
    gesture.close()
    for name in itertools.cycle(["undo", "redo"]):
        yield
        app.command(name)
