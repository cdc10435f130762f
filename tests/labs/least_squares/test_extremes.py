"""Extreme but allowed input gives a report, and a bug in a lab is never passed off as one."""

import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.settings import Choice, Number, Toggle
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.files import results
from explorer.labs.regression import Regression
from tests.labs.least_squares.helpers import TWO

SIZES = [1e-300, 1e-160, 1e-100, 1e-20, 1e-3, 1.0, 1.0, 1.0, 1e3, 1e12, 1e50, 1e99]
MOST = {"steps": 200, "batch": 50}  # so that the test is quick


def extreme_column(random, count):
    column = random.uniform(-1, 1, count) * random.choice(SIZES)
    kind = random.integers(8)
    if kind == 0:
        column = random.choice(column[:2], count)
    elif kind == 1:
        column += random.choice(SIZES)
    elif kind == 2:
        column[0] = random.choice([*SIZES, 1e100])
    elif kind == 3:
        column = column * (random.random(count) < 0.4)
    return column


def extreme_settings(random, lab):
    for name, setting in lab.settings().items():
        if random.random() < 0.5:
            continue
        if isinstance(setting, Choice):
            yield name, str(random.choice(list(setting.options)))
        elif isinstance(setting, Toggle):
            yield name, bool(random.integers(2))
        elif isinstance(setting, Number):
            value = random.choice([0, 1, 2, 3, 7, 1e300] if setting.whole else [0, *SIZES, 1e300])
            yield name, float(np.clip(value, setting.low, MOST.get(name, setting.high)))
        else:
            yield name, extreme_column(random, random.integers(1, 5)).tolist()


def extreme_scene(seed):
    random = np.random.default_rng(seed)
    count = random.choice([1, 2, 3, 5, 12, 30])
    x, y, values = (extreme_column(random, count) for _ in range(3))
    points = Points.of(np.column_stack([x, y]), values=values, test=random.random(count) < 0.15)
    scene = Scene(lab_name=["regression", "descent", "projection"][seed % 3]).with_points(points)
    scene = scene.with_settings(dict(extreme_settings(random, scene.lab)))
    if scene.lab.target == "value" and scene.lab.degree > 7 and seed % 10:
        scene = scene.with_settings({"degree": 4})
    bounds = Bounds.centred(extreme_column(random, 2), random.choice([*SIZES, 1e149], 2))
    if bounds.drawable:
        scene = scene.with_view(ranges=dict.fromkeys([CANVAS, *scene.lab.panels], bounds))
    layers = tuple(name for name in scene.lab.layers if random.random() < 0.8)
    return scene.with_view(
        layers={scene.lab_name: layers}, playhead=[None, 0, 3][random.integers(3)]
    )


def exercise(scene):
    lab = scene.lab
    fit = lab.fit(scene.points)
    context = scene.draw_context(pixels=(80, 60), hover=0)
    for panel in lab.panels:
        report = lab.draw(fit, replace(context, panels=(panel,)))
        assert report.status == "ok" or report.message
    assert json.dumps(results.answer(fit, context), allow_nan=False)
    if lab.draw(fit, replace(context, panels=())).readouts:
        compile(results.python_script(fit), "script", "exec")
        with suppress(InputError):
            assert results.predictions_csv(fit)


@pytest.mark.parametrize("seed", [*range(100), 153, 370, 546, 1003, 1647])
def test_extreme_scenes_give_reports(seed):
    exercise(extreme_scene(seed))


@pytest.mark.parametrize("hook", ["solve", "canvas"])
def test_a_plain_value_error_is_not_swallowed(hook, monkeypatch):
    def broken(*_):
        raise ValueError("a bug")

    monkeypatch.setattr(Regression, hook, broken)
    with pytest.raises(ValueError, match="a bug"):
        Regression().draw(Regression().fit(TWO), DrawContext())
