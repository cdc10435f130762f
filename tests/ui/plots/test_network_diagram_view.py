"""The network's diagram in the window."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.core.figures import DiagramNode, NetworkDiagram
from explorer.samples import generate
from explorer.ui.paint.diagram import DiagramPainter
from explorer.ui.paint.diagram_layout import lay_out_diagram
from explorer.ui.theme import Theme

RINGS = generate("rings", 60)


def diagram_of(unit_count, output_weight=1.0):
    """Every thumbnail is positive in its upper half."""
    node = DiagramNode("", np.repeat([[-1.0, -1.0], [1.0, 1.0]], 8, axis=0))
    return NetworkDiagram(
        np.zeros((0, 2)),
        "class1",
        negative_role="class0",
        inputs=[node] * 2,
        hidden=[replace(node, weights=[1.0, 1.0])] * unit_count,
        output=replace(node, weights=[output_weight] * unit_count),
        headings=("", "", ""),
    )


def unit_centres(user):
    layout = user.plot("diagram").figure_layout
    nodes = lay_out_diagram(layout.figure.marks[0], layout.plot_rect, layout.theme)
    return [rect.center().toPoint() for rect in nodes.hidden]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("size", [(284, 170), (400, 520), (1200, 560), (700, 200)])
def test_nodes_fit_and_never_overlap(size, large):
    plot_rect = QRectF(8, 30, *size)
    for unit_count in range(1, 17):
        layout = lay_out_diagram(diagram_of(unit_count), plot_rect, Theme(large=large))
        rects = [*layout.inputs, *layout.hidden, layout.output]
        assert all(plot_rect.contains(rect) and rect.width() >= 12 for rect in rects)
        assert not any(a.intersects(b) for a, b in combinations(rects, 2))
        assert [layout.unit_at(rect.center()) for rect in layout.hidden] == [*range(unit_count)]


def painted(diagram):
    image = QImage(600, 400, QImage.Format.Format_RGB32)
    image.fill(Theme().colour("paper"))
    with QPainter(image) as painter:
        DiagramPainter(painter, diagram, QRectF(image.rect()), Theme()).paint()
    return image, lay_out_diagram(diagram, QRectF(image.rect()), Theme())


def test_an_edge_has_the_colour_of_its_sign_and_thickens_with_its_weight():
    def thickness(weight, role):
        image, layout = painted(diagram_of(1, weight))
        x = int(layout.output.left()) - 8
        return sum(image.pixel(x, y) == Theme().colour(role).rgb() for y in range(image.height()))

    assert thickness(0, "class1") == thickness(-5, "class1") == 0
    assert 0 < thickness(1, "class1") < thickness(5, "class1") == thickness(-5, "class0")


def test_thumbnails_are_the_right_way_up():
    image, layout = painted(diagram_of(1))
    middle = layout.output.center().toPoint()
    above = image.pixelColor(middle - QPoint(0, 30))
    below = image.pixelColor(middle + QPoint(0, 30))
    assert above.red() > above.blue()  # orange
    assert below.blue() > below.red()


@pytest.mark.parametrize("hidden", [6, 16])
def test_hovering_a_unit_shows_it_on_a_canvas_that_holds_still(user, hidden):
    user.load(RINGS, "network", hidden=hidden)
    diagram = user.plot("diagram")
    before = (user.canvas.transform.rect, user.canvas.transform.bounds)
    user.move(unit_centres(user)[3], diagram)
    assert user.canvas.figure.colour_bar.title == "output of h₄"
    assert (user.canvas.transform.rect, user.canvas.transform.bounds) == before
    user.move(QPoint(20, 60), diagram)
    assert user.canvas.figure.colour_bar.title.startswith("probability")
    assert (user.canvas.transform.rect, user.canvas.transform.bounds) == before


def test_the_diagram_follows_a_drag(user):
    user.load(RINGS, "network")
    before = user.plot("diagram").figure.marks[0].output.weights
    user.press(RINGS.xy[0])
    user.move(RINGS.xy[0] + 1.5)
    assert user.plot("diagram").figure.marks[0].output.weights != before
    user.release(RINGS.xy[0] + 1.5)
