"""What the SVM lab's tests share: scenes, and ways to read and drag them."""

import numpy as np

from explorer.core.figures import Handle
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.worker.engine import Engine
from tests.released_lessons import released_step

SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


PAIR = Points.of([(1, 1), (-1, -1)], [1, 0])


def step(name, number):
    return released_step(name, number)


def scene_of(points, *layers, panels=(), **settings):
    scene = Scene(lab_name="svm").with_points(points).with_settings(settings)
    return scene.with_view(layers={"svm": ("best", *layers)}).with_panels(*panels)


def report_of(scene):
    return Engine().report(scene, scene.draw_context())[0]


def read(scene):
    return {readout.key: readout.value for readout in report_of(scene).readouts}


def drawn(scene, kind, role=None, view=CANVAS):
    marks = report_of(scene).figures[view].marks
    return [mark for mark in marks if isinstance(mark, kind) and role in (None, mark.role)]


def dragged(scene, word, to):
    handle = next(handle for handle in drawn(scene, Handle) if word in handle.help)
    return scene.with_edit(handle.move(scene.lab, scene.points, np.array(to, float)))


def real_rows(curve):
    return curve.positions[~np.isnan(curve.positions[:, 0])]
