"""Values and weighted sums of Gaussians, accurate far from the origin and in little memory."""

import math

import numpy as np

from explorer.maths.numerics.arrays import Floats

MAX_BLOCK_ENTRIES = 100_000  # of a temporary matrix; larger sums are taken a block at a time
MIN_EXPONENT = -100.0  # values stop falling here, since subnormal numbers are very slow
REACH = 9  # in σ; further from its centre, a Gaussian is below 10⁻¹⁷
POINTS_PER_STRIP = 128  # narrower strips skip more centres, but take more calls


def gaussian_matrix(a: Floats | list[Floats], b: Floats | list[Floats], gamma: float) -> Floats:
    """exp(−γ‖a − b‖²), of shape (n, m), for points given axis by axis: (axes, n) and (axes, m).

    It subtracts before it squares, since ‖a‖² − 2a·b + ‖b‖² loses digits far from the origin.
    """
    with np.errstate(over="ignore"):
        exponents, *other_axes = (np.subtract.outer(u, v) for u, v in zip(a, b, strict=True))
        exponents *= exponents
        for differences in other_axes:
            exponents += np.square(differences, out=differences)
        exponents *= -gamma
    exponents.clip(MIN_EXPONENT, 0, out=exponents)
    return np.exp(exponents, out=exponents)


def gaussian_sum(centres: Floats, weights: Floats, points: Floats, sigma2: float) -> Floats:
    """Σⱼ weightⱼ·exp(−‖x − centreⱼ‖²/2σ²) at each point x. Points and centres are rows.

    A large sum goes through the points in strips, each with only the centres within reach.
    """
    gamma = 0.5 / sigma2
    if len(points) * len(centres) <= MAX_BLOCK_ENTRIES:
        if len(centres) < len(points):  # NumPy is quicker along long rows
            return weights @ gaussian_matrix(centres.T, points.T, gamma)
        return gaussian_matrix(points.T, centres.T, gamma) @ weights
    reach = REACH * math.sqrt(sigma2)
    sums = np.empty(len(points))
    left_to_right = np.argsort(points[:, 0])
    for strip in np.array_split(left_to_right, 1 + len(points) // POINTS_PER_STRIP):
        strip_points = points[strip]
        low = strip_points.min(axis=0) - reach
        high = strip_points.max(axis=0) + reach
        near = ((centres >= low) & (centres <= high)).all(axis=1)
        sums[strip] = gaussian_matrix(strip_points.T, centres[near].T, gamma) @ weights[near]
    return sums
