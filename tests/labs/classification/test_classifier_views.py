"""The classifiers' side views and colour bars say what is true of the fit."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import rbf_kernel

from explorer.core.figures import Curve, Dots, Heatmap, Polygons
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.labs.common.marks import grid_axes
from explorer.samples import generate
from explorer.worker.engine import Engine

TWO = generate("moons", 80, 0.5)
THREE = generate("blobs", 90, 0.9, classes=3)


def shown(lab, points, panel=None, hover=None, **settings):
    """The fit, and the figures by view."""
    scene = Scene(lab_name=lab).with_settings(settings).with_points(points)
    if panel:
        scene = scene.with_panels(panel)
    engine = Engine()
    report, _ = engine.report(scene, scene.draw_context(hover=hover))
    return engine.fit, report.figures


def marks_of(figure, kind):
    return [mark for mark in figure.marks if isinstance(mark, kind)]


def test_the_confusion_matrix_is_shaded_by_each_cells_share_of_its_row():
    fit, figures = shown("logistic", THREE, "confusion")
    (table,) = figures["confusion"].tables[-1]
    expected = confusion_matrix(THREE.classes, fit.predicted, normalize="true")
    assert np.array([row[1:] for row in table.strengths[1:]]) == approx(expected)


def test_the_features_table_has_every_feature():
    _, figures = shown("logistic", TWO, "features", degree=6)
    ((table,),) = figures["features"].tables
    assert len(table.cells) == 1 + 28


def test_the_colour_bar_gives_the_probability_that_the_canvas_is_shaded_with():
    fit, figures = shown("logistic", TWO)
    bar = figures[CANVAS].colour_bar
    (image,) = marks_of(figures[CANVAS], Heatmap)
    rows, columns = image.shades.shape
    xs, ys = grid_axes(Scene().with_points(TWO).bounds, columns, rows)
    probabilities = expit(fit.decision_grid(fit.model, xs, ys))
    steps = (probabilities * len(bar.shades)).astype(int).clip(max=len(bar.shades) - 1)
    assert np.abs(np.array(bar.shades)[steps] - image.shades).max() <= 1


def test_the_maps_colour_bar_runs_from_its_palest_cell_to_its_deepest():
    _, figures = shown("svm", generate("moons", 30, 0.5), "map")
    (cells,) = marks_of(figures["map"], Polygons)
    shades = figures["map"].colour_bar.shades
    assert list(shades) == sorted(shades)
    assert (shades[0], shades[-1]) == (cells.shades.min(), cells.shades.max())


def test_with_several_classes_each_point_sits_at_its_own_classs_probability():
    fit, figures = shown("logistic", THREE, "sigmoid")
    (dots,) = marks_of(figures["sigmoid"], Dots)
    own_scores = fit.scores[THREE.classes, np.arange(len(THREE))]
    assert dots.positions[:, 1] == approx(expit(own_scores)[dots.rows], abs=0.01)


@pytest.mark.parametrize("panel", ["sigmoid", "losses"])
def test_the_histogram_counts_every_score_of_every_model(panel):
    _, figures = shown("logistic", THREE, panel)
    areas = [
        np.ptp(bars.positions[..., 1], axis=1).sum() for bars in marks_of(figures[panel], Polygons)
    ]
    counts = [2 * len(THREE), *np.bincount(THREE.classes)]
    assert np.array(areas) / sum(areas) == approx(np.array(counts) / sum(counts))


def test_each_stacked_bar_is_as_long_as_its_models_objective():
    fit, figures = shown("svm", THREE, "objective", c=3)
    ends = [bar.positions[..., 0].max() for bar in marks_of(figures["objective"], Polygons)]
    assert ends[1::2] == approx([model.objective for model in fit.models])


@pytest.mark.parametrize("scale", [False, True])
def test_the_kernel_view_and_the_ring_measure_from_the_hovered_point(scale):
    fit, figures = shown("svm", TWO, hover=7, kernel="gaussian", sigma2=0.5, scale=scale)
    (dots,) = marks_of(figures["kernel"], Dots)
    assert dots.positions[:, 1] == approx(
        rbf_kernel(fit.inputs, fit.inputs[[7]], gamma=1)[dots.rows, 0]
    )
    (ring,) = (mark for mark in marks_of(figures[CANVAS], Curve) if mark.role == "mine")
    offsets = fit.scaling.apply(ring.positions[1:-1]) - fit.inputs[7]
    assert np.hypot(*offsets.T) == approx(np.sqrt(0.5))


def test_the_side_view_follows_the_kernel_until_the_user_chooses_one():
    scene = Scene(lab_name="svm")
    assert scene.panels == ("losses",)
    assert scene.with_settings({"kernel": "gaussian"}).panels == ("kernel",)
    assert scene.with_panels("map").with_settings({"kernel": "gaussian"}).panels == ("map",)


def test_a_long_list_of_landmarks_shows_that_it_goes_on():
    _, figures = shown("svm", TWO, "features", kernel="landmarks")
    ((table,),) = figures["features"].tables
    assert figures["features"].title == "The first 61 of 81 features"
    assert table.cells[-1][0] == "f₆₀"


@pytest.mark.parametrize("lab", ["logistic", "svm"])
def test_the_features_view_says_which_column_is_which_input(lab):
    named = Points.of(TWO.xy, TWO.classes, x_name="size", y_name="beds")
    assert shown(lab, named, "features")[1]["features"].note == "x₁ is size, and x₂ is beds."
    assert shown(lab, Points.of(TWO.xy, TWO.classes), "features")[1]["features"].note == ""


@pytest.mark.parametrize(("lab", "loss"), [("logistic", "log-loss"), ("svm", "hinge")])
def test_the_losses_view_can_show_the_labs_own_loss_alone(lab, loss):
    scene = Scene(lab_name=lab).with_points(TWO).with_panels("losses")

    def legends(scene):
        marks = Engine().report(scene, scene.draw_context())[0].figures["losses"].marks
        return {mark.legend for mark in marks if isinstance(mark, Curve) and mark.legend}

    assert legends(scene) == {"log-loss", "hinge"}
    assert legends(scene.with_layer("one-loss", True)) == {loss}


@pytest.mark.parametrize(
    ("n", "d", "model"),
    [
        (500, 600, "a linear model"),
        (5000, 1000, "a Gaussian kernel"),
        (5000, 2000, "a linear model"),
        (10**9, 10**6, "a linear model"),
        (10**6, 20, "more features and a linear model"),
    ],
)
def test_the_rules_of_thumb_call_no_d_above_a_thousand_small(n, d, model):
    _, figures = shown("svm", TWO, "which", advise_n=n, advise_d=d)
    _, *rules = (line[0] for line in figures["which"].tables)
    (chosen,) = (rule for rule in rules if rule.highlighted)
    assert chosen.cells == [[model]]
    assert chosen.name.startswith("small d") == (d <= 1000 and d < n)
