"""What the four surface views must show, read back through their own axes."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.bounds import Bounds
from explorer.core.figures import SHADES, BoxAxes, Curve, Dots, HeightField
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.labs.common.surface_plot import SurfacePlot, surface_grid
from explorer.samples import generate
from explorer.ui.paint.steady_heights import with_steady_heights
from explorer.worker.engine import Engine

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=40)
NOISE = RANDOM.normal(size=40)


def figure_of(lab, points, panel, **settings):
    scene = Scene(lab_name=lab).with_edit(points).with_settings(settings).with_panels(panel)
    return scene, Engine().report(scene, scene.draw_context())[0].figures[panel]


def marks_of(figure, kind, role=None):
    return [mark for mark in figure.marks if isinstance(mark, kind) and role in (None, mark.role)]


def values_at(figure, positions):
    """What the axes read at these positions."""
    (box,) = marks_of(figure, BoxAxes)
    shares = (positions - box.positions[0]) / (box.positions[1] - box.positions[0])
    return box.ranges[:, 0] + shares * np.diff(box.ranges)[:, 0]


def nodes_of(figure):
    (surface,) = marks_of(figure, HeightField)
    side = np.linspace(-1, 1, len(surface.heights))
    return values_at(figure, np.stack([*np.meshgrid(side, side), surface.heights], axis=-1))


@pytest.mark.parametrize(("mean", "spread"), [(0, 1), (8, 4), (68, 2), (2e3, 800), (0.02, 0.001)])
def test_the_loss_is_a_valley_along_the_floor_with_the_start_on_it(mean, spread):
    x = mean + spread * X
    y = 5 + 3 * X + NOISE
    _, figure = figure_of("descent", Points.of(np.column_stack([x, y])), "bowl", scale=False)
    (surface,) = marks_of(figure, HeightField)
    heights = surface.heights
    middle = len(heights) // 2
    assert heights[middle, middle] == approx(surface.positions[0, 2])
    assert heights.max() == approx(surface.positions[1, 2])
    assert np.abs(heights.argmin(axis=1) - middle).max() < 0.3 * len(heights)
    assert heights[middle, 0] >= heights[0, middle] - 0.05
    start = marks_of(figure, Curve, "gd")[0].positions[0]
    assert np.abs(start[:2]).max() < 1
    assert values_at(figure, start)[:2] == approx([0, 0], abs=1e-6)


def test_a_valley_that_runs_askew_names_the_sum_on_its_axis():
    x = 8 + 4 * X
    y = 5 + 3 * X + NOISE
    points = Points.of(np.column_stack([x, y]))
    _, figure = figure_of("descent", points, "bowl", scale=False, loss="mean")
    shear = x.mean() / np.mean(x**2)
    assert marks_of(figure, BoxAxes)[0].names[:2] == [f"w₁ + {shear:.3g} × w₀", "w₀"]
    across, intercept, loss = nodes_of(figure)[17, 90]
    slope = across - shear * intercept
    assert loss == approx(np.mean((intercept + slope * x - y) ** 2))


def test_several_classes_show_the_highest_score_in_the_winner_s_colour():
    xy = np.column_stack([X, NOISE])
    scene, figure = figure_of("svm", Points.of(xy, np.digitize(X, [-0.5, 0.5])), "surface")
    fit = scene.lab.fit(scene.points)
    nodes = nodes_of(figure).reshape(-1, 3)
    scores = fit.decision(nodes[:, :2])
    assert nodes[:, 2] == approx(scores.max(axis=0), abs=1e-3)
    winners = marks_of(figure, HeightField)[0].shade_offsets.ravel() // SHADES
    assert np.mean(winners == scores.argmax(axis=0)) > 0.99


def test_the_points_lie_at_their_scores():
    scene, figure = figure_of("svm", generate("moons", 60), "surface", kernel="gaussian")
    (dots,) = marks_of(figure, Dots)
    values = values_at(figure, dots.positions)
    assert len(values) > 30
    assert values[:, :2] == approx(scene.points.xy[dots.rows])
    assert values[:, 2] == approx(scene.lab.fit(scene.points).decision(values[:, :2])[0], abs=1e-3)


def test_a_gesture_keeps_the_height_axis_and_every_value_read_from_it():
    points = generate("moons", 60)
    tall, low = (figure_of("svm", points, "surface", kernel="gaussian", c=c)[1] for c in (99, 0.1))
    tall_ranges = marks_of(tall, BoxAxes)[0].ranges
    assert np.ptp(tall_ranges[2]) > np.ptp(marks_of(low, BoxAxes)[0].ranges[2])
    for new, old in [(low, tall), (tall, low)]:
        held = with_steady_heights(new, old)
        assert marks_of(held, BoxAxes)[0].ranges == approx(tall_ranges)
        assert nodes_of(held) == approx(nodes_of(new))
        dots = [values_at(each, marks_of(each, Dots)[0].positions) for each in (held, new)]
        assert dots[0] == approx(dots[1])
        plane = np.array([0, 0, marks_of(held, HeightField)[0].plane_height])
        assert values_at(held, plane)[2] == approx(0)


def test_the_floor_of_the_loss_holds_still_while_a_point_is_dragged():
    xy = np.column_stack([8 + 4 * X, 5 + 3 * X + NOISE])
    scene, before = figure_of("regression", Points.of(xy), "bowl")
    engine = Engine()
    engine.report(scene, scene.draw_context())
    xy = np.vstack([[20.0, 0.0], xy[1:]])
    moved = scene.with_edit(Points.of(xy))
    during = engine.report(moved, moved.draw_context(), dragging=True)[0].figures["bowl"]
    boxes = [marks_of(figure, BoxAxes)[0] for figure in (before, during)]
    assert boxes[1].names == boxes[0].names
    assert boxes[1].ranges[:2] == approx(boxes[0].ranges[:2])
    best = values_at(during, marks_of(during, Dots, "ink")[0].positions[0])
    assert best[1] == approx(np.polyfit(*xy.T, 1)[1])


def test_the_loss_of_points_far_from_zero_is_a_bowl_and_not_a_trough():
    random = np.random.default_rng(0)
    x = random.normal(68, 2, 200)
    points = Points.of(np.column_stack([x, 46 + x / 3 + random.normal(size=200)]))
    scene = Scene().with_points(points).with_panels("bowl")
    figure = scene.lab.draw(scene.lab.fit(points), scene.draw_context()).figures["bowl"]
    heights = next(mark for mark in figure.marks if isinstance(mark, HeightField)).heights
    valley_floor = heights.min(axis=1)
    assert np.ptp(valley_floor) > 0.1 * np.ptp(heights)


@pytest.mark.parametrize("layers", [("best",), ("best", "mine")])
@pytest.mark.parametrize(("mean", "spread"), [(5, 3), (200, 14), (3000, 800), (1, 0.002)])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_loss_with_one_best_fit_curves_along_its_valley_too(mean, spread, degree, layers):
    points = Points.of(np.column_stack([mean + spread * X, 20 + X + NOISE]))
    scene = Scene().with_points(points).with_settings({"degree": degree}).with_panels("bowl")
    scene = scene.with_view(layers={"regression": layers})
    figure = scene.lab.draw(scene.lab.fit(points), scene.draw_context()).figures["bowl"]
    heights = marks_of(figure, HeightField)[0].heights
    assert np.ptp(heights.min(axis=1)) > 0.05 * np.ptp(heights)


FAR_FROM_ZERO = Points.of(np.column_stack([68 + 2 * X, 68 + X + NOISE]))


@pytest.mark.parametrize("lab", ["regression", "descent"])
def test_the_loss_has_the_same_sum_on_its_axis_as_weight_space(lab):
    _, contours = figure_of(lab, FAR_FROM_ZERO, "weights", scale=False)
    _, figure = figure_of(lab, FAR_FROM_ZERO, "bowl", scale=False)
    assert contours.labels == ("w₀ + 68w₁ = f(68)", "w₁")
    assert marks_of(figure, BoxAxes)[0].names[:2] == list(contours.labels)
    x, y = FAR_FROM_ZERO.xy.T
    height, slope, loss = nodes_of(figure)[17, 90]
    total = np.mean if lab == "descent" else np.sum
    assert loss == approx(total((height + slope * (x - 68) - y) ** 2))


def test_a_run_that_stalls_in_the_valley_is_seen_to_stop_short():
    _, figure = figure_of("descent", FAR_FROM_ZERO, "bowl", scale=False)
    end = marks_of(figure, Curve, "gd")[0].positions[-1]
    best = marks_of(figure, Dots, "ink")[0].positions[0]
    assert abs(end[1] - best[1]) > 0.2


def test_a_level_surface_has_no_contours_of_its_rounding():
    plot = SurfacePlot(Bounds(0, 1, 0, 1), -1.2, 1.2)
    heights = 1e-16 * np.random.default_rng(0).normal(size=surface_grid(plot.bounds).shape[:2])
    lines = plot.contour_lines(heights).positions
    on_rim = np.abs(lines[np.isfinite(lines[:, 0]), :2]).max(axis=1)
    assert on_rim == approx(1)


def eye_of(figure):
    around, up = np.radians(figure.volume.cameras["start"])
    return np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])


def openings(figure, positions):
    """The sine of the angle at which the first camera meets the surface, at these positions."""
    (surface,) = marks_of(figure, HeightField)
    cells = len(surface.heights) - 1
    along_y, along_x = np.gradient(surface.heights, 2 / cells)
    normals = np.dstack([-along_x, -along_y, np.ones_like(along_x)])
    positions = positions[np.isfinite(positions[:, 0])]
    columns, rows = ((positions[:, :2] + 1) / 2 * cells).round().astype(int).T
    return normals[rows, columns] @ eye_of(figure) / np.linalg.norm(normals[rows, columns], axis=1)


def clusters(count, degrees):
    """Evenly spaced round a circle, with the last class at this angle."""
    classes = np.arange(len(X)) % count
    angles = np.radians(degrees + 360 * (classes + 1) / count)
    centres = 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    return Points.of(centres + 0.8 * np.column_stack([X, NOISE]), classes)


@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_a_step_faces_the_first_camera_whichever_way_it_rises(degrees):
    _, figure = figure_of("svm", clusters(2, degrees), "surface", kernel="gaussian")
    (boundary,) = marks_of(figure, Curve, "boundary")
    assert np.median(openings(figure, boundary.positions)) > 0.3


@pytest.mark.parametrize("degrees", range(0, 120, 20))
def test_no_face_of_several_classes_is_seen_edge_on(degrees):
    _, figure = figure_of("logistic", clusters(3, degrees), "surface")
    (dots,) = marks_of(figure, Dots)
    assert openings(figure, dots.positions).min() > 0.3


def test_the_first_camera_keeps_its_side_whatever_the_model():
    points = clusters(2, 300)
    settings = [{}, {"c": 1e-3}, {"kernel": "gaussian", "sigma2": 0.05}, {"kernel": "polynomial"}]
    figures = [figure_of("svm", points, "surface", **each)[1] for each in settings]
    assert len({figure.volume.cameras["start"][0] for figure in figures}) == 1


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_a_fitted_plane_rises_away_from_the_first_camera(degrees):
    uphill = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    xy = np.column_stack([X, NOISE])
    _, figure = figure_of(
        "regression", Points.of(xy, values=xy @ uphill), "surface", target="value"
    )
    assert eye_of(figure)[:2] @ uphill < 0
