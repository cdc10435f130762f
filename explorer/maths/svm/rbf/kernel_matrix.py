"""The kernel matrix K of the training points, which is too large to store."""

from functools import cached_property

import numpy as np

from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.lattice import PRODUCT_REACH, Lattice
from explorer.maths.numerics.lattice_product import LatticeProduct

SAMPLE_SIZE = 16  # the sample only sets rough scales
MIN_TERMS_FOR_LATTICE = 8  # with fewer, the plain sum is quicker


class KernelMatrix:
    """Computes blocks of K, and products with it.

    With G the Gaussians between points and centres, K is G for the Gaussian kernel, and G·Gᵀ for
    landmarks.
    """

    def __init__(self, kernel: Gaussian | Landmarks, centres: Floats, points: Floats) -> None:
        self.gaussian = Gaussian(kernel.sigma2)
        self.centres = centres
        self.points = points
        self.has_landmarks = isinstance(kernel, Landmarks)
        self.centres_are_points = centres is points
        self.sample = np.arange(0, len(points), 1 + len(points) // SAMPLE_SIZE)
        self.scale = 1.0  # about K's largest entry
        if self.has_landmarks:
            self.scale = max(1.0, self.block(self.sample, self.sample).max())

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns], of shape (len(rows), len(columns))."""
        a = self.points[rows]
        b = self.points[columns]
        if self.has_landmarks:
            return self.gaussian(a, self.centres) @ self.gaussian(b, self.centres).T
        return self.gaussian(a, b)

    def square_block(self, indices: Indices) -> Floats:
        """K[indices, indices], with each point's landmark features computed only once."""
        if self.has_landmarks:
            features = self.gaussian(self.points[indices], self.centres)
            return features @ features.T
        return self.block(indices, indices)

    def theta(self, signed_alpha: Floats) -> Floats:
        """The weight of each centre's Gaussian, given y·α."""
        if self.has_landmarks:
            return self._gaussian_sum(self.points, signed_alpha, self.centres)
        return signed_alpha

    def raw_scores(self, theta: Floats) -> Floats:
        """The training points' scores without the intercept. For θ of y·α, that is K·(y·α)."""
        return self._gaussian_sum(self.centres, theta, self.points)

    def _gaussian_sum(self, sources: Floats, weights: Floats, targets: Floats) -> Floats:
        used = (weights != 0).nonzero()[0]  # several times quicker than on the numbers
        if len(used) >= MIN_TERMS_FOR_LATTICE and self._lattice_product is not None:
            return self._lattice_product(weights)
        return self.gaussian.sum(sources[used], weights[used], targets)

    @cached_property
    def _lattice_product(self) -> LatticeProduct | None:
        if not self.centres_are_points:
            return None
        lattice = Lattice.around(self.points, self.gaussian.sigma2, padding=PRODUCT_REACH)
        return None if lattice is None else LatticeProduct(lattice, self.points)
