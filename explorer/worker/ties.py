"""The values of settings that are tied to readouts."""

import math
from dataclasses import replace
from typing import Any

from explorer.core.settings import Number
from explorer.document.conditions import fact
from explorer.document.scene import Scene
from explorer.labs.base import Lab
from explorer.labs.fit import Fit

_ROUNDING = 1e-12  # a relative change that leaves a setting as it is


def untied_lab(scene: Scene) -> Lab[Any]:
    """The lab whose readouts the ties refer to.

    Its tied settings have fixed values, so that none can chase a readout that depends on it.
    """
    values = {}
    for name, setting in _tied_settings(scene).items():
        # Not "auto", which may also scale the features.
        values[name] = setting.slider_ends()[0] if setting.default is None else setting.default
    return scene.lab.changed(**values)


def changed_values(scene: Scene, untied_fit: Fit) -> dict[str, float]:
    """A setting keeps its value while its readout is missing, and stays within its range."""
    context = replace(scene.draw_context(), panels=(), layers=frozenset())
    readouts = untied_fit.lab.draw(untied_fit, context).readouts
    facts = {readout.key: readout.value for readout in readouts}
    values = {}
    for name, setting in _tied_settings(scene).items():
        tie = scene.ties[scene.lab_name][name]
        unit = fact(facts, tie.key)
        if not isinstance(unit, int | float) or not math.isfinite(unit):
            continue
        value = min(max(tie.factor * unit, setting.low), setting.high)
        if setting.whole:
            value = round(value)
        old = scene.lab.values[name]
        if old is None or not math.isclose(value, old, rel_tol=_ROUNDING):
            values[name] = value
    return values


def _tied_settings(scene: Scene) -> dict[str, Number[Any]]:
    tied = scene.ties[scene.lab_name]
    settings = scene.lab.settings().items()
    return {name: each for name, each in settings if name in tied and isinstance(each, Number)}
