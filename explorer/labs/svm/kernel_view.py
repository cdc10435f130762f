"""The Gaussian kernel about one point: σ as a ring on the canvas, and K against distance."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Figure, Labels, Mark, Polygons, join_lines
from explorer.labs.common.marks import evenly_spaced_rows, hovered_row, point_dots
from explorer.labs.common.names import Panels
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_HEIGHT_AT_SIGMA = math.exp(-0.5)
_WITHIN_SIGMA_OPACITY = 0.16  # the same tint in both views

# The distance axis goes by the points' spread, so that a change of σ is seen as one of width.
_AXIS_IN_NATURAL_SIGMAS = 7
_MIN_AXIS_IN_SIGMAS = 1.5  # so that a very large σ is still in view
_CURVE_DISTANCES = np.linspace(0, 5, 61)  # in σ; further out, the kernel is 0 to the eye
_MAX_DOTS = 120  # more would hide the curve


def _sigma(fit: SvmLabFit) -> float:
    return math.sqrt(fit.lab.sigma2_for(fit.training_set))


def sigma_rings(fit: SvmLabFit, centres: Floats) -> Curve:
    """A ring at distance σ round each of the (n, 2) centres, which are in the user's units."""
    ring = _UNIT_CIRCLE * (_sigma(fit) * fit.scaling.spread)
    rings = join_lines([ring + centre for centre in centres])
    return Curve(rings, "mine", width=0.5, dashed=True, legend="distance σ")


def _centre(fit: SvmLabFit, context: DrawContext) -> Floats:
    """The first landmark, or else the hovered point, or else the point nearest to the mean."""
    if fit.lab.has_placed_landmarks:
        return np.array(fit.lab.landmarks[0])
    row = hovered_row(fit.points, context)
    if row is None:
        row = int(_distances(fit, fit.inputs.mean(axis=0)).argmin())
    return fit.training.xy[row]


def _distances(fit: SvmLabFit, position: Floats) -> Floats:
    """From a position to each training point, all in fitted units."""
    return np.hypot(*(fit.inputs - position).T)


def sigma_marks(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """The ring round the point that the Kernel view measures from, with its radius."""
    centre = _centre(fit, context)
    radius = np.array([_sigma(fit) * fit.scaling.spread[0], 0.0])
    ring = sigma_rings(fit, centre[None])
    yield Polygons(ring.positions[None, 1:-1], "mine", opacity=_WITHIN_SIGMA_OPACITY)
    yield replace(ring, width=0.7, legend="")
    yield Arrow(np.array([centre, centre + radius]), "mine", width=0.7, text="σ")


def kernel_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    """The kernel against distance, with the training points at their distances from one centre."""
    if not fit.lab.uses_bumps:
        return Figure(note="This view shows the Gaussian (RBF) kernel. Choose it under “Kernel”.")
    sigma = _sigma(fit)
    natural_sigma = math.sqrt(fit.training_set.natural_sigma2)
    right = max(_AXIS_IN_NATURAL_SIGMAS * natural_sigma, _MIN_AXIS_IN_SIGMAS * sigma)
    bounds = Bounds(-0.03 * right, right, -0.06, 1.08)
    kernel = Gaussian(fit.lab.sigma2_for(fit.training_set))

    def on_curve(distances: Floats) -> Floats:
        heights = kernel(distances[:, None], np.zeros((1, 1)))
        return np.column_stack([distances, heights])

    view_right = context.ranges.get(Panels.KERNEL, bounds).right
    curve = on_curve(np.union1d(sigma * _CURVE_DISTANCES, [max(view_right, 0.0)]))
    within_sigma = np.vstack([[0.0, 0.0], on_curve(np.linspace(0, sigma, 13)), [sigma, 0.0]])
    at_sigma = np.array([sigma, _HEIGHT_AT_SIGMA])
    distances = _distances(fit, fit.scaling.apply(_centre(fit, context)))
    rows = evenly_spaced_rows(len(distances), _MAX_DOTS)
    dots = point_dots(fit.training, "class", rows)
    marks = [
        Polygons(within_sigma[None], "mine", opacity=_WITHIN_SIGMA_OPACITY),
        Curve(np.array([[sigma, 0.0], at_sigma]), "mine", width=0.7, dashed=True),
        Curve(curve, "mine"),
        replace(dots, positions=on_curve(distances[rows]), rows=fit.points.training_rows[rows]),
        Labels(at_sigma[None], "mine", texts=[f"σ = {formatting.number(sigma, 3)}"]),
    ]
    origin = "landmark l₁" if fit.lab.has_placed_landmarks else "one point"
    labels = (f"distance from {origin}{fit.units_suffix}", "similarity K")
    note = f"Within σ of it: {np.count_nonzero(distances <= sigma):,} of {len(distances):,} points."
    if not fit.lab.has_placed_landmarks:
        note += "\nHover over a point to measure from it."
    return Figure(marks=marks, bounds=bounds, labels=labels, note=note)
