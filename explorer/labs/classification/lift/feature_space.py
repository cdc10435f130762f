"""Feature space itself, where two or three landmarks give it few enough axes to draw."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models, planes
from explorer.labs.classification.lift.dot_product import dot_product_figure
from explorer.labs.classification.panels import one_vs_rest_note
from explorer.labs.classification.shading import score_shades
from explorer.labs.common import marks
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw, surface_grid
from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.lift import LinearScore
from explorer.maths.numerics.arrays import Floats

_SQUARE = Bounds(-0.05, 1.05, -0.05, 1.05)  # a feature runs from 0 to 1
_CUBE = SurfacePlot(Bounds(0, 1, 0, 1), 0.0, 1.0, half_height=0.9)
_OVERDRAW = 3  # equal axes may show this many times the range
_GRAZING_DEGREES = 18.0  # any flatter, and the plane is a sliver
_MARGIN_WIDTH = 0.55


def feature_space_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """With more features than can be drawn, they are listed, as the kernel's dot product."""
    kernel = models.kernel_of(fit)
    landmarks = models.placed_landmarks(fit)
    if not isinstance(kernel, Landmarks) or len(landmarks) not in (2, 3):
        return dot_product_figure(fit, context)

    rows = rows_to_draw(np.ones(len(fit.points), dtype=bool))
    features = Gaussian(kernel.sigma2)(fit.scaling.apply(fit.points.xy[rows]), landmarks)
    dots = replace(marks.point_dots(fit.points, "class", rows), positions=features, rows=rows)
    names = [formatting.indexed("f", index + 1) for index in range(len(landmarks))]
    has_boundary = fit.positive_class not in fit.classes_without_boundary
    finding = "Here the boundary is flat." if has_boundary else "No boundary was found here."
    note = f"Each axis is the similarity to one landmark. {finding}"
    note = "\n".join(filter(None, [one_vs_rest_note(fit), note]))
    if len(landmarks) == 3:
        return _cube_figure(fit, dots, names, note, context)

    figure_marks: list[Mark] = [dots]
    if Layers.BEST in context:
        figure_marks += _line_marks(fit, context)
    for position in features[rows == context.hover]:
        figure_marks += marks.highlight(position)
    return Figure(
        marks=figure_marks,
        bounds=_SQUARE,
        labels=(names[0], names[1]),
        aspect=1.0,
        shows_angles=True,
        note=note,
    )


def _score_of(fit: AnyClassifierFit) -> LinearScore:
    model = models.svm_of(fit)
    return LinearScore(np.zeros(len(model.weights)), model.weights, model.bias)


def _line_marks(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Mark]:
    view = context.ranges.get(Panels.FEATURE_SPACE, _SQUARE)
    bounds = Bounds.centred(view.centre, _OVERDRAW * view.size)
    scores = _score_of(fit)(surface_grid(bounds))
    if Layers.SHADING in context:
        yield marks.heatmap(bounds, "class", score_shades(fit, scores))
    boundary, *margins = marks.contours(bounds, scores, [fit.voting.threshold, -1.0, 1.0])
    yield Curve(boundary, "boundary", legend="boundary")
    if Layers.MARGINS in context:
        lines = join_lines(margins)
        yield Curve(lines, "margin", width=_MARGIN_WIDTH, dashed=True, legend="margins")


def _cube_figure(
    fit: AnyClassifierFit, dots: Dots, names: list[str], note: str, context: DrawContext
) -> Figure:
    assert dots.rows is not None
    features: Floats = dots.positions
    on_floor = replace(dots, positions=features[:, :2])
    figure_marks = list(_CUBE.point_marks(on_floor, dots.rows, features[:, 2], context.hover))
    plane = planes.plane_in(_CUBE, _score_of(fit))
    if Layers.BEST in context:
        figure_marks += planes.plane_legend(margins=Layers.MARGINS in context)
        figure_marks += planes.boundary_plane(_CUBE, plane, fit.voting.threshold)
        if Layers.MARGINS in context:
            figure_marks += planes.margin_planes(_CUBE, plane)
    target_plane = planes.plane_in(_CUBE, _score_of(models.target_of(fit)))
    camera = planes.grazing_camera(target_plane, _GRAZING_DEGREES)
    return _CUBE.figure(figure_marks, names, note, camera, planes.edge_on_camera(plane))
