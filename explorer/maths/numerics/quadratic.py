"""A squared loss written as ‖R·(w, −1)‖², with R a triangle of shape (d + 1, d + 1).

Expanded as ½wᵀHw − pull·w + constant, the loss is a small difference of large terms, and H has
only half the digits of the design. In the factor R nothing cancels.
"""

import math

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.qr import blocked_qr_factor, qr_factor

_RANK_TOLERANCE = 1e-14  # singular values below this share of the largest are rounding
_LOSS_ROUNDING = 1e-12  # and so is a rise of the loss below this share of the loss at w = 0


def loss_factor(design: Floats, targets: Floats, ridges: Floats, scale: float) -> Floats:
    """R for the loss scale·(‖design @ w − targets‖² + Σ ridges·w²)."""
    n, d = design.shape
    factor = blocked_qr_factor(n, lambda rows: np.vstack([design[rows].T, targets[rows]]).T)
    if ridges.any():
        ridge_rows = np.sqrt(ridges)[:, None] * np.eye(d, d + 1)
        factor = qr_factor(np.vstack([factor, ridge_rows]))
    return finite(math.sqrt(scale) * factor)


def loss_at(factor: Floats, weights: Floats) -> Floats:
    """The loss at one vector of weights, or at each row of several."""
    residuals = weights @ factor[:, :-1].T - factor[:, -1]
    return np.einsum("...d,...d->...", residuals, residuals)


def shortest_minimiser(factor: Floats) -> tuple[Floats, int]:
    """The shortest weights of least loss, and the rank, which does not depend on the units."""
    design = factor[:, :-1]
    targets = factor[:, -1]
    column_sizes = np.abs(design).max(axis=0)
    column_sizes[column_sizes == 0] = 1.0
    left, singular_values, right = np.linalg.svd(design / column_sizes, full_matrices=False)
    rank = int((singular_values > _RANK_TOLERANCE * singular_values[0]).sum())
    weights = (targets @ left[:, :rank] / singular_values[:rank]) @ right[:rank] / column_sizes
    if rank < len(weights):
        null_space = np.linalg.qr((right[rank:] / column_sizes).T).Q
        shorter = weights - null_space @ (weights @ null_space)
        # Under extreme units the null space is too inaccurate to move along.
        allowed_loss = loss_at(factor, weights) + _LOSS_ROUNDING * (targets @ targets)
        if loss_at(factor, shorter) <= allowed_loss:
            weights = shorter
    return finite(weights), rank


def hessian_eigensystem(factor: Floats, hessian: Floats, rank: int) -> tuple[Floats, Floats]:
    """The eigenvalues, ascending, and the eigenvectors as columns."""
    # The factor keeps small eigenvalues that rounding has wiped from the Hessian, provided that
    # its largest columns come first.
    order = np.argsort(-hessian.diagonal())
    _, singular_values, right = np.linalg.svd(factor[:, order], full_matrices=False)
    eigenvalues = 2 * singular_values**2
    eigenvalues[rank:] = 0.0
    # The largest sets the step limit, so it comes from the Hessian that descent really uses.
    eigenvalues[0] = np.linalg.eigvalsh(hessian)[-1]
    eigenvalues = np.minimum(eigenvalues, eigenvalues[0])

    eigenvectors = right[::-1, np.argsort(order)].T
    # An eigenvector's sign is arbitrary, so make its largest entry positive.
    largest_rows = np.abs(eigenvectors).argmax(axis=0)
    signs = np.sign(eigenvectors[largest_rows, np.arange(len(eigenvectors))])
    return finite(eigenvalues[::-1]), eigenvectors * signs
