"""The inverse of the working set's kernel matrix, kept up to date as points come and go.

Inverting afresh for m points costs m³. Adding or removing one costs m².
"""

from dataclasses import dataclass, field

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask

# Removing a member leaves its column behind. Below these limits, starting again is cheaper.
MIN_MEMBERS_PER_COLUMN = 0.7
MIN_MEMBERS = 30

MIN_SIZE_TO_SPLIT = 40  # of a triangle; on a smaller one, the extra calls cost more than they save


@dataclass(frozen=True, eq=False)
class InverseFactor:
    """root·rootᵀ = (K + diag(ridges))⁻¹, for the rows and columns of K that are members."""

    members: Indices = field(default_factory=lambda: np.zeros(0, int))  # (m,): training points
    ridges: Floats = field(default_factory=lambda: np.zeros(0))  # (m,)
    root: Floats = field(default_factory=lambda: np.zeros((0, 0)))  # (m, m or more)

    def restricted_to(self, keep: Mask) -> "InverseFactor":
        """The factor for the members marked in `keep`, or an empty one if too few are."""
        if keep.all():
            return self
        if np.count_nonzero(keep) < max(MIN_MEMBERS_PER_COLUMN * self.root.shape[1], MIN_MEMBERS):
            return InverseFactor()
        # Projecting out the removed rows gives the Schur complement of their block.
        removed_space = np.linalg.qr(self.root[~keep].T).Q
        root = self.root[keep]
        root -= (root @ removed_space) @ removed_space.T
        return InverseFactor(self.members[keep], self.ridges[keep], root)

    def extended(self, new_members: Indices, kernel_rows: Floats, ridge: float) -> "InverseFactor":
        """The factor with more members, by one step of a block Cholesky factorisation.

        `kernel_rows` is K[new members, old and then new members]. Raises LinAlgError if rounding
        outweighs the ridge.
        """
        old_count, old_width = self.root.shape
        new_count = len(new_members)
        ridges = np.full(new_count, ridge)
        coupling = kernel_rows[:, :old_count] @ self.root
        schur_complement = kernel_rows[:, old_count:] - coupling @ coupling.T + np.diag(ridges)
        corner = _invert_lower_triangle(np.linalg.cholesky(schur_complement)).T

        root = np.zeros((old_count + new_count, old_width + new_count))
        root[:old_count, :old_width] = self.root
        root[:old_count, old_width:] = self.root @ (-coupling.T @ corner)
        root[old_count:, old_width:] = corner
        members = np.append(self.members, new_members)
        return InverseFactor(members, np.append(self.ridges, ridges), root)


def _invert_lower_triangle(lower: Floats) -> Floats:
    """Invert by halves. NumPy's `inv` ignores the zeros, and is several times slower."""
    if len(lower) < MIN_SIZE_TO_SPLIT:
        return np.linalg.inv(lower)
    half = len(lower) // 2
    top = _invert_lower_triangle(lower[:half, :half])
    bottom = _invert_lower_triangle(lower[half:, half:])
    inverse = np.zeros_like(lower)
    inverse[:half, :half] = top
    inverse[half:, half:] = bottom
    inverse[half:, :half] = -bottom @ (lower[half:, :half] @ top)
    return inverse
