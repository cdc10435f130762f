"""The pictures stay readable and honest among many noisy points."""

import numpy as np
import pytest

from explorer.core.figures import Arrow, Curve, Dots, Labels, Polygons
from explorer.core.points import Points
from tests.labs.least_squares.helpers import FALLING, marks_of, report_of, scene_of

CROWD = Points.of(np.random.default_rng(0).normal(size=(1000, 2)))


def halo_span_of(lab, points):
    return report_of(scene_of(lab, points, "best")).figures["canvas"].halo_span


@pytest.mark.parametrize("lab", ["regression", "projection", "descent"])
def test_curves_have_halos_through_a_dense_crowd(lab):
    left, right = halo_span_of(lab, CROWD)
    has_halo = (left < CROWD.xy[:, 0]) & (CROWD.xy[:, 0] < right)
    assert 0.88 < has_halo.mean() < 0.96  # the outermost points stand alone, and could be hidden
    assert halo_span_of(lab, FALLING) is None


def test_a_sorted_file_of_rounded_values_gets_halos_too():
    xy = (2 * CROWD.xy).round()
    assert halo_span_of("regression", Points.of(xy[np.lexsort(xy.T)]))


def test_no_halo_wipes_out_points_that_hug_the_curve():
    x, noise = CROWD.xy.T
    assert halo_span_of("regression", Points.of(np.column_stack([x, x + 0.02 * noise]))) is None


def test_the_legend_says_when_squares_and_test_residuals_are_a_sample():
    scene = scene_of("regression", CROWD.changed(np.arange(200), test=True), "best squares misses")
    (squares,) = marks_of(scene, "canvas", Polygons)
    (misses,) = marks_of(scene, "canvas", Curve, "test")
    assert squares.legend == "40 of the squares"
    assert misses.legend == "150 of the test residuals"


@pytest.mark.parametrize("lab", ["regression", "projection", "descent"])
def test_a_weak_fit_has_labelled_contours(lab):
    noise = np.random.default_rng(1).normal(size=len(CROWD))
    points = Points.of(CROWD.xy, values=5 + 0.1 * CROWD.xy[:, 0] + 10 * noise)
    (labels,) = marks_of(scene_of(lab, points, "best", target="value"), "canvas", Labels)
    assert len(labels.texts) >= 3


def test_a_feature_that_reaches_past_the_projection_does_not_hide_it():
    x, noise = CROWD.xy.T
    points = Points.of(np.column_stack([68 + x, 68 + 0.5 * x + 1.5 * noise]))
    arrows = marks_of(scene_of("projection", points, "best", "rn"), "rn", Arrow)
    names = [arrow.text.split()[0] for arrow in arrows]
    assert names.index("f₂") < names.index("ŷ")


def test_a_large_fold_has_a_sample_of_small_rings():
    scene = scene_of("regression", CROWD, "held-out-fold")
    (rings,) = marks_of(scene, "canvas", Dots, "accuracy")
    assert 20 < len(rings.positions) < 150
    assert rings.size < 1
    assert rings.legend == "sampled: fold 1"
    _, residuals = marks_of(scene, "canvas", Curve, "accuracy")
    assert np.array_equal(residuals.positions[::3], rings.positions)


@pytest.mark.parametrize(
    ("scene", "legend"),
    [
        (scene_of("regression", CROWD, "best", model="memoriser"), "the table"),
        (scene_of("descent", CROWD, "batch", method="sgd", batch=500), "next batch"),
    ],
)
def test_other_rings_are_thinned_in_a_crowd_and_say_so(scene, legend):
    (rings,) = marks_of(scene, "canvas", Dots)
    assert len(rings.positions) < 250
    assert rings.legend == f"sampled: {legend}"
