"""Choosing the lab and the settings that suit a new set of points."""

from dataclasses import replace

import numpy as np

from explorer.core.points import Points
from explorer.document.scene import Scene

# Past this ratio of spreads, distances and penalties would all but ignore one of the features.
_MAX_SPREAD_RATIO = 10


def scene_for_points(scene: Scene, points: Points, label_kind: str | None) -> tuple[Scene, str]:
    """The scene with these points, in a lab that uses their labels, and a notice if it now scales.

    `label_kind` is "class", "value", or None for points that have no label beside x and y.
    """
    has_classes = label_kind == "class"
    if has_classes != (scene.lab.predicts == "class"):
        scene = replace(scene, lab_name="svm" if has_classes else "regression")
    target = "value" if label_kind == "value" else "height"
    scale = label_kind is not None and _spreads_differ_widely(points.training)
    # What was placed by hand among the old points would mean nothing among these.
    scene = scene.with_settings({"target": target, "scale": scale, "start": ()}, "regression")
    scene = scene.with_settings({"mine": (), "landmarks": (), "by_hand": False}, "svm")
    scene = replace(scene.with_points(points), ghosts=())
    if scale:
        return scene, "The columns differ widely in spread, so “Scale the inputs” is now on."
    return scene, ""


def _spreads_differ_widely(points: Points) -> bool:
    if not len(points):
        return False
    smaller, larger = np.sort(points.xy.std(axis=0))
    return bool(larger > _MAX_SPREAD_RATIO * smaller > 0)
