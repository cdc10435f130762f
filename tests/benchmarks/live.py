"""Gestures in the real window, from a mouse event to the painted frame that holds its refit."""

import statistics
import time

import numpy as np

from explorer.core.view import CANVAS
from explorer.worker.engine import Engine
from tests.benchmarks import cases, hands
from tests.benchmarks.bare import repaint_ms
from tests.benchmarks.desk import open_desk
from tests.benchmarks.rows import Row

_MOUSE_SECONDS = 0.002  # at least, between the moves of a stream
_SOME_LANDMARKS = [(x, y) for x in (-2, 0, 2) for y in (-1, 1)]

DRAGS = [(case, count) for count in (100, 1000, 10_000) for case in cases.EVERY_LAB] + [
    (cases.CURVE, 1000),
    (cases.PLANE.but("surface", ("surface",)), 1000),
    (cases.LINE.but("squares and bowl", ("bowl", "equations"), ("squares",)), 1000),
    (cases.KERNEL_RIDGE, 1000),
    (cases.MEMORISER, 1000),
    (cases.LONG_DESCENT, 1000),
    (cases.CURVED_LOGISTIC, 1000),
    (cases.GAUSSIAN_SVM.on("rings"), 1000),
    (cases.GAUSSIAN_SVM.on("spirals"), 1000),
    (cases.GAUSSIAN_SVM.but("surface", ("surface",)), 1000),
    (cases.NARROW_SVM, 1000),
    (cases.CUBIC_SVM, 1000),
    (cases.TEN_CLASSES, 1000),
    (cases.LANDMARKS.but("six placed", landmarks=_SOME_LANDMARKS), 1000),
    (cases.LANDMARKS, 300),
    (cases.LINE, 100_000),
    (cases.PROJECTION, 100_000),
    (cases.LINE, 200_000),
    (cases.LINEAR_SVM, 200_000),
    (cases.GAUSSIAN_SVM, 20_000),
]
GESTURES = [
    ("brush", hands.tool("brush"), cases.LINE, 1000),
    ("brush", hands.tool("brush"), cases.GAUSSIAN_SVM, 1000),
    ("brush", hands.tool("brush"), cases.LOGISTIC, 10_000),
    ("erase", hands.tool("erase"), cases.LOGISTIC, 10_000),
    ("selection", hands.selection, cases.GAUSSIAN_SVM, 1000),
    ("selection", hands.selection, cases.LINE, 10_000),
    ("C slider", hands.slider("c"), cases.GAUSSIAN_SVM, 1000),
    ("σ² slider", hands.slider("sigma2"), cases.GAUSSIAN_SVM, 1000),
    ("λ slider", hands.slider("ridge"), cases.LOGISTIC, 1000),
    ("degree slider", hands.slider("degree", 21), cases.CURVE, 1000),
    ("step slider", hands.slider("step"), cases.DESCENT, 1000),
    ("weight slider", hands.slider("start"), cases.LINE.but("my line", layers=("mine",)), 1000),
    ("start handle", hands.handle("weights"), cases.DESCENT, 1000),
    ("playhead", hands.scrub, cases.LONG_DESCENT, 1000),
    ("playback", hands.play, cases.LONG_DESCENT, 1000),
    ("zoom", hands.zoom, cases.GAUSSIAN_SVM, 1000),
    ("zoom", hands.zoom, cases.LINE, 10_000),
    ("pan", hands.tool("pan"), cases.GAUSSIAN_SVM, 1000),
    ("pan", hands.tool("pan"), cases.LINE, 10_000),
    ("orbit", hands.orbit("rn"), cases.PROJECTION, 1000),
    ("orbit", hands.orbit("bowl"), cases.DESCENT.but("bowl", ("bowl",)), 1000),
    ("orbit", hands.orbit("surface"), cases.GAUSSIAN_SVM.but("surface", ("surface",)), 1000),
    ("undo", hands.undo, cases.GAUSSIAN_SVM, 1000),
]


def one_by_one(desk, gesture, seconds):
    """Each move waits for its own frame."""
    times, end = [], time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < end:
        before = desk.session.scene
        took = desk.time(lambda: next(gesture))
        if desk.session.scene is not before:
            times.append(took)
    return times


def streamed(desk, gesture, seconds):
    """Refitted frames a second, when the mouse waits for nothing."""
    began, frames = time.perf_counter(), desk.frames
    while (now := time.perf_counter()) < began + seconds:
        next(gesture)
        desk.rest(now + _MOUSE_SECONDS - time.perf_counter())
    desk.wait(desk.is_current)
    return (desk.frames - frames) / (time.perf_counter() - began)


def shows_the_right_numbers(desk, first):
    """The numbers on screen, against a fit in this process that skips the moves in between."""
    session, engine = desk.session, Engine()
    if session.scene.lab_name == "network":  # its answer depends on the way taken
        return session.report.status == "ok"
    dragging = session.history.in_gesture
    if dragging:
        engine.report(first, session.draw_context)
    right = engine.report(session.scene, session.draw_context, dragging=dragging)[0].readouts
    shown = {entry.key: entry.value for entry in session.report.readouts}
    numbers = [entry for entry in right if isinstance(entry.value, float)]
    return bool(numbers) and all(
        np.isclose(shown[entry.key], entry.value, rtol=1e-6, atol=1e-8) for entry in numbers
    )


def measure(desk, title, hand, case, count, seed, seconds):
    peer, scene = repaint_ms(count), case.scene(count, seed)
    desk.load(scene, scene.panels[0] if title == "orbit" else CANVAS)
    desk.settle()
    gesture = hand(desk)
    for _ in range(2):
        desk.time(lambda: next(gesture))
    times = one_by_one(desk, gesture, seconds)
    rate = streamed(desk, gesture, seconds)
    agrees = shows_the_right_numbers(desk, scene)
    gesture.close()
    name, note = f"{title}: {case.name(count)}", f"95%: {np.percentile(times, 95):.0f} ms"
    goal = 4 if count == 1000 else None
    yield Row(name, statistics.median(times), peer, "ms", "bare plot", goal, False, agrees, note)
    if count in (1000, 10_000) and hand is not hands.undo:  # no key repeats so quickly
        per_second = f"{rate:.0f} frames a second"
        yield Row("… streamed", 1000 / rate, peer, "ms", "bare plot", 3, False, agrees, per_second)


def _rows(entries, seed, quick):
    with open_desk() as desk:
        for entry in entries:
            yield from measure(desk, *entry, seed, 0.2 if quick else 0.5)


def drags(seed, quick):
    entries = [("drag", hands.drag, *each) for each in DRAGS if not quick or each[1] <= 10_000]
    return _rows(entries, seed, quick)


def gestures(seed, quick):
    return _rows(GESTURES, seed, quick)
