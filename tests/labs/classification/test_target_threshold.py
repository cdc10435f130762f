"""A run is reused when the threshold moves, but the boundary of its target is not."""

import numpy as np
from pytest import approx

from explorer.document.scene import Scene
from explorer.samples import generate
from explorer.worker.engine import Engine


def test_the_targets_boundary_follows_the_threshold():
    scene = Scene(lab_name="svm").with_points(generate("blobs", 30))
    scene = scene.with_settings({"method": "gd", "steps": 5})
    engine = Engine()
    engine.report(scene, scene.draw_context())
    moved = scene.with_settings({"threshold": 0.5})
    report, _ = engine.report(moved, moved.draw_context())
    (target,) = (mark for mark in report.figures["canvas"].marks if mark.legend == "exact fit")
    on_boundary = target.positions[np.isfinite(target.positions[:, 0])]
    exact = moved.lab.changed(method="exact").fit(scene.points)
    assert exact.decision(on_boundary) == approx(0.5, abs=1e-3)
