"""The network lab."""

import numpy as np
import pytest

from explorer.samples import generate
from tests.released_lessons import released_lesson


@pytest.fixture
def scene():
    return released_lesson("underfitting").steps[-1].scene


def test_it_learns_rings_but_not_with_one_unit(scene):
    assert scene.lab.fit(scene.points).test_accuracy > 0.95
    assert scene.lab.changed(hidden=1).fit(scene.points).test_accuracy < 0.8


def test_each_drawn_line_is_where_a_unit_is_zero(scene):
    fit = scene.lab.fit(scene.points)
    marks = scene.lab.draw(fit, scene.draw_context()).figures["canvas"].marks
    curve = next(mark for mark in marks if mark.role == "muted")
    ends = curve.positions[~np.isnan(curve.positions[:, 0])].reshape(scene.lab.hidden, 2, 2)
    for (bias, *slopes), line in zip(fit.model.hidden_lines, ends, strict=True):
        assert line @ slopes + bias == pytest.approx([0, 0], abs=1e-9)


def test_the_objective_is_summed_over_the_classifiers(scene):
    fit = scene.lab.fit(generate("rings", 60, classes=3))
    values = {each.key: each.value for each in scene.lab.draw(fit, scene.draw_context()).readouts}
    assert values["objective"] == pytest.approx(sum(scene.lab.json_result(fit)["objective"]))


def test_the_seed_decides_the_fit(scene):
    first, again, other = (scene.lab.changed(seed=s).fit(scene.points).scores for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)
