"""Gestures in the real window, from a mouse event to the painted frame that holds its refit."""

import statistics
import time

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.core.view import CANVAS
from explorer.labs import LABS
from explorer.worker.engine import Engine
from tests.benchmarks import cases, gestures
from tests.benchmarks.row import FRAME_MS, Row
from tests.benchmarks.timed_window import open_timed_window

_MIN_SECONDS_BETWEEN_MOVES = 0.002  # in a stream
_SOME_LANDMARKS = [(x, y) for x in (-2, 0, 2) for y in (-1, 1)]

DRAGS = [(case, count) for count in (100, 1000, 10_000) for case in cases.EVERY_LAB] + [
    (cases.CURVE, 1000),
    (cases.PLANE.variant("surface", panels=("surface",)), 1000),
    (
        cases.LINE.variant("squares and bowl", panels=("bowl", "equations"), layers=("squares",)),
        1000,
    ),
    (cases.KERNEL_RIDGE, 1000),
    (cases.MEMORISER, 1000),
    (cases.LONG_DESCENT, 1000),
    (cases.CURVED_LOGISTIC, 1000),
    (cases.GAUSSIAN_SVM.with_shape("rings"), 1000),
    (cases.GAUSSIAN_SVM.with_shape("spirals"), 1000),
    (cases.GAUSSIAN_SVM.variant("surface", panels=("surface",)), 1000),
    (cases.NARROW_SVM, 1000),
    (cases.CUBIC_SVM, 1000),
    (cases.TEN_CLASSES, 1000),
    (cases.LANDMARKS.variant("six placed", landmarks=_SOME_LANDMARKS), 1000),
    (cases.LANDMARKS, 300),
    (cases.LINE, 100_000),
    (cases.PROJECTION, 100_000),
    (cases.LINE, 200_000),
    (cases.LINEAR_SVM, 200_000),
    (cases.GAUSSIAN_SVM, 20_000),
]
GESTURES = [
    ("brush", gestures.use_tool("brush"), cases.LINE, 1000),
    ("brush", gestures.use_tool("brush"), cases.GAUSSIAN_SVM, 1000),
    ("brush", gestures.use_tool("brush"), cases.LOGISTIC, 10_000),
    ("erase", gestures.erase, cases.LOGISTIC, 10_000),
    ("selection", gestures.drag_selection, cases.GAUSSIAN_SVM, 1000),
    ("selection", gestures.drag_selection, cases.LINE, 10_000),
    ("C slider", gestures.slide("c"), cases.GAUSSIAN_SVM, 1000),
    ("σ² slider", gestures.slide("sigma2"), cases.GAUSSIAN_SVM, 1000),
    ("λ slider", gestures.slide("ridge"), cases.LOGISTIC, 1000),
    ("degree slider", gestures.slide("degree", pixels_per_move=21), cases.CURVE, 1000),
    ("step slider", gestures.slide("step"), cases.DESCENT, 1000),
    (
        "weight slider",
        gestures.slide("start"),
        cases.LINE.variant("my line", layers=("mine",)),
        1000,
    ),
    ("start handle", gestures.drag_handle("weights"), cases.DESCENT, 1000),
    ("playhead", gestures.scrub, cases.LONG_DESCENT, 1000),
    ("playback", gestures.play, cases.LONG_DESCENT, 1000),
    ("zoom", gestures.zoom, cases.GAUSSIAN_SVM, 1000),
    ("zoom", gestures.zoom, cases.LINE, 10_000),
    ("pan", gestures.use_tool("pan"), cases.GAUSSIAN_SVM, 1000),
    ("pan", gestures.use_tool("pan"), cases.LINE, 10_000),
    ("side pan", gestures.drag_view("weights"), cases.LINE, 1000),
    ("side pan", gestures.drag_view("sigmoid"), cases.LOGISTIC, 10_000),
    ("orbit", gestures.drag_view("rn"), cases.PROJECTION, 1000),
    ("orbit", gestures.drag_view("bowl"), cases.DESCENT.variant("bowl", panels=("bowl",)), 1000),
    (
        "orbit",
        gestures.drag_view("surface"),
        cases.GAUSSIAN_SVM.variant("surface", panels=("surface",)),
        1000,
    ),
    ("undo", gestures.undo, cases.GAUSSIAN_SVM, 1000),
]


def frame_times(app, gesture, seconds):
    """The milliseconds for each move, when each waits for its own frame."""
    times = []
    end = time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < end:
        before = app.session.scene
        ms = app.time_to_frame(lambda: next(gesture))
        if app.session.scene is not before:
            times.append(ms)
    return times


def streamed_frame_rate(app, gesture, seconds):
    """Refitted frames per second, when the mouse waits for nothing."""
    start = time.perf_counter()
    frames_before = len(app.frame_times)
    while time.perf_counter() < start + seconds:
        next_move = time.perf_counter() + _MIN_SECONDS_BETWEEN_MOVES
        next(gesture)
        QApplication.processEvents()  # even if the move has used up the pause
        app.sleep(next_move - time.perf_counter())
    app.wait_for_frame()
    return (len(app.frame_times) - frames_before) / (time.perf_counter() - start)


def shows_the_right_numbers(session, first_scene):
    """The numbers on screen, against a fit in this process that skips the moves in between."""
    if session.scene.lab_name == "network":  # in a drag, its answer depends on the path taken
        return session.report.status == "ok"
    engine = Engine()
    dragging = session.history.in_gesture
    if dragging:  # a drag keeps the automatic values of the fit before it
        engine.report(first_scene, session.draw_context)
    expected, _ = engine.report(session.scene, session.draw_context, dragging=dragging)
    shown = {readout.key: readout.value for readout in session.report.readouts}
    numbers = [readout for readout in expected.readouts if isinstance(readout.value, float)]
    return bool(numbers) and all(
        np.isclose(shown[readout.key], readout.value, rtol=1e-6, atol=1e-8) for readout in numbers
    )


def frames_allowed(report, count):
    if report.run_labels or any(figure.volume for figure in report.figures.values()):
        return 2 if count <= 1000 else None
    return 1 if count <= 10_000 else None


def measure(app, title, start_gesture, case, count, seed, seconds, streams):
    scene = case.scene(count, seed)
    app.load(scene, watched=scene.panels[0] if title in ("orbit", "side pan") else CANVAS)
    app.settle()
    yield from measure_gesture(app, f"{title}: {case.name(count)}", start_gesture, seconds, streams)


def measure_gesture(app, name, start_gesture, seconds, streams=False):
    scene = app.session.scene
    count = len(scene.points)
    goal = frames_allowed(app.session.report, count)
    gesture = start_gesture(app)
    for _ in range(2):  # the press and the first move
        app.time_to_frame(lambda: next(gesture))
    times = frame_times(app, gesture, seconds)
    # No key repeats as quickly as a mouse moves.
    is_streamed = streams and count in (1000, 10_000) and start_gesture is not gestures.undo
    rate = streamed_frame_rate(app, gesture, seconds) if is_streamed else None
    agrees = shows_the_right_numbers(app.session, scene)
    gesture.close()
    yield Row(
        name,
        statistics.median(times),
        FRAME_MS,
        "one frame",
        goal=goal,
        agrees=agrees,
        note=f"95%: {np.percentile(times, 95):.0f} ms",
    )
    if rate:
        note = f"{rate:.0f} frames per second"
        yield Row(
            "… streamed", 1000 / rate, FRAME_MS, "one frame", goal=goal, agrees=agrees, note=note
        )


def _rows(entries, seed, quick, streams=True):
    with open_timed_window() as app:
        for entry in entries:
            yield from measure(app, *entry, seed, 0.2 if quick else 0.5, streams)


def drag_rows(seed, quick):
    drags = [(case, count) for case, count in DRAGS if not quick or count <= 10_000]
    return _rows([("drag", gestures.drag, case, count) for case, count in drags], seed, quick)


def view_rows(seed, quick):
    """A drag with each view of each lab beside the canvas."""
    entries = [
        ("drag", gestures.drag, case.variant(view, panels=(view,)), count)
        for count in ((1000,) if quick else (1000, 10_000))
        for case in cases.EVERY_VIEW
        for view in LABS[case.lab].panels
    ]
    return _rows(entries, seed, quick, streams=False)


def training_rows(seed, quick):
    """A classifier's whole run is made again in each frame of a drag."""
    entries = [("playback", gestures.play, case, 10_000) for case in cases.RUNS[::2]]
    entries += [("playback", gestures.play, case, 1000) for case in cases.RUNS]
    entries += [("drag", gestures.drag, case, 1000) for case in (*cases.RUNS, *cases.COMPARISONS)]
    lift = cases.GAUSSIAN_SVM.variant("lift", panels=("lift",))
    entries.append(("lift slider", gestures.slide("lift"), lift, 1000))
    return _rows(entries, seed, quick, streams=False)


def gesture_rows(seed, quick):
    return _rows(GESTURES, seed, quick)
