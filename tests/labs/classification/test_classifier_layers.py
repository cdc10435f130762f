"""Every ticked layer shows, or says why not, for each model and number of classes."""

import numpy as np
import pytest

from explorer.core.figures import Arrow, Labels
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.samples import generate
from explorer.worker.engine import Engine

MODELS = {
    "logistic": ("logistic", {}),
    "network": ("network", {}),
    "linear": ("svm", {}),
    "polynomial": ("svm", {"kernel": "polynomial"}),
    "gaussian": ("svm", {"kernel": "gaussian"}),
    "every point a landmark": ("svm", {"kernel": "landmarks"}),
    "two landmarks": ("svm", {"kernel": "landmarks", "landmarks": ((100, 100), (102, 101))}),
}


def far_blobs(size, classes):
    """Like most real data, they are far from the origin."""
    points = generate("blobs", size, 0.5, classes=classes)
    return points.changed(slice(None), xy=points.xy + 100)


def scene_for(model, size=60, classes=2, **more):
    name, settings = MODELS[model]
    return Scene(lab_name=name).with_settings(settings | more).with_points(far_blobs(size, classes))


def usable_layers(scene):
    """Fit warnings are silent until there is something to warn of."""
    layers = scene.lab.layers
    return [name for name in layers if layers[name].when(scene.lab) and name != "advice"]


def report_with(scene, layers, engine=None):
    scene = scene.with_view(layers={scene.lab_name: tuple(layers)})
    return (engine or Engine()).report(scene, scene.draw_context(pixels=(160, 120)))[0]


def none_legends(figure):
    """Such as "no slack"."""
    return {mark.legend for mark in figure.marks if mark.legend.startswith(("no ", "none "))}


def drawn_count(figure):
    return sum(np.isfinite(mark.positions).sum() for mark in figure.marks)


@pytest.mark.parametrize("size", [12, 60])
@pytest.mark.parametrize(("classes", "focus"), [(2, 0), (3, 0), (3, 2), (5, 0)])
@pytest.mark.parametrize("model", MODELS)
def test_a_ticked_layer_draws_or_says_why_not(model, classes, focus, size):
    scene = scene_for(model, size, classes, focus=focus).with_panels()
    engine = Engine()
    for base in ([], ["best"]):
        before = report_with(scene, base, engine).figures[CANVAS]
        for layer in set(usable_layers(scene)) - set(base):
            after = report_with(scene, [*base, layer], engine).figures[CANVAS]
            says_none = none_legends(after) > none_legends(before)
            draws = drawn_count(after) > drawn_count(before)
            assert draws or says_none or after.note != before.note, (layer, base)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("layer", ["margins", "supports", "alphas", "slack", "width", "theta"])
def test_the_svms_layers_draw_within_the_view(layer, classes):
    scene = scene_for("linear", classes=classes, c=0.1)

    def in_view(layers):
        marks = report_with(scene, layers).figures[CANVAS].marks
        return sum(scene.bounds.contains(mark.positions).sum() for mark in marks)

    assert in_view(["best", layer]) > in_view(["best"])


def test_theta_is_in_view_and_square_to_the_boundary_when_the_origin_is_not():
    scene = scene_for("linear")
    report = report_with(scene, ["best", "theta"])
    (arrow,) = (mark for mark in report.figures[CANVAS].marks if isinstance(mark, Arrow))
    theta = next(readout.value for readout in report.readouts if readout.key == "theta")
    tail, tip = arrow.positions
    assert scene.bounds.contains(arrow.positions).all()
    assert (tip - tail) / np.hypot(*(tip - tail)) == pytest.approx(theta / np.hypot(*theta))


def test_each_alpha_label_is_that_of_its_point_in_its_classs_model():
    scene = scene_for("linear", classes=3)
    engine = Engine()
    marks = report_with(scene, ["best", "alphas"], engine).figures[CANVAS].marks
    labels = [mark for mark in marks if isinstance(mark, Labels)]
    assert [mark.role for mark in labels] == ["class0", "class1", "class2"]
    tips = (mark.positions[1] for mark in marks if isinstance(mark, Arrow))  # one for each text
    for mark, model in zip(labels, engine.fit.models, strict=True):
        matches = [np.isclose(scene.points.xy, next(tips)).all(axis=1) for _ in mark.texts]
        rows = [np.flatnonzero(match).item() for match in matches]
        printed = [float(text.removeprefix("α = ")) for text in mark.texts]
        assert printed
        assert printed == pytest.approx(model.alpha[rows], rel=1e-3)


@pytest.mark.parametrize("model", MODELS)
def test_the_axes_must_be_equal_only_where_something_is_measured(model):
    scene = scene_for(model)
    for layer in usable_layers(scene):
        canvas = report_with(scene, ["best", layer]).figures[CANVAS]
        assert canvas.shows_angles == (layer in {"slack", "width", "theta", "mine"})


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("model", MODELS)
def test_every_readout_says_what_it_means(model, classes):
    scene = scene_for(model, classes=classes)
    scene = scene.with_edit(scene.points.changed(slice(0, 5), test=True))
    readouts = report_with(scene, scene.lab.layers).readouts
    assert readouts
    assert not [readout.key for readout in readouts if not readout.help.endswith(".")]
