"""A ticked layer draws something or says why not, and every number says what it means."""

import itertools

import numpy as np
import pytest

from explorer.labs import LABS
from explorer.samples import generate
from tests.labs.least_squares.helpers import report_of, scene_of

MODELS = {
    "regression": [
        {},
        {"degree": 5},
        {"intercept": False},
        {"model": "kernel"},
        {"model": "memoriser"},
    ],
    "descent": [
        {},
        {"method": "sgd"},
        {"rivals": "all", "degree": 5},
        {"rivals": "sgd", "intercept": False},
    ],
}
CASES = [
    (lab, settings | {"target": target})
    for lab, models in MODELS.items()
    for settings in models
    for target in ("height", "value")
]
ONLY_NUMBERS = {"sum", "zones", "jitter"}  # these layers add a key number, and no mark


def points_for(settings):
    return generate("line" if settings["target"] == "height" else "plane", size=14, noise=0.3)


def what_shows(scene, layer):
    report = report_of(scene, pixels=(120, 90))
    figures = report.figures.values()
    marks = [
        (mark.role, mark.positions.tobytes())
        for figure in figures
        for mark in figure.marks
        if np.isfinite(mark.positions).any()
    ]
    numbers = [entry.key for entry in report.readouts if entry.shown and layer in ONLY_NUMBERS]
    return {*marks, *numbers, *(figure.note for figure in figures)}


@pytest.mark.parametrize("lab, settings", CASES)
def test_a_ticked_layer_draws_something_or_says_why_not(lab, settings):
    for others, panels in itertools.product(("", "best", "mine"), ("", "weights")):
        scene = scene_of(lab, points_for(settings), others, panels, **settings)
        for name, layer in scene.lab.layers.items():
            if layer.when(scene.lab):
                ticked = what_shows(scene.with_layer(name, on=True), name)
                unticked = what_shows(scene.with_layer(name, on=False), name)
                assert ticked - unticked, (name, others, panels)


@pytest.mark.parametrize("lab, settings", CASES)
def test_every_readout_says_what_it_means(lab, settings):
    scene = scene_of(lab, points_for(settings), " ".join(LABS[lab].layers), **settings)
    readouts = report_of(scene, panels=tuple(scene.lab.panels)).readouts
    assert [entry.key for entry in readouts if not entry.help] == []


@pytest.mark.parametrize("lab", MODELS)
def test_the_colour_bar_is_the_scale_of_the_values(lab):
    points = points_for({"target": "value"})
    bar = report_of(scene_of(lab, points, target="value")).figures["canvas"].colour_bar
    assert len(bar.ticks) >= 3
    for share, text in bar.ticks:
        value = points.values.min() + share * np.ptp(points.values)
        assert float(text.replace("−", "-")) == pytest.approx(value)


def test_long_tables_give_every_row():
    scene = scene_of(
        "regression", points_for({"target": "value"}), None, "terms", target="value", degree=8
    )
    assert len(report_of(scene).figures["terms"].tables[0][0].cells) == 1 + 45
    scene = scene_of("descent", points_for({"target": "height"}), None, "iterates", steps=100)
    cells = report_of(scene).figures["iterates"].tables[0][0].cells
    assert [row[0] for row in cells[1:]] == [str(step) for step in range(101)]
