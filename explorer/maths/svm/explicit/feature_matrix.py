"""The features of the training points, as the active-set solver needs them."""

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, decimals
from explorer.maths.svm.explicit.feature_maps import FeatureMap


class FeatureMatrix:
    """φ, of shape (features, n), whose floats are taken to be exact."""

    def __init__(self, phi: Floats) -> None:
        self.phi = phi
        self.magnitudes = np.abs(phi)
        self.max_norm = float(np.linalg.norm(self.magnitudes.max(axis=1)))  # no column is longer
        self.origin: Floats = np.zeros(len(phi))  # what has been subtracted from every column

    def exact_sum(self, indices: Indices, weights: Floats) -> Floats:
        """Σ weight·(column + origin) over those columns, in decimals."""
        return decimals(self.phi[:, indices]) @ weights


class MappedFeatureMatrix(FeatureMatrix):
    """φ from a feature map. Its floats are rounded, so exact sums go back to the points."""

    def __init__(self, feature_map: FeatureMap, points: Floats) -> None:
        super().__init__(feature_map.columns(points))
        self.origin = feature_map.origin
        self._feature_map = feature_map
        self._points = points

    def exact_sum(self, indices: Indices, weights: Floats) -> Floats:
        return self._feature_map.exact_sum(self._points[indices], weights)
