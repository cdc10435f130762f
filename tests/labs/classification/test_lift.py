"""The lift and feature space, read back from their marks in the units on their axes."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.core.figures import BoxAxes, Curve, Dots, Handle, Labels, Polygons, TextTable
from explorer.core.figures_3d import Sheet, Stems
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.samples import DATASETS, generate
from explorer.worker.engine import Engine

XOR = Points.of([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, 0, 0])
RINGS = generate("rings", 80, 0.2)
MOONS = generate("moons", 80, 0.3)
PENGUINS = DATASETS["penguins"].load()
THREE = ((-1.5, 1.5), (1.5, -1.5), (1.0, 0.5))
MODELS = [
    (RINGS, "svm", {"kernel": "polynomial"}),
    (MOONS, "svm", {"kernel": "gaussian", "scale": True}),
    (MOONS, "svm", {"kernel": "landmarks"}),
    (MOONS, "svm", {"kernel": "landmarks", "landmarks": THREE}),
    (MOONS, "svm", {"kernel": "landmarks", "landmarks": THREE, "by_hand": True}),
    (MOONS, "svm", {"kernel": "gaussian", "method": "gd"}),
    (MOONS, "logistic", {"degree": 3}),
    (MOONS, "logistic", {"degree": 3, "method": "adam"}),
    (PENGUINS, "svm", {"kernel": "polynomial", "focus": 2}),
    (PENGUINS, "logistic", {"degree": 4, "scale": True, "focus": 3}),
]


class Drawn:
    def __init__(self, points, lab="svm", view="lift", context=None, **settings):
        self.scene = Scene(lab_name=lab).with_points(points).with_settings(settings)
        self.scene = self.scene.with_panels(view)
        context = replace(self.scene.draw_context(), **(context or {}))
        engine = Engine()
        self.figure = engine.report(self.scene, context)[0].figures[view]
        self.fit = engine.fit

    def marks(self, kind, role=None):
        found = [mark for mark in self.figure.marks if type(mark) is kind]
        return [mark for mark in found if len(mark.positions) and role in (None, mark.role)]

    def values(self, positions):
        (box,) = self.marks(BoxAxes)
        low, high = box.ranges.T
        shares = (positions - box.positions[0]) / np.ptp(box.positions, axis=0)
        return (low + shares * (high - low))[np.isfinite(shares).all(axis=1)]

    @property
    def points(self):
        (dots,) = [mark for mark in self.marks(Dots) if mark.rows is not None]
        return self.values(dots.positions)

    @property
    def planes(self):
        """The corners of the boundary, and then of any margins."""
        return [self.values(mark.positions[0]) for mark in self.marks(Polygons)]

    def over_plane(self, positions, index=0):
        corners = self.planes[index]
        weights = np.linalg.lstsq(np.insert(corners[:, :2], 0, 1, axis=1), corners[:, 2])[0]
        assert weights[0] + corners[:, :2] @ weights[1:] == pytest.approx(corners[:, 2], abs=1e-7)
        return positions[:, 2] - weights[0] - positions[:, :2] @ weights[1:]

    @property
    def lines(self):
        return [block for line in self.figure.tables for block in line]


def test_t6_xor_rises_by_the_product_and_the_plane_is_level_at_0():
    drawn = Drawn(XOR, kernel="polynomial")
    assert drawn.points == pytest.approx(np.column_stack([XOR.xy, [1, 1, -1, -1]]), abs=1e-6)
    for corners, height in zip(drawn.planes, (0, -1, 1), strict=True):
        assert corners[:, 2] == pytest.approx(height, abs=1e-6)


@pytest.mark.parametrize(("points", "name"), [(XOR, "x₁x₂"), (RINGS, "curved part")])
def test_a_height_that_is_one_feature_bears_its_name(points, name):
    (box,) = Drawn(points, kernel="polynomial").marks(BoxAxes)
    assert box.names[2] == name


@pytest.mark.parametrize(("points", "lab", "settings"), MODELS)
def test_a_point_is_as_far_over_the_plane_as_its_score(points, lab, settings):
    drawn = Drawn(points, lab, **settings)
    in_box = np.isfinite(drawn.marks(Dots)[-1].positions[:, 2])
    assert in_box.mean() > 0.95
    assert drawn.marks(BoxAxes)[0].names[2].endswith("clipped") == (not in_box.all())
    assert drawn.points[:, :2] == pytest.approx(points.xy[in_box])
    assert drawn.over_plane(drawn.points) == pytest.approx(drawn.fit.model.scores[in_box], abs=1e-6)
    margins = [drawn.over_plane(corners) for corners in drawn.planes[1:]]
    assert [np.unique(each.round(6)).tolist() for each in margins] == (
        [[-1], [1]] if lab == "svm" else []
    )


@pytest.mark.parametrize(("points", "lab", "settings"), MODELS)
def test_the_cut_lies_in_the_plane_and_falls_on_the_boundary(points, lab, settings):
    drawn = Drawn(points, lab, **settings)
    _, cut, fallen = (drawn.values(mark.positions) for mark in drawn.marks(Curve, "boundary"))
    assert min(len(cut), len(fallen)) > 20
    assert drawn.over_plane(cut) == pytest.approx(0, abs=1e-6)
    assert fallen[:, 2] == pytest.approx(drawn.marks(BoxAxes)[0].ranges[2, 0])
    step = drawn.scene.bounds.size / 500  # a pixel
    scores = [
        drawn.fit.decision(fallen[:, :2] + step * shift)[drawn.fit.model_index]
        for shift in ([1, 0], [-1, 0], [0, 1], [0, -1])
    ]
    assert (np.min(scores, axis=0) * np.max(scores, axis=0) < 0).all()


def test_the_stages_come_in_turn_in_one_box():
    flat, rising, risen, cut, done = (
        Drawn(RINGS, kernel="polynomial", lift=lift) for lift in (0, 0.2, 0.4, 0.7, 1)
    )
    ranges = done.marks(BoxAxes)[0].ranges
    assert flat.points[:, 2] == pytest.approx(ranges[2, 0])
    assert rising.points == pytest.approx((flat.points + done.points) / 2)
    assert risen.points == pytest.approx(done.points)
    assert [len(each.planes) for each in (flat, risen, cut, done)] == [0, 0, 1, 3]
    assert cut.planes[0] == pytest.approx(done.planes[0])
    assert rising.marks(Stems)
    assert flat.figure.volume.cameras == done.figure.volume.cameras


def test_a_descent_plays_in_the_box_of_its_target():
    exact = Drawn(RINGS, "logistic", degree=2)
    for step in (0, 3):
        drawn = Drawn(RINGS, "logistic", context={"playhead": step}, degree=2, method="gd")
        scores = drawn.fit.run.models_at(step)[0].scores
        assert drawn.over_plane(drawn.points) == pytest.approx(scores, abs=1e-6)
        assert drawn.marks(BoxAxes)[0].ranges == pytest.approx(exact.marks(BoxAxes)[0].ranges)


def test_without_the_boundary_layer_no_plane_gives_the_answer_away():
    drawn = Drawn(RINGS, kernel="polynomial", context={"layers": frozenset()})
    assert not drawn.planes
    assert not drawn.marks(Curve, "boundary")
    assert "Decision boundary" in drawn.figure.note


@pytest.mark.parametrize(
    ("points", "height", "feature", "separates"),
    [
        (RINGS, "radius", lambda x, y: x**2 + y**2, True),
        (RINGS, "product", lambda x, y: x * y, False),
        (RINGS, "square", lambda x, y: x**2, False),
        (XOR, "product", lambda x, y: x * y, True),
        (MOONS, "cube", lambda x, y: x**3, True),
    ],
)
def test_one_feature_as_the_height(points, height, feature, separates):
    drawn = Drawn(points, lift_height=height)
    assert drawn.points[:, 2] == pytest.approx(feature(*points.xy.T))
    positive_side = np.sign(drawn.marks(Sheet)[0].plane[2])
    errors = (positive_side * drawn.over_plane(drawn.points) * drawn.fit.signs < 0).sum()
    assert (errors == 0) == separates
    assert ("A plane separates" if separates else f"gets {errors} of") in drawn.figure.note


def test_far_points_are_lifted_about_a_round_centre_that_the_axis_names():
    drawn = Drawn(
        RINGS.changed(slice(None), xy=RINGS.xy + np.array([40, -7])), lift_height="radius"
    )
    assert drawn.marks(BoxAxes)[0].names[2] == "(x₁ − 40)² + (x₂ + 7)²"
    assert drawn.points[:, 2] == pytest.approx((RINGS.xy**2).sum(axis=1))


@pytest.mark.parametrize("lab", ["svm", "logistic"])
def test_a_linear_model_says_so_and_tries_a_feature(lab):
    note = Drawn(RINGS, lab).figure.note
    assert "no curved part" in note
    assert "A plane separates" in note


def test_the_bump_follows_its_landmark():
    drawn = Drawn(RINGS, "logistic", lift_height="bump")
    assert "A plane separates" in drawn.figure.note
    (handle,) = drawn.marks(Handle)
    target = handle.positions + np.array([0.8, 0.3, 0])
    moved = Drawn(RINGS, "logistic", lift_height="bump", **handle.move(None, RINGS, target))
    distances2 = ((RINGS.xy - drawn.values(target[None])[0, :2]) ** 2).sum(axis=1)
    assert moved.points[:, 2] == pytest.approx(np.exp(-distances2 / RINGS.xy.var(axis=0).sum()))


def test_a_hovered_support_vector_shows_its_bump_and_share():
    drawn = Drawn(XOR, kernel="gaussian", sigma2=1, context={"hover": 2})
    (bump,) = drawn.marks(Curve, "hinge")
    values = drawn.values(bump.positions)
    distances2 = ((values[:, :2] - XOR.xy[2]) ** 2).sum(axis=1)
    assert values[:, 2] == pytest.approx(-np.exp(-distances2 / 2))  # its α is C = 1
    assert drawn.marks(Sheet, "hinge")
    share = 100 / (1 + 2 * np.exp(-2) + np.exp(-4))
    assert drawn.marks(Labels)[0].texts == [f"adds −1 to f = −0.748 ({share:.1f}%)"]


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "gaussian", "c": 1000},
        {"kernel": "landmarks"},
        {"kernel": "landmarks", "landmarks": THREE},
    ],
)
def test_a_hovered_bump_is_whole_and_tall_in_a_box_that_holds_still(settings):
    resting = Drawn(MOONS, **settings)
    (box,) = resting.marks(BoxAxes)
    weights = resting.fit.signs * resting.fit.model.alpha
    for row in (weights.argmin(), weights.argmax()):
        drawn = Drawn(MOONS, context={"hover": int(row)}, **settings)
        assert (drawn.marks(BoxAxes)[0].ranges == box.ranges).all()
        (bump,) = drawn.marks(Sheet, "hinge")
        floor, top = box.positions[:, 2]
        assert floor < bump.heights.min() < bump.heights.max() < top
        assert np.ptp(bump.heights) > 0.1 * (top - floor)


def test_a_resized_bump_says_by_how_much():
    alpha = Drawn(MOONS, kernel="gaussian", c=1000).fit.model.alpha
    row = int(np.where(alpha > 1e-6, alpha, np.inf).argmin())  # the flattest bump
    drawn = Drawn(MOONS, kernel="gaussian", c=1000, context={"hover": row})
    scale = float(re.search(r"drawn ×([\d.]+)", drawn.marks(Labels)[1].texts[0])[1])
    heights = drawn.values(drawn.marks(Curve, "hinge")[0].positions)[:, 2]
    assert np.ptp(heights) == pytest.approx(scale * alpha[row], rel=0.03)


def test_a_point_whose_alpha_is_0_adds_only_as_a_landmark():
    alpha = Drawn(MOONS, kernel="landmarks").fit.model.alpha
    drawn = Drawn(MOONS, kernel="landmarks", context={"hover": int(alpha.argmin())})
    assert drawn.marks(Labels)[0].texts[0].startswith("landmark adds")
    assert "support vector" not in drawn.figure.note


def test_a_point_beyond_the_margin_has_no_bump():
    alpha = Drawn(MOONS, kernel="gaussian").fit.model.alpha
    drawn = Drawn(MOONS, kernel="gaussian", context={"hover": int(alpha.argmin())})
    assert not drawn.marks(Labels)
    assert drawn.marks(Sheet, "class")


def test_t7_the_kernel_is_9_both_ways():
    points, kernel, table = Drawn(XOR, view="feature-space", kernel="polynomial").lines
    assert points == "x = (1, 1)    z = (1, 1)"
    assert kernel.endswith("(2 + 1)² = 9")
    names, features, _, products = zip(*table.cells[1:], strict=True)
    assert names[:-1] == ("1", "√2 x₁", "√2 x₂", "x₁²", "√2 x₁x₂", "x₂²")
    assert features[:-1] == ("1", "1.414", "1.414", "1", "1.414", "1")
    assert products == ("1", "2", "2", "1", "2", "1", "9")


@pytest.mark.parametrize(
    ("settings", "kernel"),
    [
        ({}, lambda x, z: x @ z),
        ({"kernel": "polynomial", "degree": 5}, lambda x, z: (x @ z + 1) ** 5),
        ({"kernel": "gaussian", "sigma2": 0.5}, lambda x, z: np.exp(-(x - z) @ (x - z))),
        (
            {"kernel": "landmarks", "sigma2": 0.5, "landmarks": ((0, 0),)},
            lambda x, z: np.exp(-x @ x - z @ z),
        ),
    ],
)
def test_both_ways_agree_for_the_hovered_point_and_the_test_input(settings, kernel):
    probe = (1.2, -0.3)
    context = {"hover": 2, "probe": probe, "layers": frozenset({"probe"})}
    _, formula, table = Drawn(XOR, view="feature-space", context=context, **settings).lines
    assert isinstance(table, TextTable)
    for text in (re.split("= ", formula)[-1], table.cells[-1][-1]):
        assert float(text) == pytest.approx(kernel(XOR.xy[2], np.array(probe)), rel=1e-3)


def test_a_gaussian_kernel_starts_on_two_different_points():
    _, formula, _ = Drawn(XOR, view="feature-space", kernel="gaussian", sigma2=1).lines
    assert float(formula.split("= ")[-1]) == pytest.approx(np.exp(-2), rel=1e-3)


@pytest.mark.parametrize("points", [MOONS, PENGUINS, generate("moons", 1000, 0.9)])
def test_a_gaussian_kernel_starts_where_its_listed_features_make_up_most_of_it(points):
    _, _, table = Drawn(points, view="feature-space", kernel="gaussian", scale=True).lines
    constant_product = float(table.cells[1][-1])
    kernel = float(table.cells[-1][-1])
    assert 0.3 < kernel < 0.8
    assert constant_product > kernel / 2


def similarities(landmarks):
    return np.exp(-((MOONS.xy[:, None] - np.array(landmarks)) ** 2).sum(axis=2) / 2)


def test_t7_three_landmarks_give_feature_space_with_flat_margins():
    drawn = Drawn(MOONS, view="feature-space", kernel="landmarks", landmarks=THREE, sigma2=1)
    assert drawn.points == pytest.approx(similarities(THREE))
    model = drawn.fit.model
    for corners, score in zip(drawn.planes, (0, -1, 1), strict=True):
        assert corners @ model.weights + model.bias == pytest.approx(score)


def test_two_landmarks_give_a_straight_boundary():
    drawn = Drawn(MOONS, view="feature-space", kernel="landmarks", landmarks=THREE[:2], sigma2=1)
    assert drawn.marks(Dots)[0].positions == pytest.approx(similarities(THREE[:2]))
    model = drawn.fit.model
    for role, score in (("boundary", 0), ("margin", 1)):
        scores = drawn.marks(Curve, role)[0].positions @ model.weights + model.bias
        assert np.abs(scores[np.isfinite(scores)]) == pytest.approx(score)


def test_degree_1_has_no_power_and_no_roots_to_speak_of():
    scene = Scene(lab_name="logistic").with_points(XOR).with_panels("feature-space")
    figure = Engine().report(scene, scene.draw_context())[0].figures["feature-space"]
    assert figure.tables[1] == ["K(x, z) = x·z + 1 = 2 + 1 = 3"]
    assert "roots" not in figure.note
