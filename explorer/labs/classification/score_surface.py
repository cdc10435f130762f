"""A classifier's score in 3-D."""

from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, Polygons
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.classification.regions import one_model_shades
from explorer.labs.common.marks import contours
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.maths.numerics.arrays import Floats, Mask

_MIN_SURFACE_HEIGHT = 1.5  # so that a nearly flat score looks flat
_CUT_CELLS = 90  # the cut is traced on a finer grid than the mesh, so that it is smooth


def score_surface(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """The score over the canvas, the plane f = 0, and their cut, which is the boundary."""
    bounds = context.bounds
    unit_plot = SurfacePlot(bounds, -1.0, 1.0)  # only for its grid, until the heights are known
    scores = fit.decision_grid(fit.model, *unit_plot.axes())
    top = max(_MIN_SURFACE_HEIGHT, formatting.rounded(1.1 * float(np.abs(scores).max()), 2))
    plot = SurfacePlot(bounds, -top, top)

    fine_scores = fit.decision_grid(fit.model, *plot.axes(_CUT_CELLS))
    (cut,) = contours(bounds, fine_scores, [-fit.voting.tolerance])
    plane = plot.to_3d(bounds.corners, 0.0)
    marks: list[Mark] = [
        *_mesh_halves(fit, plot, scores),
        Polygons(plane[None], "muted", opacity=0.2, legend="f = 0"),
        Curve(plot.to_3d(cut, 0.0), "boundary", legend="the cut"),
    ]
    return plot.figure(marks, [*axis_names(fit), "f"], one_vs_rest_note(fit))


def _mesh_halves(fit: AnyClassifierFit, plot: SurfacePlot, scores: Floats) -> list[Polygons]:
    """The cells above the plane f = 0 and those below it, so that it is painted between them."""
    cell_scores = cell_corners(scores).mean(axis=0)
    depth = 0.25 + 0.75 * np.abs(cell_scores) / plot.high
    shades = one_model_shades(fit, cell_scores, depth)
    mesh = plot.mesh(scores, "class", shades)

    def half(cells: Mask, draw_order: int) -> Polygons:
        positions = mesh.positions[cells]
        return replace(
            mesh, positions=positions, shades=shades.ravel()[cells], draw_order=draw_order
        )

    above = mesh.positions[..., 2].mean(axis=1) >= 0
    return [half(above, draw_order=1), half(~above, draw_order=-1)]
