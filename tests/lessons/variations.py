"""What a lecturer can do to a step: use one of its controls, or move a point."""

from dataclasses import replace

import numpy as np

from explorer.core.report import ControlHint
from explorer.core.settings import Choice, ClassChoice, Number, Toggle, Weights

SLIDER_STOPS = 5


def with_each_control(step, report):
    """Pairs of a description and a scene."""
    scene = step.scene
    settings = scene.lab.settings()
    for name in step.controls:
        if name not in settings:
            yield f"layer {name}", scene.with_layer(name, name not in scene.layers)
            continue
        hint = report.hints.get(name, ControlHint())
        for value in _values(settings[name], scene, hint):
            yield f"{name} = {value}", scene.with_settings({**hint.keeps, name: value})


def with_a_point_moved(step):
    scene = step.scene
    if not len(scene.points):
        return
    xy = scene.points.xy.copy()
    xy[0] = scene.bounds.centre + 0.4 * scene.bounds.size
    yield "a point moved", replace(scene, points=replace(scene.points, xy=xy, link=None))


def _values(setting, scene, hint):
    if isinstance(setting, Toggle):
        return [True, False]
    if isinstance(setting, Choice):
        return setting.offered(scene.lab) if setting.offered else list(setting.options)
    if isinstance(setting, ClassChoice):
        return range(len(hint.names) or 1)
    if isinstance(setting, Number):
        low, high = setting.slider_ends(hint.spans)
        spaced = np.geomspace if setting.log and low > 0 else np.linspace
        values = spaced(low, high, SLIDER_STOPS).clip(setting.low, setting.high)
        return np.unique(values.round() if setting.whole else values).tolist()
    if isinstance(setting, Weights) and hint.spans:
        return [tuple(ends) for ends in zip(*hint.spans, strict=True)]
    return []
