"""The network's diagram, and a hovered unit on the canvas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.core.bounds import Bounds
from explorer.core.figures import SHADES, Curve, Heatmap, NetworkDiagram
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.samples import generate

UNITS = {"tanh": np.tanh, "relu": lambda z: np.maximum(z, 0)}


def unscaled_scene(classes=2, **settings):
    rings = generate("rings", 90, classes=classes)
    points = Points.of(rings.xy * [14, 800] + [200, 4200], rings.classes)
    return Scene(lab_name="network").with_points(points).with_settings(settings)


def figures_of(scene, **from_window):
    fit = scene.lab.fit(scene.points)
    return scene.lab.draw(fit, scene.draw_context(**from_window)).figures


def only(kind, figure):
    (mark,) = [mark for mark in figure.marks if isinstance(mark, kind)]
    return mark


def standardised_grid(scene, shape):
    """With shape (rows, columns, 2), across the canvas."""
    left, right, bottom, top = scene.bounds
    rows, columns = shape
    grid = np.stack(
        np.meshgrid(np.linspace(left, right, columns), np.linspace(bottom, top, rows)), -1
    )
    return (grid - scene.points.xy.mean(axis=0)) / scene.points.xy.std(axis=0)


@pytest.mark.parametrize("activation", UNITS)
@pytest.mark.parametrize(("classes", "focus"), [(2, 0), (3, 0), (3, 2)])
def test_the_edges_carry_each_thumbnail_into_the_next(activation, classes, focus):
    scene = unscaled_scene(classes, activation=activation, focus=focus, hidden=4)
    diagram = only(NetworkDiagram, figures_of(scene)["diagram"])
    model = scene.lab.fit(scene.points).models[max(focus - 1, 0)]
    grid = standardised_grid(scene, diagram.output.thumbnail.shape)
    for axis, node in enumerate(diagram.inputs):
        assert_allclose(node.thumbnail, np.tanh(grid[..., axis] / 2), atol=1e-9)

    *unit_biases, scores = model.parameters[:13:3]
    for node, bias, weight in zip(diagram.hidden, unit_biases, diagram.output.weights, strict=True):
        outputs = UNITS[activation](bias + grid @ node.weights)
        depths = outputs if activation == "tanh" else np.sqrt(outputs / max(outputs.max(), 2))
        assert_allclose(node.thumbnail, depths, atol=1e-4)
        scores = scores + weight * outputs
    assert_allclose((diagram.output.thumbnail + 1) / 2, 1 / (1 + np.exp(-scores)), atol=1e-4)


def test_a_hovered_point_is_marked_where_it_lies():
    scene = unscaled_scene()
    assert not len(only(NetworkDiagram, figures_of(scene)["diagram"]).positions)
    (shares,) = only(NetworkDiagram, figures_of(scene, hover=7)["diagram"]).positions
    assert_allclose(scene.bounds.corners[0] + shares * scene.bounds.size, scene.points.xy[7])


@pytest.mark.parametrize("activation", UNITS)
def test_a_hovered_unit_shades_the_canvas(activation):
    scene = unscaled_scene(activation=activation)
    figures = figures_of(scene, hovered_unit=2)
    canvas = figures["canvas"]
    assert only(NetworkDiagram, figures["diagram"]).highlighted == 2
    assert canvas.colour_bar.title == "output of h₃"
    assert any(isinstance(mark, Curve) and mark.is_fit for mark in canvas.marks)

    ramps, steps = np.divmod(only(Heatmap, canvas).shades, SHADES)
    bias, *weights = scene.lab.fit(scene.points).model.parameters[6:9]
    outputs = UNITS[activation](bias + standardised_grid(scene, steps.shape) @ weights)
    depths = outputs if activation == "tanh" else np.sqrt(outputs / max(outputs.max(), 2))
    assert_allclose(np.where(ramps == 1, 1, -1) * steps / (SHADES - 1), depths, atol=0.02)


def test_a_hovered_unit_that_has_gone_is_ignored():
    figures = figures_of(unscaled_scene(hidden=2), hovered_unit=2)
    assert only(NetworkDiagram, figures["diagram"]).highlighted is None
    assert figures["canvas"].colour_bar.title.startswith("probability")


def test_a_relu_units_colour_bar_reads_its_outputs_however_large():
    scene = unscaled_scene(activation="relu")
    scene = scene.with_view(ranges={"canvas": Bounds(100, 300, 0, 9000)})
    bounds = scene.bounds
    corners = np.array([(x, y) for x in bounds[:2] for y in bounds[2:]])
    lines = scene.lab.fit(scene.points).model.hidden_lines
    tops = (lines[:, 0] + corners @ lines[:, 1:].T).max(axis=0)
    assert tops.max() > 10
    canvas = figures_of(scene, hovered_unit=int(tops.argmax()))["canvas"]
    share, text = canvas.colour_bar.ticks[-1]
    assert float(text) == pytest.approx(share * tops.max(), rel=1e-4)
    steps = only(Heatmap, canvas).shades % SHADES
    assert np.mean(steps > 0.95 * SHADES) < 0.1
