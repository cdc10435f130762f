"""Point sets and short cuts for the tests of the three least-squares labs."""

from dataclasses import replace

import numpy as np

from explorer.core.figures import Handle
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.document.step_texts import is_solved
from explorer.files.results import python_script
from tests.released_lessons import released_step

TWO = Points.of([(1, 2), (2, 3)])
FALLING = Points.of([(1, 4), (2, 3.5), (3, 3.4), (4, 2.8), (5, 2.6)])
THREE = Points.of([(1, 0), (0, 1), (1, 1)], values=[1, 2, 6])


def scene_of(lab, points, layers=None, panels="", **settings):
    scene = Scene(lab_name=lab).with_points(points).with_settings(settings)
    scene = scene.with_panels(*panels.split())
    return scene if layers is None else scene.with_view(layers={lab: tuple(layers.split())})


def step_of(lesson, number):
    return released_step(lesson, number)


def report_of(scene, **context):
    return scene.lab.draw(scene.lab.fit(scene.points), replace(scene.draw_context(), **context))


def numbers(scene, **context):
    return {entry.key: entry.value for entry in report_of(scene, **context).readouts}


def shown(scene):
    return {entry.key: entry.text for entry in report_of(scene).readouts if entry.shown}


def on_screen(lesson, number, playhead=None, **settings):
    """The texts that a step shows, after changes made only with the controls that it offers."""
    step = step_of(lesson, number)
    assert set(settings) <= set(step.controls)
    scene = step.scene.with_settings(settings)
    scene = scene if playhead is None else scene.with_view(playhead=playhead)
    return {entry.key: entry.text for entry in step.on_show(report_of(scene).readouts)}


def marks_of(scene, view, kind, role=None, **context):
    found = report_of(scene, **context).figures[view].marks
    return [mark for mark in found if isinstance(mark, kind) and role in (None, mark.role)]


def dragged(scene, view, role, to, index=0):
    handle = marks_of(scene, view, Handle, role)[index]
    return scene.with_edit(handle.move(scene.lab, scene.points, np.array(to, dtype=float)))


def met(step, scene):
    return is_solved(step, scene, report_of(scene))


def run_script(scene):
    """The fit, and the variables that its "Copy as Python" ends with."""
    fit, names = scene.lab.fit(scene.points), {}
    exec(python_script(fit), names)
    return fit, names
