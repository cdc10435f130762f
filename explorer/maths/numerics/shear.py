"""Coordinates u and v that suit the points: v runs across any line that they lie along.

Polynomials in x₁ and x₂ are nearly dependent on points along an oblique line, such as the same
temperatures in °C and °F. A cloud with one far outlier is of this kind too. The shear changes the
basis, never the model.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats

_MIN_NARROWING = 4  # a shear must make the points this many times narrower to be worth its rounding
_SAMPLE_SIZE = 100  # about this many points give a good enough median
_ROUNDINGS = 4  # how many times a v is rounded, at most
_MAX_THICKNESS = 1e-6  # as a share of the points' span: a thicker line is never just rounding
_MIN_THICKNESS = 1e-300  # not 0, which would mean that the points are off the line


@dataclass(frozen=True)
class Shear:
    """u is input number `lead`. The other input, w, gives v = w − w₀ − slope·(u − u₀)."""

    lead: int = 0
    u0: float = 0.0
    w0: float = 0.0
    slope: float = 0.0
    # Positive if only rounding keeps the points off the line. A v this small then counts as 0.
    thickness: float = 0.0

    @classmethod
    def of(cls, columns: Floats) -> Shear:
        """The shear for points of shape (inputs, n). Its line joins the median to the extreme."""
        if len(columns) == 1 or not columns.size:
            return cls()
        medians, deviations = _medians_and_deviations(columns)
        spans = np.ptp(columns, axis=1)
        # The lead is the input whose extremes are furthest out, beside its typical values.
        lead = 1 if deviations[1] * spans[0] < deviations[0] * spans[1] else 0
        u = columns[lead]
        w = columns[1 - lead]
        w_span = spans[1 - lead]

        distances = np.abs(u - medians[lead])
        nearest = distances.argmin()
        furthest = distances.argmax()
        rise = w[furthest] - w[nearest]
        unsheared = cls(lead, u0=float(u[nearest]))
        if not (spans.all() and _MIN_NARROWING * abs(rise) > w_span):
            return unsheared

        slope = float(rise / (u[furthest] - u[nearest]))
        sheared = replace(unsheared, w0=float(w[nearest]), slope=slope)
        _, v = sheared(*columns)
        thickness = sheared._rounding_thickness(u, w, v, spans)
        if thickness:
            return replace(sheared, thickness=thickness)
        return sheared if _MIN_NARROWING * np.abs(v).max() < w_span else unsheared

    @property
    def offset(self) -> float:
        """The size of the numbers that cancel in a typical v."""
        return abs(self.w0) + abs(self.slope * self.u0)

    def __call__(self, *inputs: Floats) -> tuple[Floats, Floats]:
        """u and v, from inputs that broadcast together. With one input, v is 0."""
        if len(inputs) == 1:
            return inputs[0], np.zeros(1)
        u = inputs[self.lead]
        w = inputs[1 - self.lead]
        if not self.slope:
            return u, w
        v = w - self.w0 - self.slope * (u - self.u0)
        v[np.abs(v) <= self.thickness] = 0.0
        return u, v

    def _rounding_thickness(self, u: Floats, w: Floats, v: Floats, spans: Floats) -> float:
        """How far the points are from the line if rounding explains it all, and otherwise 0."""
        rounding = _ROUNDINGS * EPSILON * (np.abs(w) + np.abs(self.slope * u) + self.offset)
        limit = _MAX_THICKNESS * spans[1 - self.lead]
        distances = np.abs(v)
        if not (distances <= np.minimum(rounding, limit)).all():
            return 0.0
        thickness = max(float(distances.max()), _MIN_THICKNESS)

        # If the origin is on the line too, rounding must not pass for an intercept.
        origin_distance = abs(self.slope * self.u0 - self.w0)
        leverage = 1 + abs(self.u0) / spans[self.lead]
        if origin_distance <= min(float(rounding.max()) * leverage, limit):
            return max(thickness, origin_distance)
        return thickness


def _medians_and_deviations(columns: Floats) -> tuple[Floats, Floats]:
    """Each input's median, and its median distance from that, on a sample of the points."""
    sample = columns[:, :: 1 + columns.shape[1] // _SAMPLE_SIZE]
    middle = sample.shape[1] // 2
    medians = np.sort(sample)[:, middle]
    deviations = np.sort(np.abs(sample - medians[:, None]))[:, middle]
    return medians, deviations
