"""The laws of the Rⁿ view: what is level, what is true to scale, and what a drag may not move."""

import re
from itertools import combinations, pairwise

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Curve, Dots, Handle, Labels, Polygons, Sphere
from explorer.core.points import Points
from explorer.labs.least_squares.panels.rn_cameras import screen_axes
from tests.labs.least_squares.helpers import (
    THREE,
    TWO,
    dragged,
    marks_of,
    numbers,
    report_of,
    scene_of,
)


def projection(points, layers="best", **settings):
    return scene_of("projection", points, layers, "rn", **settings)


def three(layers="best", **settings):
    return projection(THREE, layers, target="value", intercept=False, **settings)


def noisy_line(count, noise=0.8, offset=0.0, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(-2, 4, count)
    y = offset + 1 + 0.7 * x + noise * random.normal(size=count)
    return Points.of(np.column_stack([x, y]), values=offset + x - y + random.normal(size=count))


MANY = noisy_line(14)
FAR = noisy_line(14, offset=500)
FAR_BOTH = Points.of(MANY.xy + np.array([80, 30]))
# Two inputs that are far from 0, and so nearly parallel.
FAR_PAIR = Points.of(MANY.xy + np.array([50, 80]), values=MANY.values + 90)
CASES = {
    "one point": projection(noisy_line(1), intercept=False),
    "two points, one feature": projection(TWO, intercept=False),
    "two points, two features": projection(TWO),
    "three points": three(),
    "three points, one feature": projection(noisy_line(3), intercept=False),
    "three points, three features": projection(noisy_line(3), degree=2),
    "four points, three features": projection(noisy_line(4), degree=2),
    "many": projection(MANY),
    "only a mean": projection(MANY, degree=0),
    "cubic": projection(MANY, degree=3, feature=2),
    "far from zero": projection(FAR),
    "far cubic": projection(FAR, degree=3),
    "far plane": projection(
        noisy_line(14, offset=0).changed(slice(None), values=FAR.xy[:, 1]), target="value"
    ),
    "scaled": projection(FAR, scale=True),
    "very good fit": projection(noisy_line(14, noise=1e-4)),
    "exact": projection(noisy_line(9, noise=0)),
    "exact cubic": projection(noisy_line(9, noise=0), degree=3),
    "rank-deficient": projection(Points.of([(2, y) for y in (1, 2, 4, 7)])),
    "timestamps": projection(Points.of(MANY.xy + np.array([1.7e9, 0]))),
    "centred features": projection(Points.of(MANY.xy * [-1, 1] + [30, 0])),
    "far, mine": projection(FAR, "best mine"),
    "far input, mine": projection(FAR_BOTH, "best mine"),
    "far, no intercept": projection(FAR_BOTH, degree=2, intercept=False),
    "far cubic, no intercept": projection(FAR_BOTH, degree=3, intercept=False),
    "far pair, no intercept": projection(FAR_PAIR, target="value", intercept=False),
}
every_case = pytest.mark.parametrize("scene", CASES.values(), ids=CASES)


def figure_of(scene):
    return report_of(scene).figures["rn"]


def tips_in(figure):
    """By symbol, without the name that follows it."""
    arrows = [mark for mark in figure.marks if isinstance(mark, Arrow) and mark.text]
    return {arrow.text.split(" = ")[0]: arrow.positions[1] for arrow in arrows}


def tips(scene):
    return tips_in(figure_of(scene))


def true_tips(scene):
    """Each arrow's tip, divided by the multiple that its label gives, as in (×0.5)."""
    drawn = tips(scene)
    for mark in figure_of(scene).marks:
        if isinstance(mark, Arrow) and "×" in mark.text:
            symbol = mark.text.split(" = ")[0]
            drawn[symbol] = drawn[symbol] / float(
                mark.text.split("×")[1].rstrip(")").replace(",", "")
            )
    return drawn


def figures_during_drag(scene, frames):
    """The figure at the press, and then one for each of the drag's point sets."""
    fit = scene.lab.fit(scene.points)
    figures = [scene.lab.draw(fit, scene.draw_context()).figures["rn"]]
    for points in frames:
        fit = scene.lab.fit(points, fit, dragging=True)
        figures.append(scene.lab.draw(fit, scene.draw_context()).figures["rn"])
    return figures


def without_heights(note):
    """Their magnification is the one choice that eases off during a drag."""
    return re.sub(r"Heights are magnified ×\S+( to show the residual\.)?|Lengths .*", "", note)


def eye(scene, camera):
    around, up = np.radians(figure_of(scene).volume.cameras[camera])
    return np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])


def degrees_between(a, b):
    return np.degrees(np.arccos(np.clip(a @ b / np.linalg.norm(a) / np.linalg.norm(b), -1, 1)))


# The level floor.


@every_case
def test_the_floor_is_level_and_a_visible_residual_drops_straight_onto_it(scene):
    figure = figure_of(scene)
    drawn = tips_in(figure)
    y = drawn.pop("y")
    drawn = {name: tip for name, tip in drawn.items() if not name.startswith("point")}
    size = np.linalg.norm(y)
    assert all(tip[2] == 0 for tip in drawn.values())
    assert y[:2] == approx(drawn["ŷ"][:2], abs=1e-6 * size)
    if numbers(scene)["sse"]:
        assert y[2] > 0.11 * size
    else:
        assert y[2] == approx(0, abs=1e-9 * size)
    for tip in (0 * y, y, *drawn.values()):
        assert np.linalg.norm(tip - figure.volume.centre) < figure.volume.radius


@every_case
def test_heights_are_true_unless_the_note_gives_their_factor(scene):
    figure = figure_of(scene)
    _, found, rest = figure.note.partition("magnified ×")
    factor = float(rest.split(", ")[0].replace(",", "")) if found else 1
    height = tips_in(figure)["y"][2] / factor
    assert height**2 == approx(numbers(scene)["sse"], rel=1e-5, abs=1e-18)


def test_every_length_and_angle_is_kept():
    x, y = MANY.xy.T
    true = np.array([np.ones_like(x), x, y, np.polyval(np.polyfit(x, y, 1), x)])
    drawn = np.array([true_tips(projection(MANY))[name] for name in ("f₁", "f₂", "y", "ŷ")])
    assert drawn @ drawn.T == approx(true @ true.T)


def test_more_features_show_the_chosen_one_and_say_so():
    scene = CASES["cubic"]
    assert "only the plane of ŷ and one feature" in figure_of(scene).note
    assert np.linalg.norm(true_tips(scene)["f₂"]) == approx(np.linalg.norm(MANY.xy[:, 0]))


@pytest.mark.parametrize("scene", [CASES["far from zero"], projection(MANY, "best centred")])
def test_from_the_mean_the_squared_cosine_is_r_squared(scene):
    drawn = tips(scene)
    r_squared = np.corrcoef(scene.points.xy.T)[0, 1] ** 2
    assert np.cos(np.radians(degrees_between(drawn["y"], drawn["ŷ"]))) ** 2 == approx(r_squared)
    assert "origin is at the mean" in figure_of(scene).note
    legend = marks_of(scene, "rn", Curve, "ink")[0].legend
    assert float(legend.split(" = ")[-1]) == approx(r_squared, abs=1e-4)


def test_from_the_mean_a_constant_feature_leaves_only_the_residual():
    points = CASES["rank-deficient"].points
    drawn = tips(projection(points, "best centred", degree=2, feature=2))
    assert drawn["ŷ"] == approx([0, 0, 0])
    assert drawn["y"] == approx([0, 0, 21**0.5])


def test_features_take_the_names_of_their_columns():
    scene = projection(Points.of(MANY.xy, x_name="hours"))
    texts = [arrow.text for arrow in marks_of(scene, "rn", Arrow, "feature")]
    assert texts == ["f₁ = 1", "f₂ = hours (×0.5)"]


@pytest.mark.parametrize(
    "scene", [three("best tip-to-tail"), projection(MANY, "best tip-to-tail", degree=3)]
)
def test_the_best_terms_go_tip_to_tail_to_the_foot(scene):
    drawn = tips(scene)
    _, first, second = (arrow.positions for arrow in marks_of(scene, "rn", Arrow, "fit"))
    assert first[1] == approx(numbers(scene)["weights"][0] * drawn["f₁"])
    assert second == approx(np.array([first[1], drawn["ŷ"]]))


def test_the_sphere_grows_until_it_touches_at_the_foot():
    small = three("sphere", radius=0.5)
    assert marks_of(small, "rn", Sphere)[0].radius == approx(3**0.5 / 2)
    assert not marks_of(small, "rn", Dots, "residual")
    assert marks_of(three("sphere"), "rn", Dots, "residual")[0].positions[0] == approx(
        tips(three())["ŷ"]
    )


def test_my_sphere_cuts_the_floor_where_the_error_equals_mine():
    scene = three("mine sphere", start=(3, 2.5))
    assert marks_of(scene, "rn", Sphere)[0].radius ** 2 == approx(4.5)
    cut = next(curve for curve in marks_of(scene, "rn", Curve, "mine") if curve.legend)
    for position in cut.positions[::15]:
        assert numbers(dragged(scene, "rn", "mine", position))["my_sse"] == approx(4.5)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (three("centred"), "needs an intercept"),
        (projection(MANY, "true-axes"), "no axes"),
        (projection(MANY, "tip-to-tail"), "Tip to tail needs"),
    ],
)
def test_a_layer_that_cannot_be_drawn_says_why(scene, words):
    assert words in figure_of(scene).note


@pytest.mark.parametrize("points", [MANY, FAR])
def test_descent_walks_across_the_floor_in_sight_to_the_foot(points):
    scene = scene_of("descent", points, "best", "rn", steps=300)
    figure = figure_of(scene)
    path = marks_of(scene, "rn", Curve, "gd")[0].positions
    assert (path[:, 2] == 0).all()
    assert path[-1] == approx(tips_in(figure)["ŷ"], abs=1e-3 * figure.volume.radius)
    assert np.linalg.norm(path - figure.volume.centre, axis=1).max() < figure.volume.radius


# The points' own axes.


def test_true_axes_are_named_after_the_points_on_the_canvas():
    scene = three("best true-axes")
    drawn = np.array([tips(scene)[name] for name in ("f₁", "f₂", "y", "ŷ")])
    assert drawn == approx(np.array([(1, 0, 1), (0, 1, 1), (1, 2, 6), (2, 3, 5)]))
    names = marks_of(scene, "canvas", Labels, "muted")[0]
    assert names.texts == ["point 1", "point 2", "point 3"]
    assert names.positions == approx(THREE.xy)
    assert np.sign([tips(scene)[name] for name in names.texts]) == approx(np.eye(3))
    assert marks_of(scene, "rn", Curve, "highlight", hover=1)[0].positions[1] == approx([0, 2, 0])


def test_the_tilted_axes_over_a_level_floor_read_off_the_labels():
    axes = np.array(
        [np.diff(a.positions, axis=0)[0] for a in marks_of(three(), "rn", Arrow, "muted")]
    )
    assert axes @ tips(three())["y"] / np.linalg.norm(axes, axis=1) == approx(THREE.values)


def test_two_points_on_true_axes_are_a_flat_plot():
    scene = projection(TWO, "best true-axes", intercept=False)
    assert figure_of(scene).labels == ("point 1", "point 2")
    assert tips(scene)["ŷ"] == approx([1.6, 3.2])


@pytest.mark.parametrize("scene", [three(), three("best true-axes")])
def test_the_named_cameras_look_along_the_plane_and_at_it(scene):
    normal = (tips(scene)["y"] - tips(scene)["ŷ"]) / np.sqrt(3)
    assert eye(scene, "edge-on") @ normal == approx(0, abs=1e-9)
    assert abs(eye(scene, "above") @ normal) == approx(1)


def test_the_first_camera_on_true_axes_keeps_the_arrows_apart():
    scene = three("best true-axes")
    towards = eye(scene, "start")

    def seen(line):
        return line - (line @ towards) * towards

    for a, b in combinations(tips(scene).values(), 2):
        assert degrees_between(seen(a), seen(b)) > 0.5 * min(degrees_between(a, b), 30)


# Drags.


@every_case
@pytest.mark.parametrize("move", [(0.2, 0.1, 0.3), (-0.1, -0.5, -0.9), (-1.4, 0.3, 0.2)])
def test_the_tip_of_y_goes_where_it_is_dragged(scene, move):
    handle = marks_of(scene, "rn", Handle, "ink")[0]
    shift = np.linalg.norm(handle.positions) * np.array(move)
    if handle.normal is not None:
        shift -= (shift @ handle.normal) * handle.normal
    if len(scene.points) == 1:
        shift[1:] = 0
    points = dragged(scene, "rn", "ink", handle.positions + shift).points
    _, after = figures_during_drag(scene, [points])
    assert tips_in(after)["y"] == approx(handle.positions + shift, abs=1e-5 * np.abs(shift).max())
    assert (points.xy[:, 0] == scene.points.xy[:, 0]).all()


def test_dragging_y_on_true_axes_sets_the_labels_and_snaps_into_the_plane():
    scene = three("true-axes")
    assert dragged(scene, "rn", "ink", [4, -1, 0]).points.values == approx([4, -1, 0])
    assert numbers(dragged(scene, "rn", "ink", [2, 3, 5.05]))["sse"] == 0


@every_case
@pytest.mark.parametrize("layer", ["best", "centred", "true-axes"])
def test_my_prediction_can_be_dragged_to_the_foot(scene, layer):
    scene = scene.with_layer("mine", on=True).with_layer(layer, on=True)
    foot = tips(scene)["ŷ"]
    moved = dragged(scene, "rn", "mine", foot)
    size = np.linalg.norm(tips(scene)["y"])
    assert marks_of(moved, "rn", Handle, "mine")[0].positions == approx(foot, abs=1e-5 * size)
    if "shadows" not in figure_of(scene).note:
        assert numbers(moved)["my_sse"] == approx(numbers(scene)["sse"], rel=1e-5, abs=1e-12)


@pytest.mark.parametrize("scale", [False, True])
def test_dragging_my_prediction_sets_a_and_b(scale):
    moved = dragged(three("mine true-axes", scale=scale), "rn", "mine", [3, 2.5, 5.5])
    assert moved.lab.start == approx((3, 2.5))


@pytest.mark.parametrize(
    "scene",
    [
        projection(TWO, intercept=False),
        projection(Points.of([(0, 1), (-2, 0), (5, 2)])),
        CASES["many"],
        CASES["far from zero"],
        CASES["cubic"],
        CASES["centred features"],
    ],
)
@pytest.mark.parametrize("move", [(0, -12), (1.5, 12)])
def test_nothing_jumps_while_a_point_is_dragged(scene, move):
    route = scene.points.xy[0] + np.linspace((0, 0), move, 80)
    figures = figures_during_drag(scene, [scene.points.changed([0], xy=xy) for xy in route])
    first = figures[0]
    for before, after in pairwise(figures):
        assert without_heights(after.note) == without_heights(first.note)
        assert after.volume.radius == first.volume.radius
        assert after.volume.cameras == first.volume.cameras
        for name, tip in tips_in(before).items():
            # Each step moves the point, and so y, by 0.15.
            assert np.linalg.norm(tips_in(after)[name] - tip) < 0.5


NEARLY_IN_LINE = Points.of([(-3.1, -1.75), (0.1, -0.2), (3.6, 2.0)])


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("rise", [-6, 1, 6])
def test_y_stays_above_the_floor_and_in_sight_while_a_point_is_dragged(row, rise):
    scene = projection(NEARLY_IN_LINE)
    route = scene.points.xy[row] + np.linspace((0, 0), (0, rise), 200)
    figures = figures_during_drag(scene, [scene.points.changed([row], xy=xy) for xy in route])
    volume = figures[0].volume
    half_size = volume.radius * np.array([1, volume.height_shares[0]])
    assert "magnified ×5" in figures[0].note
    assert "magnified ×5" not in figures[-1].note or abs(rise) == 1
    for before, after in pairwise(figures):
        y = tips_in(after)["y"]
        assert y[2] >= 0
        on_screen = screen_axes(volume.cameras["start"]) @ (y - volume.centre)
        assert (np.abs(on_screen) < half_size).all()
        for name, tip in tips_in(before).items():
            assert np.linalg.norm(tips_in(after)[name] - tip) < 0.1 * volume.radius


def test_a_good_fit_to_three_points_keeps_their_axes():
    assert {"point 1", "point 2", "point 3"} < set(tips(projection(NEARLY_IN_LINE)))


def test_a_weak_fit_has_its_angle_on_the_floor_and_its_term_named():
    scene = projection(Points.of(far_inputs(0, 0, 3).xy + 50), "best tip-to-tail")
    arc, extension = marks_of(scene, "rn", Curve, "ink")
    floor = marks_of(scene, "rn", Polygons, "feature")[0].positions
    assert arc.positions[0, 0] < floor[..., 0].max()
    assert extension.positions == approx(np.array([tips(scene)["ŷ"], arc.positions[0]]))
    assert marks_of(scene, "rn", Labels, "fit")[0].texts[0].endswith("·f₂")
    assert "where a·f₁ ends" in figure_of(scene).note


def test_a_large_sphere_does_not_dwarf_the_floor():
    scene = projection(Points.of([(-2.2, -1), (3, 0.1), (0.4, 2)]), "best sphere")
    floor = marks_of(scene, "rn", Polygons, "feature")[0].positions[0]
    assert np.ptp(floor[:, :2], axis=0).min() > marks_of(scene, "rn", Sphere)[0].radius


@pytest.mark.parametrize("layers", ["best", "best true-axes"])
def test_a_drag_that_adds_the_third_point_gets_three_dimensions(layers):
    _, after = figures_during_drag(projection(TWO, layers), [TWO.plus(THREE.take([0]))])
    assert len(after.volume.centre) == len(tips_in(after)["y"]) == 3


@pytest.mark.parametrize("name", ["three points", "many", "far from zero", "very good fit"])
def test_the_tip_of_y_stands_clear_of_the_floor_behind_it(name):
    figure = figure_of(CASES[name])
    floor = next(mark for mark in figure.marks if mark.legend == "span of the features")
    towards_eye = eye(CASES[name], "start")
    y = tips_in(figure)["y"]
    behind = y - towards_eye * y[2] / towards_eye[2]  # where the line of sight meets the floor
    assert behind[1] > floor.positions[..., 1].max()


def test_vectors_alone_leaves_out_the_span():
    assert marks_of(three(""), "rn", Polygons, "feature")
    assert not marks_of(three("vectors-alone"), "rn", Polygons, "feature")
    assert len(marks_of(three("vectors-alone"), "rn", Arrow, "feature")) == 2


@pytest.mark.parametrize("start, squares", [((3.5, 0), 1), ((0, 4), 1), ((3, 0), 0), ((0, 0), 0)])
def test_my_residual_gets_a_right_angle_only_if_it_has_one(start, squares):
    assert len(marks_of(three("mine", start=start), "rn", Polygons, "mine")) == squares


# Inputs far from 0.


def far_inputs(offset, slope, seed):
    """y is near 0 for its spread, so the origin has no need to move."""
    random = np.random.default_rng(seed)
    x = random.normal(size=40)
    y = 1.5 * (-1) ** seed + slope * x + random.normal(size=40)
    return Points.of(np.column_stack([offset + x, y]))


@pytest.mark.parametrize("offset", [0, 1, 3, 20, -2000, 1e9])
@pytest.mark.parametrize("slope", [-2, 0, 0.7])
@pytest.mark.parametrize("seed", [0, 1])
def test_features_stand_apart_and_their_terms_stay_near_y(offset, slope, seed):
    scene = projection(far_inputs(offset, slope, seed), "best tip-to-tail")
    drawn = tips(scene)
    assert 20 < degrees_between(drawn["f₁"], drawn["f₂"]) < 160
    for arrow in marks_of(scene, "rn", Arrow, "fit"):
        assert np.linalg.norm(arrow.positions, axis=1).max() < 1.5 * np.linalg.norm(drawn["y"])


@pytest.mark.parametrize("seed", [0, 1])
def test_centred_features_reach_the_foot_by_the_mean_and_the_slope(seed):
    points = far_inputs(50, -1, seed)
    x, y = points.xy.T
    scene = projection(points, "best tip-to-tail")
    drawn = true_tips(scene)
    slope = np.polyfit(x, y, 1)[0]
    assert y.mean() * drawn["f₁"] + slope * drawn["f₂"] == approx(drawn["ŷ"])
    assert np.linalg.norm(drawn["y"]) == approx(np.linalg.norm(y))
    _, first, _ = marks_of(scene, "rn", Arrow, "fit")
    assert first.positions[1] == approx(y.mean() * drawn["f₁"])
    assert first.positions[1] @ [0, -1, 0] > 0  # in front of y
    assert marks_of(scene, "rn", Arrow, "feature")[1].text.startswith("f₂ = centred x")
    assert "features are centred" in figure_of(scene).note


@pytest.mark.parametrize("offset", [3, 200, -2000])
def test_a_parabola_far_from_zero_is_made_of_powers_about_the_mean(offset):
    points = Points.of(far_inputs(offset, 2, 0).xy + np.array([0, 50]))
    x, y = points.xy.T
    scene = projection(points, "best tip-to-tail", degree=2)
    drawn = true_tips(scene)
    assert 45 < degrees_between(drawn["f₂"], drawn["f₃"]) < 135
    curvature, slope, _ = np.polyfit(x - x.mean(), y, 2)
    _, first, second = marks_of(scene, "rn", Arrow, "fit")
    assert first.positions[1] == approx(slope * drawn["f₂"])
    assert second.positions[1] == approx(drawn["ŷ"])
    assert slope * drawn["f₂"] + curvature * drawn["f₃"] == approx(drawn["ŷ"])
    assert marks_of(scene, "rn", Arrow, "feature")[1].text.startswith("f₃ = centred (x − x̄)²")


@pytest.mark.parametrize("seed", range(6))
def test_of_two_centred_inputs_the_one_farther_from_the_foot_is_in_front_of_y(seed):
    random = np.random.default_rng(seed)
    xy = random.normal(20, 1, size=(30, 2))
    points = Points.of(xy, values=xy @ [3, 0.5] + random.normal(size=30))
    assert tips(projection(points, target="value"))["f₃"][1] < 0


def test_terms_that_would_leave_the_floor_give_way_to_a_note():
    scene = projection(far_inputs(80, 1, 0), "best tip-to-tail true-axes")
    assert [arrow.text for arrow in marks_of(scene, "rn", Arrow, "fit")] == ["ŷ"]
    assert "too long to draw" in figure_of(scene).note
    assert figure_of(scene).volume.radius < np.linalg.norm(tips(scene)["y"])


@pytest.mark.parametrize("noise", [0.2, 0.3, 0.35, 0.45, 0.8])
def test_the_residual_has_room_for_its_right_angle_and_its_name(noise):
    y = tips(projection(noisy_line(14, noise), "best mine"))["y"]
    assert y[2] > 0.19 * np.linalg.norm(y)


@pytest.mark.parametrize("lab, layers", [("descent", "best"), ("projection", "best true-axes")])
def test_a_descent_and_true_axes_keep_the_features_as_they_are(lab, layers):
    points = far_inputs(50, -1, 0)
    drawn = true_tips(scene_of(lab, points, layers, "rn", scale=False))
    assert np.linalg.norm(drawn["f₂"]) == approx(np.linalg.norm(points.xy[:, 0]))


def far_line(offset):
    return Points.of(noisy_line(40).xy + offset)


FAR_FROM_THE_ORIGIN = [
    *(projection(far_line(offset), "best mine") for offset in (20, -300, 1e5)),
    *(projection(far_line(offset), degree=2, intercept=False) for offset in ([20, 0], [-300, 9])),
    CASES["far pair, no intercept"],
]


@pytest.mark.parametrize("scene", FAR_FROM_THE_ORIGIN)
def test_arrows_stand_apart_when_the_origin_has_to_stay_at_zero(scene):
    drawn = tips(scene)
    assert degrees_between(drawn["f₁"], drawn["f₂"]) == approx(90)
    for feature in ("f₁", "f₂"):
        assert 10 < degrees_between(drawn[feature], drawn["ŷ"]) < 170


@pytest.mark.parametrize("scene", FAR_FROM_THE_ORIGIN)
def test_the_factors_in_the_note_give_back_the_true_lengths(scene):
    scene = scene.with_layer("mine", on=True)
    weights = 0.8 * np.array(numbers(scene)["weights"])
    scene = scene.with_settings({"start": tuple(weights)})
    note = figure_of(scene).note
    factors = [re.search(rf"{word} ×([\d,]+)", note) for word in ("widened", "magnified")]
    widening, magnification = (float(f[1].replace(",", "")) if f else 1 for f in factors)
    drawn = true_tips(scene)
    along, across = (drawn[name] / np.linalg.norm(drawn[name]) for name in ("f₁", "f₂"))
    undo = np.array([along, across / widening, [0, 0, 1 / magnification]])
    mine = marks_of(scene, "rn", Handle, "mine")[0].positions
    assert np.linalg.norm(undo @ drawn["y"]) == approx(np.linalg.norm(numbers(scene)["target"]))
    assert np.linalg.norm(undo @ (drawn["y"] - mine)) ** 2 == approx(numbers(scene)["my_sse"])


def test_a_sphere_that_is_a_speck_says_how_to_come_closer():
    assert "closer view" in figure_of(projection(FAR, "mine sphere")).note
    assert "closer view" not in figure_of(projection(FAR, "mine sphere centred")).note
    assert "closer view" not in figure_of(projection(MANY, "mine sphere")).note


def test_close_features_that_my_weights_multiply_are_parted_by_a_wider_floor():
    x = np.arange(1.0, 8)
    scene = projection(Points.of(np.column_stack([x, x + 0.3 * (-1) ** x])), "best mine")
    drawn = tips(scene)
    assert degrees_between(drawn["f₁"], drawn["f₂"]) > 40
    assert "widened ×2" in figure_of(scene).note
    assert "centred" not in figure_of(scene).note


def test_without_an_intercept_a_feature_loses_its_part_along_the_first():
    scene = CASES["far pair, no intercept"].with_layer("sphere", on=True)
    first, second = FAR_PAIR.xy.T
    rest = second - (second @ first) / (first @ first) * first
    assert np.linalg.norm(true_tips(scene)["f₂"]) == approx(np.linalg.norm(rest))
    assert marks_of(scene, "rn", Arrow, "feature")[1].text.startswith("f₂ = rest of")
    assert "lose their part along f₁" in figure_of(scene).note


@pytest.mark.parametrize("name", ["far, mine", "far input, mine", "far, no intercept"])
def test_a_widened_floor_holds_still_while_a_point_is_dragged(name):
    scene = CASES[name]
    route = scene.points.xy[0] + np.linspace((0, 0), (1.5, 12), 80)
    figures = figures_during_drag(scene, [scene.points.changed([0], xy=xy) for xy in route])
    assert "widened" in figures[0].note
    for before, after in pairwise(figures):
        assert without_heights(after.note) == without_heights(before.note)
        assert after.volume.radius == before.volume.radius
        for symbol, tip in tips_in(before).items():
            assert np.linalg.norm(tips_in(after)[symbol] - tip) < 0.05 * before.volume.radius


@pytest.mark.parametrize("points", [MANY, FAR])
def test_the_pythagoras_on_show_is_that_of_the_triangle_drawn(points):
    scene = projection(points)
    (shown,) = [r for r in report_of(scene).readouts if r.shown and "pythagoras" in r.key]
    squares = [float(part.replace(",", "")) for part in shown.text.split()[::2]]
    y, foot = tips(scene)["y"], tips(scene)["ŷ"]
    assert squares == approx([y @ y, foot @ foot, (y - foot) @ (y - foot)], rel=1e-3)
