"""A newer edit can end any slow work, and leaves the engine fit to go on."""

from itertools import count

import numpy as np
import pytest

from explorer.document.scene import Scene
from explorer.maths.numerics.interruption import Interrupted, interruptible
from explorer.samples import generate
from explorer.worker.engine import Engine

MOONS = generate("moons", 80, noise=0.6)
CURVE = generate("curve", 200, noise=0.6)
SCENES = {
    "logistic": Scene(MOONS, "logistic").with_settings({"degree": 3}),
    "linear SVM": Scene(generate("blobs", 80, noise=0.9, classes=3), "svm"),
    "Gaussian SVM": Scene(MOONS, "svm").with_settings({"kernel": "gaussian"}),
    "network": Scene(MOONS, "network"),
    "run": Scene(MOONS, "svm").with_settings({"kernel": "gaussian", "method": "gd", "steps": 30}),
    "least squares": Scene(CURVE).with_settings({"degree": 5, "ridge": 1}),
    "kernel regression": Scene(CURVE).with_settings({"model": "kernel", "sigma2": 1e-5}),
    "validation curve": Scene(CURVE).with_panels("validation"),
}


def interrupt_at(last_checkpoint):
    checkpoints = count()
    return interruptible(lambda: next(checkpoints) >= last_checkpoint)


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_interruptions_change_no_answer(scene):
    context = scene.draw_context()
    expected, _ = Engine().report(scene, context)
    engine = Engine()
    for attempt in count():
        try:
            with interrupt_at(2**attempt):
                report, unfinished = engine.report(scene, context)
            break
        except Interrupted:
            pass
    assert attempt >= 2 and not unfinished
    assert [each.text for each in report.readouts] == [each.text for each in expected.readouts]
    notes = [[figure.note for figure in each.figures.values()] for each in (report, expected)]
    assert notes[0] == notes[1]


def test_a_paused_fit_goes_on_after_an_interruption():
    scene = SCENES["logistic"]
    engine = Engine()
    engine.report(scene, scene.draw_context(), seconds=0)
    with pytest.raises(Interrupted), interrupt_at(2):
        engine.report(scene, scene.draw_context())
    engine.report(scene, scene.draw_context())
    np.testing.assert_array_equal(engine.fit.scores, scene.lab.fit(scene.points).scores)
