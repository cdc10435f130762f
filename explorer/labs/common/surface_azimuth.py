"""The side from which a surface is first seen: from below its slopes, so that it hides nothing.

The points decide, and no model does. So the camera rests while a model trains or is tuned.
"""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.labs.common.surface_plot import AZIMUTH
from explorer.maths.numerics.arrays import Floats, Mask

# In degrees. Each is as oblique to the floor's axes as the usual one.
_AZIMUTHS = np.array([AZIMUTH, -118.0, -28.0, -152.0, 28.0, 152.0, 62.0, 118.0])
_TOWARDS_EYE = np.column_stack([np.cos(np.radians(_AZIMUTHS)), np.sin(np.radians(_AZIMUTHS))])
_HALF_TURNS = np.abs((_AZIMUTHS - AZIMUTH + 180) % 360 - 180) / 180

# A side's cost is how clearly the points rise towards it, from −1 to 1.
_LEAST_COST = -0.4  # a slope that faces the eye more than this is no clearer
_COST_OF_HALF_TURN = 0.4  # away from the usual side, where the floor lies as the canvas does

_MAX_POINTS = 300
_RIDGE = 0.1  # keeps points that lie along a line from tilting a slope across it
_TINY = 1e-300  # a divisor in place of 0


def azimuth_facing(bounds: Bounds, xy: Floats, targets: Floats | Mask, units: Floats) -> float:
    """For (n, 2) points, whose (n, k) targets are fitted by k planes in each of (m, 2) units."""
    if not len(xy):
        return AZIMUTH
    rows = evenly_spaced_rows(len(xy), _MAX_POINTS)
    xy = xy[rows]
    targets = targets[rows]
    inputs = (xy - xy.mean(axis=0)) / units[:, None]
    inputs /= np.abs(inputs).max(axis=(1, 2), keepdims=True, initial=_TINY)
    rises = targets - targets.mean(axis=0)
    rises /= np.maximum(np.linalg.norm(rises, axis=0), _TINY)

    scatters = inputs.swapaxes(1, 2) @ inputs
    ridges = _RIDGE * np.maximum(scatters.trace(axis1=1, axis2=2), 1.0)
    pulls = inputs.swapaxes(1, 2) @ rises  # (m, 2, k)
    slopes = np.linalg.solve(scatters + ridges[:, None, None] * np.eye(2), pulls)
    correlations = np.sqrt(np.abs((slopes * pulls).sum(axis=1, keepdims=True)))

    uphill = slopes * (bounds.size / units)[..., None]  # over the square floor
    uphill /= np.maximum(np.hypot(uphill[:, :1], uphill[:, 1:]), _TINY)
    costs = (_TOWARDS_EYE @ (correlations * uphill)).max(axis=(0, 2), initial=_LEAST_COST)
    return float(_AZIMUTHS[np.argmin(costs + _COST_OF_HALF_TURN * _HALF_TURNS)])
