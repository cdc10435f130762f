"""What every lab promises, for each of its models, with every layer on and every view open."""

import json
import pickle
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Handle, Labels, TextTable
from explorer.core.points import Points
from explorer.core.settings import Choice
from explorer.core.view import CANVAS
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import results, scenes
from explorer.labs import LABS
from explorer.labs.common.names import Layers
from explorer.labs.fit import has_model
from explorer.samples import generate
from explorer.worker.engine import Engine
from explorer.worker.typeset import typeset

PLACES = ((0.0, 0.0), (2.0, 1.0))
ONLY_IN_A_RUN = ("precondition", "start")
# Models that no single choice reaches.
SPECIAL = {
    "regression": [{"degree": 3, "ridge": 0.1}, {"intercept": False}],
    "descent": [{"target": "value", "intercept": False}, {"intercept": False, "method": "sgd"}],
    "projection": [{"degree": 3}, {"intercept": False}],
    "logistic": [
        {"degree": 5},
        {"ridge": 0},
        {"threshold": 0},
        {"method": "gd", "ridge": 0, "degree": 3},
        {"method": "gd", "step": 50},
        {"method": "sgd", "steps": 0},
        {"method": "adam", "start": "random", "precondition": "whitened", "focus": 2},
    ],
    "svm": [
        {"kernel": "landmarks", "landmarks": PLACES},
        {"kernel": "landmarks", "landmarks": PLACES, "by_hand": True},
        {"kernel": "polynomial", "degree": 5},
        {"through_origin": True, "focus": 2},
        {"multiclass": "one-vs-one", "pair": 2},
        {"multiclass": "one-vs-one", "kernel": "landmarks"},
        {"threshold": 1e12},
        {"method": "gd", "kernel": "gaussian"},
        {"method": "sgd", "kernel": "polynomial", "steps": 40},
        {"method": "momentum", "kernel": "landmarks", "landmarks": PLACES[:1]},
        {"method": "gd", "kernel": "landmarks", "landmarks": PLACES, "by_hand": True},
    ],
}


def variants(lab):
    yield {}
    for name, setting in lab.settings().items():
        if isinstance(setting, Choice) and name not in (*ONLY_IN_A_RUN, "curve_over"):
            yield from ({name: option} for option in setting.options if option != setting.default)
    if "scale" in lab.settings():
        yield {"scale": True}
    yield from SPECIAL.get(lab.name, ())


MODELS = [
    pytest.param((name, values), id="-".join([name, *(f"{k}={v}" for k, v in values.items())]))
    for name, lab in LABS.items()
    for values in variants(lab)
]
USUAL = generate("moons", 16, 0.9, 0.25)
AWKWARD = {
    "empty": Points(),
    "one point": Points.of([(1, 2)], values=3),
    "one point at the origin": Points.of([(0, 0)]),
    "duplicates": Points.of([(1, 2)] * 4, [0, 1, 0, 1], [1, 2, 3, 4]),
    "a vertical line": Points.of([(2, y) for y in range(4)], [0, 0, 1, 1], [3, 1, 4, 1]),
    "a level line": Points.of([(x, 0) for x in range(3)], [0, 1, 0]),
    "one feature": Points.of(USUAL.xy, USUAL.classes, test=USUAL.test, one_feature=True),
    "one feature, three classes": Points.of(USUAL.xy, np.arange(16) % 3, one_feature=True),
    "one class": USUAL.changed(slice(None), classes=1),
    "three classes": generate("blobs", 12, 0.5, 0.25, classes=3),
    "a class only among the test points": USUAL.changed(USUAL.test, classes=2),
    "only test points": USUAL.changed(slice(None), test=True),
    "tiny": USUAL.changed(slice(None), xy=USUAL.xy * 1e-20, values=USUAL.values * 1e-20),
    "huge": USUAL.changed(slice(None), xy=USUAL.xy * 1e20, values=USUAL.values * 1e20),
    "tiny by huge": USUAL.changed(slice(None), xy=USUAL.xy * [1e-20, 1e20]),
    "a test point far away": USUAL.plus(Points.of([(1e100, -1e100)], test=True)),
    "far from the origin": USUAL.changed(slice(None), xy=USUAL.xy + 1e9),
}
NOT_A_NUMBER = re.compile(
    rf"\b(nan|inf)\b|(?<![\w ]){formatting.NO_NUMBER}|= {formatting.NO_NUMBER}"
)


@pytest.fixture(params=MODELS)
def scene(request):
    name, values = request.param
    scene = Scene(lab_name=name).with_settings(values).with_points(USUAL)
    return scene.with_view(layers={name: tuple(scene.lab.layers)})


def everything(scene):
    return replace(scene.draw_context(pixels=(120, 90), hover=0), panels=tuple(scene.lab.panels))


def report_of(scene, engine=None):
    """As a drag, so that work which can wait is left undone."""
    return (engine or Engine()).report(scene, everything(scene), dragging=True)[0]


def texts(report):
    yield report.message
    for readout in report.readouts:
        yield from (readout.label, readout.text)
    for figure in report.figures.values():
        yield from (figure.title, figure.note, *figure.labels)
        for mark in figure.marks:
            yield from (mark.legend, getattr(mark, "text", ""))
            yield from mark.texts if isinstance(mark, Labels) else ()
        for block in (block for line in figure.tables for block in line):
            yield from np.ravel(block.cells) if isinstance(block, TextTable) else [block]


def numbers(report):
    return {r.key: r.value for r in report.readouts if not isinstance(r.value, str)}


def check(scene, report, fit):
    assert report.figures.keys() == {CANVAS, *scene.lab.panels}
    assert report.progress == 1
    assert report.status == "ok" or report.message.endswith(".")
    assert bool(report.readouts) == (has_model(fit) and report.status != "out-of-range")
    assert len({readout.key for readout in report.readouts}) == len(report.readouts)
    assert not [key for key, value in numbers(report).items() if np.isnan(value).any()]
    assert not [text for text in texts(report) if NOT_A_NUMBER.search(text)]
    assert report.hints.keys() <= scene.lab.settings().keys()
    for hint in report.hints.values():
        assert np.isfinite(hint.values).all()
        assert all(low < high for low, high in hint.spans)
    assert list(texts(pickle.loads(pickle.dumps(report)))) == list(texts(report))
    answer = results.answer(fit, everything(scene))
    assert json.loads(json.dumps(answer, allow_nan=False))["status"] == fit.verdict.status
    if has_model(fit) and report.status == "ok":
        raw = [v for v in scene.lab.json_result(fit).values() if np.asarray(v).dtype.kind == "f"]
        assert not any(np.isnan(value).any() for value in raw)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_points_give_an_ordinary_report(scene, case):
    scene, engine = scene.with_points(AWKWARD[case]), Engine()
    check(scene, report_of(scene, engine), engine.fit)


@pytest.mark.parametrize("lab", LABS.values())
def test_it_has_the_layers_and_the_side_view_that_the_window_relies_on(lab):
    assert Layers.BEST in lab.layers, "Lessons, ghosts and comparisons show a fit by this layer."
    assert Layers.PROBE in lab.layers, "Every lab predicts a typed input."
    assert lab().default_panels, "An empty window offers its examples in the first side view."


def test_the_example_fits(scene):
    scene, engine = scene.with_points(scene.lab.example()), Engine()
    check(scene, report_of(scene, engine), engine.fit)
    assert has_model(engine.fit)


def test_extreme_zoom_only_redraws(scene):
    engine = Engine()
    report_of(scene, engine)
    fit = engine.fit
    for bounds in (
        Bounds.centred([1, 1], [1e-11, 1e-11]),
        Bounds.centred([0, 0], [1e-100, 1e-100]),
        Bounds.centred([0, 0], [1e149, 1e149]),
        Bounds.centred([0, 0], [1e-90, 1e90]),
        Bounds.centred([1e100, -1e100], [1e90, 1e90]),
    ):
        assert bounds.drawable
        zoomed = scene.with_view(
            ranges=dict.fromkeys([CANVAS, *scene.lab.panels], bounds), probe=(1, 1)
        )
        check(zoomed, report_of(zoomed, engine), fit)
        assert engine.fit is fit


def test_the_same_scene_gives_the_same_report(scene):
    first, second = report_of(scene), report_of(scene)
    assert numbers(first) == numbers(second)
    for key, figure in first.figures.items():
        for one, other in zip(figure.marks, second.figures[key].marks, strict=True):
            np.testing.assert_array_equal(one.positions, other.positions)


def assert_same_fit(one, other):
    assert one.verdict.status == other.verdict.status
    found, expected = (fit.lab.predictions(fit) for fit in (one, other))
    for name, column in expected.items():
        if np.asarray(column).dtype.kind == "f":
            np.testing.assert_allclose(found[name], column, rtol=1e-5, atol=1e-5)


def test_a_fit_in_slices_equals_a_whole_one(scene):
    engine, context = Engine(), replace(everything(scene), panels=())
    assert any(not engine.report(scene, context, seconds=0)[1] for _ in range(2000))
    assert_same_fit(engine.fit, scene.lab.fit(scene.points))


@pytest.mark.parametrize("at_press", [USUAL, USUAL.take([0]), USUAL.take([0, 1, 2])], ids=len)
def test_a_drag_may_add_and_erase_points_while_the_views_hold_still(scene, at_press):
    if "samples" in scene.lab.settings():  # few enough for the newest to be drawn
        scene = scene.with_settings({"samples": 1})
    scene = scene.with_points(at_press)
    engine = Engine()
    engine.report(scene, replace(everything(scene), panels=()))
    with_new_class = USUAL.plus(Points.of([(0.5, 3)], classes=2))
    for points in (with_new_class, USUAL.take([0, 1, 2, 3]), USUAL.take([0]), USUAL):
        edited = scene.with_edit(points)
        check(edited, report_of(edited, engine), engine.fit)


def test_a_drag_leaves_no_trace_in_the_fit(scene):
    engine, context = Engine(), replace(everything(scene), panels=())
    engine.report(scene.with_edit(USUAL.changed(0, xy=[9, -7])), context)
    engine.report(scene, context, dragging=True)
    engine.report(scene, context)
    assert_same_fit(engine.fit, scene.lab.fit(scene.points))


@pytest.mark.filterwarnings("ignore")  # scikit-learn's, from inside a script
def test_the_script_gives_the_fits_predictions(scene):
    fit = scene.lab.fit(scene.points)
    exec(results.python_script(fit), script := {})
    expected = np.asarray(scene.lab.predictions(fit)["predicted"])[~scene.points.test]
    if scene.lab.predicts == "class":
        assert fit.names_of(script["predicted"]) == expected.tolist()
    else:
        np.testing.assert_allclose(script["predicted"], expected, atol=1e-6)


@pytest.mark.filterwarnings("ignore")
def test_the_scripts_model_predicts_and_scores_the_test_points(scene, capsys):
    points = scene.points.changed(slice(None, None, 4), test=True)
    fit = scene.lab.fit(points)
    exec(results.python_script(fit), script := {})
    assert script["test_xy"].tolist() == points.testing.xy.tolist()
    inputs = script["test_xy"][:, :1] if scene.lab.predicts == "height" else script["test_xy"]
    predicted = script["model"].predict(inputs)
    expected = np.asarray(scene.lab.predictions(fit)["predicted"])[points.test]
    last_line = capsys.readouterr().out.splitlines()[-1]
    if scene.lab.predicts == "class":
        assert fit.names_of(predicted) == expected.tolist()
        assert last_line == f"test accuracy {fit.test_accuracy}"
    else:
        np.testing.assert_allclose(predicted, expected, atol=1e-6)
        assert last_line.startswith("test {'RMSE': ")


def test_a_saved_scene_opens_with_the_same_numbers(scene):
    scene = scene.with_ghost()
    opened = scenes.decode(scenes.encode(Document(scene))).scene
    assert opened.work == scene.work
    assert numbers(report_of(opened)) == numbers(report_of(scene))


def test_a_ghost_keeps_the_outline_of_its_own_points(scene):
    def curves(scene):
        return [m for m in report_of(scene).figures[CANVAS].marks if isinstance(m, Curve)]

    haunted = scene.with_ghost().with_edit(USUAL.changed(slice(None), xy=USUAL.xy[:, ::-1]))
    ghosts = [curve for curve in curves(haunted) if curve.role == "ghost0"]
    outlines = [curve for curve in curves(scene) if curve.is_fit]
    assert ghosts
    for ghost in ghosts:
        assert ghost.legend == scene.lab.summary
        assert any(
            np.array_equal(ghost.positions, curve.positions, equal_nan=True) for curve in outlines
        )


def test_a_ghost_may_visit_any_lab(scene):
    for name in LABS:
        host = replace(scene.with_ghost(), lab_name=name)
        roles = {mark.role for mark in report_of(host).figures[CANVAS].marks}
        assert ("ghost0" in roles) == (host.lab.predicts == scene.lab.predicts)


def test_every_handle_and_pick_gives_an_edit_that_fits(scene):
    for figure in pickle.loads(pickle.dumps(report_of(scene))).figures.values():
        handles = [m for m in figure.marks if isinstance(m, Handle) and callable(m.move)]
        moves = [(handle.move, handle.positions + 0.7) for handle in handles]
        moves += [(figure.pick, figure.bounds.centre)] if figure.pick else []
        for move, to in moves:
            edited = scene.with_edit(move(scene.lab, scene.points, to))
            assert has_model(edited.lab.fit(edited.points))


def test_the_formula_typesets(scene):
    assert scene.lab.formula
    for line in scene.lab.formula:
        assert len(ElementTree.fromstring(typeset(line)))


@pytest.mark.parametrize("case", ["duplicates", "three classes", "tiny by huge"])
@pytest.mark.parametrize("name", LABS)
def test_work_that_can_wait_comes_to_an_end(name, case):
    scene, engine = Scene(lab_name=name).with_points(AWKWARD[case]), Engine()
    report, more = engine.report(scene, everything(scene))
    assert not more
    check(scene, report, engine.fit)
