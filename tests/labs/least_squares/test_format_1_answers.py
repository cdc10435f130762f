"""Scenes saved before there were automatic settings keep their answers."""

import json

import pytest
from pytest import approx

from explorer.files import scenes
from tests.labs.least_squares.helpers import FALLING


# The answers are those of release 1.
@pytest.mark.parametrize(
    "lab, settings, answer",
    [
        ("descent", {}, [2.264686815737027, 0.21651895533846416]),
        ("descent", {"descent": {"method": "adam"}}, [4.535305799120555, -0.3847112830451187]),
        ("descent", {"descent": {"method": "sgd"}}, [0.7915124324107644, 0.6205302641897998]),
        ("descent", {"descent": {"scale": True, "steps": 2}}, [4.1376, -0.336]),
        ("descent", {"regression": {"scale": True}, "descent": {"steps": 2}}, [4.1376, -0.336]),
        ("regression", {"regression": {"model": "kernel"}}, [4, 3.5, 3.4, 2.8, 2.6]),
    ],
)
def test_a_format_1_scene_keeps_its_answer(lab, settings, answer):
    file = {"format": "fit-explorer scene", "version": 1, "lab": lab, "settings": settings}
    file["points"] = {"rows": FALLING.xy.tolist()}
    scene = scenes.decode(json.dumps(file).encode()).scene
    found = scene.lab.json_result(scene.lab.fit(scene.points))
    assert found.get("weights", found.get("predicted")) == approx(answer, rel=1e-9)
