"""The Gaussian kernel about one point: σ on the canvas, and K against distance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Figure, Labels, Mark, Polygons, join_lines
from explorer.core.points import Points, Target
from explorer.labs.common.distances import (
    central_row_with_room,
    distances_from,
    row_nearest_the_mean,
)
from explorer.labs.common.marks import evenly_spaced_rows, hovered_row, point_dots
from explorer.labs.common.names import Panels
from explorer.maths.features import Scaling
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats

KERNEL_WIDTH_SHARE = 0.37  # it opens by default, so it leaves most of the room to the canvas

_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_ARROW_DIRECTIONS = np.array([[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]])
_HEIGHT_AT_SIGMA = math.exp(-0.5)
_WITHIN_SIGMA_OPACITY = 0.16  # the same tint in both views
_BAND_OPACITY = 0.08  # a band is far larger than a ring

# The distance axis goes by the points' spread, so that a change of σ is seen as one of width.
_AXIS_IN_NATURAL_SIGMAS = 7
_MIN_AXIS_IN_SIGMAS = 1.5  # so that a very large σ is still in view
_CURVE_DISTANCES = np.linspace(0, 5, 61)  # in σ; further out, the kernel is 0 to the eye
_MAX_DOTS = 60  # more would hide the curve


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelView:
    """It measures from the landmark, or else the hovered point, or else a central one."""

    points: Points
    predicts: Target
    inputs: Floats  # the training points in fitted units: (n, 1) or (n, 2)
    scaling: Scaling
    units_suffix: str
    sigma2: float
    natural_sigma2: float
    landmark: Floats | None = None

    @property
    def sigma(self) -> float:
        return math.sqrt(self.sigma2)

    @property
    def resting_centre(self) -> Floats:
        """The place on the canvas that it measures from while no point is hovered."""
        if self.landmark is not None:
            return self.landmark
        if self.inputs.shape[1] == 1:  # no crowd can hide a band
            return self.points.training.xy[row_nearest_the_mean(self.inputs)]
        # The natural σ, so that the ring grows in place as σ changes.
        row = central_row_with_room(self.inputs, math.sqrt(self.natural_sigma2))
        return self.points.training.xy[row]

    def rings(self, centres: Floats) -> Curve:
        """A ring at distance σ round each of the (n, 2) centres, which are in the user's units."""
        ring = _UNIT_CIRCLE * (self.sigma * self.scaling.spread)
        if self.inputs.shape[1] == 1:  # all that is left of a ring is its diameter
            ring = np.array([[-1.0, 0.0], [1.0, 0.0]]) * ring[0, 0]
        rings = join_lines([ring + centre for centre in centres])
        return Curve(rings, "mine", width=0.5, dashed=True, legend="distance σ")

    def sigma_marks(self, context: DrawContext) -> Iterator[Mark]:
        """For the canvas: all that lies within σ. With one input, that is a band."""
        centre = self._centre(context)
        radius = self.sigma * self.scaling.spread[0]
        if self.inputs.shape[1] == 1:
            band = context.bounds._replace(left=centre[0] - radius, right=centre[0] + radius)
            yield Polygons(band.corners[None], "mine", opacity=_BAND_OPACITY)
        else:
            ring = self.rings(centre[None])
            yield Polygons(ring.positions[None, 1:-1], "mine", opacity=_WITHIN_SIGMA_OPACITY)
            yield replace(ring, width=0.8, dashed=False, legend="")
        tip = self._arrow_tip(centre, context.bounds)
        yield Arrow(np.array([centre, tip]), "mine", width=0.7, text="σ")

    def _arrow_tip(self, centre: Floats, bounds: Bounds) -> Floats:
        """To the right, or out of a crowd, unless only another way keeps the tip in view."""
        directions = _ARROW_DIRECTIONS[: 2 * self.inputs.shape[1]]
        is_crowd = self.inputs.shape[1] == 2 and len(self.inputs) > _MAX_DOTS
        if is_crowd and self.scaling.apply(centre)[0] < self.inputs[:, 0].mean():
            directions = -directions
        tips = centre + directions * (self.sigma * self.scaling.spread)
        return np.asarray(tips[bounds.contains(tips).argmax()])

    def figure(self, context: DrawContext) -> Figure:
        """The kernel against distance, with the training points at their distances."""
        sigma = self.sigma
        natural_sigma = math.sqrt(self.natural_sigma2)
        right = max(_AXIS_IN_NATURAL_SIGMAS * natural_sigma, _MIN_AXIS_IN_SIGMAS * sigma)
        bounds = Bounds(-0.03 * right, right, -0.06, 1.08)
        view_right = context.ranges.get(Panels.KERNEL, bounds).right
        curve = self._on_curve(np.union1d(sigma * _CURVE_DISTANCES, [max(view_right, 0.0)]))
        arc = self._on_curve(np.linspace(0, sigma, 13))
        within_sigma = np.vstack([[0.0, 0.0], arc, [sigma, 0.0]])
        at_sigma = np.array([sigma, _HEIGHT_AT_SIGMA])

        centre = self._centre(context)[: self.inputs.shape[1]]
        distances = distances_from(self.scaling.apply(centre), self.inputs)
        rows = evenly_spaced_rows(len(distances), _MAX_DOTS)
        if len(rows) < len(distances):  # the point that it measures from must be among them
            rows = np.union1d(rows[1:], [distances.argmin()])
        dots = replace(
            point_dots(self.points.training, self.predicts, rows),
            positions=self._on_curve(distances[rows]),
            rows=self.points.training_rows[rows],
        )
        marks = [
            Polygons(within_sigma[None], "mine", opacity=_WITHIN_SIGMA_OPACITY),
            Curve(np.array([[sigma, 0.0], at_sigma]), "mine", width=0.7, dashed=True),
            Curve(curve, "mine"),
            dots,
            Labels(at_sigma[None], "mine", texts=[f"σ = {formatting.number(sigma, 3)}"]),
        ]
        origin = "one point" if self.landmark is None else "landmark l₁"
        labels = (f"distance from {origin}{self.units_suffix}", "similarity K")
        near_count = np.count_nonzero(distances <= sigma)
        note = f"Within σ of it: {near_count:,} of {len(distances):,} points."
        if self.landmark is None:
            note += "\nHover over a point to measure from it."
        return Figure(marks=marks, bounds=bounds, labels=labels, note=note)

    def _centre(self, context: DrawContext) -> Floats:
        """Its place on the canvas."""
        row = hovered_row(self.points, context)
        if row is None or self.landmark is not None:
            return self.resting_centre
        return self.points.training.xy[row]

    def _on_curve(self, distances: Floats) -> Floats:
        heights = Gaussian(self.sigma2)(distances[:, None], np.zeros((1, 1)))
        return np.column_stack([distances, heights])
