"""Coordinates u and v that suit the points: u leads, and v runs across any line they lie along.

Polynomials in x₁ and x₂ are nearly dependent on points along an oblique line. A cloud with one far
outlier is of this kind too. The shear changes the basis, never the model.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats

WORTHWHILE = 4  # how many times narrower the points must become


@dataclass(frozen=True)
class Shear:
    """u is the `lead` input. The other input, w, gives v = w − w₀ − slope·(u − u₀)."""

    lead: int = 0
    u0: float = 0.0
    w0: float = 0.0
    slope: float = 0.0
    thickness: float = 0.0  # if only rounding keeps the points off the line, a v this small is 0

    @classmethod
    def of(cls, columns: Floats) -> Shear:
        """The shear for points that are given with a row an input."""
        if len(columns) == 1 or not columns.size:
            return cls()
        sample = columns[:, :: 1 + columns.shape[1] // 100]
        middle, spans = np.sort(sample)[:, sample.shape[1] // 2], np.ptp(columns, axis=1)
        typical = np.sort(np.abs(sample - middle[:, None]))[:, sample.shape[1] // 2]
        # The lead is the input whose extremes are furthest out, beside its typical values.
        lead = int(typical[1] * spans[0] < typical[0] * spans[1])
        u, w = columns[lead], columns[1 - lead]
        distances = np.abs(u - middle[lead])
        near, far = distances.argmin(), distances.argmax()
        plain = cls(lead, float(u[near]))
        if not (spans.all() and WORTHWHILE * abs(w[far] - w[near]) > spans[1 - lead]):
            return plain
        line = cls(lead, plain.u0, float(w[near]), float((w[far] - w[near]) / (u[far] - u[near])))
        left = np.abs(line(*columns)[1])
        rounding = 4 * EPSILON * (np.abs(w) + np.abs(line.slope * u) + line.offset)
        if (left <= np.minimum(rounding, 1e-6 * spans[1 - lead])).all():
            thickness = max(float(left.max()), 1e-300)
            # If the origin is on the line too, rounding must not pass for an intercept.
            missed = abs(float(line(np.zeros(1), np.zeros(1))[1][0]))
            leverage = 1 + abs(line.u0) / spans[lead]
            if missed <= min(float(rounding.max()) * leverage, 1e-6 * spans[1 - lead]):
                thickness = max(thickness, missed)
            return replace(line, thickness=thickness)
        return line if WORTHWHILE * left.max() < spans[1 - lead] else plain

    @property
    def offset(self) -> float:
        """The size of the numbers that cancel in a typical v."""
        return abs(self.w0) + abs(self.slope * self.u0)

    def __call__(self, *inputs: Floats) -> tuple[Floats, Floats]:
        """u and v, from inputs that broadcast together. With one input, v is 0."""
        if len(inputs) == 1:
            return inputs[0], np.zeros(1)
        u, w = inputs[self.lead], inputs[1 - self.lead]
        if not self.slope:
            return u, w
        v = w - self.w0 - self.slope * (u - self.u0)
        return u, v * (np.abs(v) > self.thickness)
