"""Choosing the lab and the settings that suit a new set of points."""

from dataclasses import replace

from explorer.core.live_table import with_choice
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
        classifier = "logistic" if points.one_feature else "svm"
        scene = scene.in_lab(classifier if has_classes else "regression")
    target = "value" if label_kind == "value" else "height"
    scene = scene.with_settings({"target": target, "scale": False}, "regression")
    return scene_for_columns(scene, points)


def scene_for_columns(scene: Scene, points: Points) -> tuple[Scene, str]:
    """The scene with points on other axes, in the same lab, and a notice if it now scales."""
    # What was placed by hand among the old points would mean nothing among these.
    scene = scene.with_settings({"start": ()}, "regression")
    scene = scene.with_settings({"mine": (), "landmarks": (), "by_hand": False}, "svm")
    scene = replace(scene.with_points(points), ghosts=())
    return scaled_if_needed(scene)


def with_target_kept(old: Scene, new: Scene) -> tuple[Scene, str] | None:
    """When a regression on a table gains or loses its second feature, it predicts the same column.

    Returns that scene and a notice, or None if the edit from `old` to `new` is any other.
    """
    link = new.points.link
    targets = {old.lab.predicts, new.lab.predicts}
    is_same_work = new.points is old.points and new.lab_name == old.lab_name
    if link is None or not is_same_work or targets != {"height", "value"}:
        return None
    before = link.choice
    if before.y is None:
        return None
    if new.lab.predicts == "value":
        freed = None if before.value == before.label else before.value
        choice = link.with_own_target(replace(before, value=before.y), freed)
    elif before.value is None or link.table.columns[before.value].words:
        return None
    else:
        choice = replace(before, y=before.value, value=before.y)
    if choice.y == choice.value:
        return None
    return scene_for_columns(new, with_choice(new.points, choice))


def scaled_if_needed(scene: Scene) -> tuple[Scene, str]:
    """The scene with scaling on if its two features call for that, and a notice if it was off."""
    points = scene.points
    has_two_features = scene.lab.predicts != "height" and not points.one_feature
    is_scaled = scene.labs["regression"].values["scale"]
    if has_two_features and not is_scaled and _spreads_differ_widely(points.training):
        notice = "The columns differ widely in spread, so “Scale the inputs” is now on."
        return scene.with_settings({"scale": True}, "regression"), notice
    return scene, ""


def _spreads_differ_widely(points: Points) -> bool:
    if not len(points):
        return False
    smaller, larger = sorted(feature.std() for feature in points.xy.T)
    return bool(larger > _MAX_SPREAD_RATIO * smaller > 0)
