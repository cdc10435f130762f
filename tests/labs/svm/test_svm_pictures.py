"""The SVM's pictures on points that are less tidy than the examples."""

import pickle

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Curve, Dots, Handle, HeightField, Labels, Polygons
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.samples import DATASETS
from tests.labs.svm.scenes import SIX, drawn, read, real_rows, report_of, scene_of

RANDOM = np.random.default_rng(0)
TALL = Points.of(RANDOM.uniform(0, 1, (40, 2)) * [1, 9], np.arange(40) % 2)
PENGUINS = DATASETS["penguins"].load()
SKEWED = Points.of(RANDOM.exponential(size=(300, 2)), np.arange(300) % 2)


@pytest.mark.parametrize("classes", [[0, 0, 1, 1], [1, 1, 0, 0]])
def test_my_boundary_starts_facing_the_positive_class(classes):
    points = Points.of([(1, 1), (2, 3), (5, 2), (6, 4)], classes)
    assert read(scene_of(points, "mine"))["my_errors"] == 0


def test_the_bump_reaches_the_floor_on_a_thin_canvas():
    scene = scene_of(TALL, panels=["bump"], kernel="gaussian")
    (surface,) = drawn(scene, HeightField, view="bump")
    floor, top = surface.positions[:, 2]
    assert surface.heights[0].max() < floor + 0.02 * (top - floor)


def test_the_arrow_for_sigma_ends_in_view():
    scene = scene_of(TALL, "sigma", kernel="gaussian")
    (arrow,) = drawn(scene, Arrow)
    tail, tip = arrow.positions
    assert scene.bounds.contains(tip)
    assert np.sum((tip - tail) ** 2) == approx(read(scene)["sigma2"])


def test_the_ring_for_sigma_rests_clear_of_the_crowd_and_grows_in_place():
    scene = scene_of(PENGUINS, "sigma", kernel="gaussian", scale=True)
    centre = drawn(scene, Arrow)[0].positions[0]
    distances2 = (((PENGUINS.xy - centre) / PENGUINS.xy.std(axis=0)) ** 2).sum(axis=1)
    assert np.count_nonzero(distances2 < read(scene)["sigma2"]) < 25
    assert drawn(scene.with_settings({"sigma2": 2.0}), Arrow)[0].positions[0] == approx(centre)


def test_alphas_in_a_crowd_stand_clear_of_the_points_and_point_at_their_own():
    scene = scene_of(PENGUINS, "alphas", scale=True)
    context = scene.draw_context()
    places = np.vstack([labels.positions for labels in drawn(scene, Labels)])
    gaps = np.abs(places[:, None] - PENGUINS.xy) / context.bounds.size * context.pixels
    assert (gaps > [40, 12]).any(axis=2).all()
    tips = [arrow.positions[1] for arrow in drawn(scene, Arrow)]
    assert len(tips) == len(places) >= 3
    assert all(np.isclose(PENGUINS.xy, tip).all(axis=1).any() for tip in tips)


def test_the_shading_of_several_classes_has_a_key():
    assert "deeper: surer" in [
        mark.legend for mark in drawn(scene_of(PENGUINS, "shading"), Polygons)
    ]


def test_the_bars_of_points_on_either_margin_lie_outside_it():
    points = Points.of([(x, y) for x in range(20) for y in (0, 2)], [0, 1] * 20)
    bars = drawn(scene_of(points, panels=["losses"]), Polygons, view="losses")
    assert [np.abs(each.positions[..., 0]).min() for each in bars] == approx([1, 1])


def test_the_threshold_is_written_at_its_handle():
    (handle,) = drawn(scene_of(SIX, panels=["roc"]), Handle, view="roc")
    assert handle.text == "threshold 0"


@pytest.mark.parametrize(("sigma2", "legend"), [(1, "now"), (0.6, "nearest to now")])
def test_the_map_outlines_a_whole_cell(sigma2, legend):
    scene = scene_of(TALL, panels=["map"], kernel="gaussian", sigma2=sigma2)
    (outline,) = drawn(scene, Curve, "mine", "map")
    assert outline.positions[:4].mean(axis=0) == approx([0, 0])
    assert outline.legend == legend


def test_the_map_says_when_the_settings_are_beyond_it():
    scene = scene_of(TALL, panels=["map"], kernel="gaussian", c=0.001)
    (outline,) = drawn(scene, Curve, "mine", "map")
    assert not len(real_rows(outline))
    assert outline.legend == "now: off the map"


def test_the_bump_and_the_kernel_view_peak_at_the_centre_of_the_sigma_ring():
    scene = scene_of(SKEWED, "sigma", panels=["kernel", "bump"], kernel="gaussian")
    (arrow,) = drawn(scene, Arrow)
    for view in ("kernel", "bump"):
        (dots,) = drawn(scene, Dots, "class", view)
        highest = dots.rows[dots.positions[:, -1].argmax()]
        assert SKEWED.xy[highest] == approx(arrow.positions[0])


def test_the_losses_view_shows_the_worst_point_of_a_crowd():
    xy = np.column_stack([np.linspace(-3, 3, 1000), np.zeros(1000)])
    points = Points.of(xy, xy[:, 0] > 0).changed([1], classes=1)
    (dots,) = drawn(scene_of(points, panels=["losses"]), Dots, "class", "losses")
    assert 1 in dots.rows


@pytest.mark.parametrize(("far", "is_clipped"), [(3, False), (50, True)])
def test_the_note_says_when_scores_lie_beyond_the_axis(far, is_clipped):
    points = Points.of([(-1, 0), (1, 0), (far, 0)], [0, 1, 1])
    figure = report_of(scene_of(points, panels=["losses"])).figures["losses"]
    assert ("clipped at the ends" in figure.note) == is_clipped


def test_a_long_roc_curve_is_small_to_send_and_keeps_the_steps_of_a_rare_class():
    random = np.random.default_rng(0)
    classes = np.arange(10_000) < 20
    points = Points.of(random.normal(size=(10_000, 2)) + 2 * classes[:, None], classes)
    scene = Scene(lab_name="logistic").with_points(points).with_panels("roc")
    (curve,) = drawn(scene, Curve, "accent", "roc")
    steps = np.diff(curve.positions, axis=0)
    assert curve.positions[[0, -1]].tolist() == [[0, 0], [1, 1]]
    assert steps[:, 1].max() == approx(1 / 20)
    assert steps.min(axis=1).max() == 0  # none is cut across
    assert len(pickle.dumps(report_of(scene).figures["roc"])) < 50_000


def test_feature_space_claims_no_boundary_where_there_is_none():
    def note(points):
        settings = {"kernel": "landmarks", "landmarks": [(0, 0), (2, 2)]}
        scene = scene_of(points, panels=("feature-space",), **settings)
        return report_of(scene).figures["feature-space"].note

    outvoted = Points.of([(0, 0), (2, 2)] * 3, [0, 0, 0, 0, 1, 1])
    assert "No boundary" in note(outvoted)
    assert "is flat" in note(Points.of([(0, 0), (2, 2)], [0, 1]))
