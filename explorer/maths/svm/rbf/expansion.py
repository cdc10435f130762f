"""A score that is a weighted sum of Gaussians, or radial basis functions (RBFs)."""

import numpy as np

from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.numerics.arrays import EPSILON, Floats


class RbfExpansion:
    """f(x) = Σⱼ θⱼ·exp(−‖x − centreⱼ‖²/2σ²) + intercept. It is used like a `FeatureMap`.

    For the Gaussian kernel the centres are the training points, and θⱼ = yⱼαⱼ. For landmarks they
    are the landmarks, and θ is the weight of each one's feature.
    """

    def __init__(self, kernel: Gaussian | Landmarks, training_points: Floats) -> None:
        self._gaussian = Gaussian(kernel.sigma2)
        self.centres = training_points
        if isinstance(kernel, Landmarks) and kernel.centres:
            self.centres = np.array(kernel.centres)

    def raw_scores(self, theta: Floats, points: Floats) -> Floats:
        """The sum at each point, without the intercept."""
        used = theta != 0
        return self._gaussian.sum(self.centres[used], theta[used], points)

    def raw_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same on a grid, of shape (len(ys), len(xs))."""
        used = theta != 0
        return self._gaussian.grid(self.centres[used], theta[used], xs, ys)

    def bias(self, theta: Floats, intercept: float) -> float:
        return intercept

    def score_rounding(self, theta: Floats) -> float:
        """The rounding in a new point's score: however exact θ is, the terms of the sum cancel."""
        return EPSILON * float(np.abs(theta).sum())
