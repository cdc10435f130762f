"""The inverse of the free points' kernel matrix, kept up to date as points come and go.

Solving afresh for m points costs m³. Adding or removing one costs m².
"""

from dataclasses import dataclass, field

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask


@dataclass(frozen=True, eq=False)
class Factor:
    """root·rootᵀ = (K + diag(ridges))⁻¹ on the members, with a row of `root` for each."""

    members: Indices = field(default_factory=lambda: np.zeros(0, int))
    ridges: Floats = field(default_factory=lambda: np.zeros(0))
    root: Floats = field(default_factory=lambda: np.zeros((0, 0)))

    def keeping(self, kept: Mask) -> "Factor":
        """Without the other members, or empty where starting again is cheaper."""
        if kept.all():
            return self
        if np.count_nonzero(kept) < max(0.7 * self.root.shape[1], 30):
            return Factor()
        gone, root = np.linalg.qr(self.root[~kept].T)[0], self.root[kept]
        root -= (root @ gone) @ gone.T
        return Factor(self.members[kept], self.ridges[kept], root)

    def adding(self, new: Indices, rows: Floats, ridges: Floats) -> "Factor":
        """With new members, given their kernel values against the old ones and then themselves."""
        old, width = self.root.shape
        known = rows[:, :old] @ self.root
        rest = rows[:, old:] - known @ known.T + np.diag(ridges)
        corner = _invert_lower(np.linalg.cholesky(rest)).T
        root = np.zeros((old + len(new), width + len(new)))
        root[:old, :width], root[old:, width:] = self.root, corner
        root[:old, width:] = self.root @ (-known.T @ corner)
        return Factor(np.append(self.members, new), np.append(self.ridges, ridges), root)


def _invert_lower(lower: Floats) -> Floats:
    """NumPy's `inv` cannot tell that a matrix is triangular. Halving it is several times faster."""
    half = len(lower) // 2
    if half < 20:
        return np.linalg.inv(lower)
    inverse = np.zeros_like(lower)
    top = inverse[:half, :half] = _invert_lower(lower[:half, :half])
    bottom = inverse[half:, half:] = _invert_lower(lower[half:, half:])
    inverse[half:, :half] = -bottom @ (lower[half:, :half] @ top)
    return inverse
