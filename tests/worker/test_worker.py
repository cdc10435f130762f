import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.points import Points
from explorer.core.settings import Choice
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.samples import generate
from explorer.worker.engine import Engine
from explorer.worker.scene_delta import SceneDelta
from explorer.worker.typeset import SIZE, typeset

rows = st.lists(
    st.tuples(st.integers(0, 2), st.integers(0, 2), st.integers(0, 2), st.booleans()), max_size=6
)


def scene_of(table):
    xy, classes, test = (
        [row[:2] for row in table],
        [row[2] for row in table],
        [row[3] for row in table],
    )
    return Scene(Points.of(xy, classes, test=test) if table else Points())


@given(rows, rows)
def test_a_change_rebuilds_the_new_scene_from_the_old(before, after):
    old, new = scene_of(before), scene_of(after).with_ghost()
    assert pickle.loads(pickle.dumps(SceneDelta.between(old, new))).applied_to(old) == new


def test_a_drag_sends_only_the_moved_point():
    old = Scene(generate("line", 50_000)).with_ghost()
    new = old.with_edit(old.points.changed(7, xy=(1, 1)))
    assert len(pickle.dumps(SceneDelta.between(old, new))) < 3000


def test_a_slider_sends_only_its_own_lab():
    old = Scene(lab_name="svm", labs=Scene().with_settings({"degree": 4}).labs)
    new = old.with_settings({"c": 7})
    delta = pickle.loads(pickle.dumps(SceneDelta.between(old, new)))
    assert list(delta.scene.labs) == ["svm"]
    assert delta.applied_to(old) == new


def test_an_automatic_width_holds_still_until_the_release():
    scene = Scene(generate("moons", 20), "svm").with_settings({"kernel": "gaussian"})
    moved, engine = scene.with_edit(scene.points.changed(0, xy=(40, 40))), Engine()
    widths = [
        engine.report(each, each.draw_context(), dragging=held)[0].hints["sigma2"].values[0]
        for each, held in ((scene, False), (moved, True), (moved, False))
    ]
    assert widths[0] == widths[1] < widths[2]


def test_only_an_edit_refits():
    scene, engine = Scene(generate("line", 20), "descent"), Engine()
    engine.report(scene, scene.draw_context())
    fit, looked = engine.fit, scene.with_view(playhead=2).with_layer("residuals", True)
    engine.report(looked, looked.draw_context(hover=1))
    assert engine.fit is fit


@pytest.mark.parametrize("lab", LABS.values())
def test_every_formula_fits_the_presenters_column_at_20_pixels(lab):
    choices = [(name, s.options) for name, s in lab.settings().items() if isinstance(s, Choice)]
    labs = [lab(**{name: option}) for name, options in choices for option in options]
    for line in {line for each in [lab(), *labs] for line in each.formula}:
        width = float(typeset(line).split('width="')[1].split('"')[0])
        assert width * 20 / SIZE <= 306, line


@pytest.mark.parametrize("dragging, slices", [(False, 40), (True, 30)])
def test_a_half_finished_fit_gets_a_second_slice_in_a_drag(dragging, slices):
    """With no time to spare, a slice is one of the network's 40 iterations."""
    scene = Scene(generate("moons", 60, noise=0.6), lab_name="network")
    engine = Engine()
    reports = [
        engine.report(scene, scene.draw_context(), dragging=dragging, seconds=0)[0]
        for _ in range(slices)
    ]
    assert reports[-2].progress < reports[-1].progress == 1
    assert engine.fit.model.objective == scene.lab.fit(scene.points).model.objective
