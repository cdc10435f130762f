"""The objective of logistic regression and of an SVM, as descent sees it.

A point with features x and sign y = ±1 has the margin m = y·θ·x.

    objective  J(θ) = c·Σ loss(m) + ½·θᵀRθ
    gradient   ∇J(θ) = Rθ − c·Σ pull(m)·y·x, where pull = −loss′

Logistic regression has c = 1 and R = λI, and an SVM has c = C and R = I. The intercept comes first,
and R leaves it out. A batch of k points estimates the sum as n/k times its own.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.maths.log_loss import log_loss
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.qr import blocks

_BLOCK_MARGINS = 32_768  # margins are worked out in blocks, which stay in the cache


def hinge_loss(margins: ArrayLike) -> Floats:
    """max(0, 1 − margin)."""
    return np.maximum(0.0, 1 - np.asarray(margins))


def _hinge_pull(margins: Floats) -> Floats:
    """A point inside the margin pulls with a force of 1, and any other not at all."""
    return (margins < 1).astype(float)


def _log_loss_pull(margins: Floats) -> Floats:
    """σ(−margin), the probability of the wrong class. An overflow gives the right answer, 0."""
    return 1 / (1 + np.exp(margins))


@dataclass(frozen=True)
class MarginLoss:
    value: Callable[[Floats], Floats]
    pull: Callable[[Floats], Floats]  # minus its slope
    curvature: float  # the most that it bends. The hinge has a corner, so its number is nominal.
    late_curvature: float  # how much it typically bends once the fit is sure of most points


LOGISTIC = MarginLoss(log_loss, _log_loss_pull, curvature=0.25, late_curvature=0.01)
HINGE = MarginLoss(hinge_loss, _hinge_pull, curvature=1.0, late_curvature=1.0)


@dataclass(frozen=True, eq=False)
class MarginObjective:
    """J for n points with d features."""

    signed_design: Floats  # a column y·x for each point: (d, n)
    loss: MarginLoss
    cost: float  # c
    ridge: Floats  # R: (d, d)

    @property
    def weight_count(self) -> int:
        return self.signed_design.shape[0]

    @property
    def point_count(self) -> int:
        return self.signed_design.shape[1]

    def value(self, weights: Floats) -> Floats:
        """J at each row of `weights`: (m, d) to (m,)."""
        rows_per_block = max(1, _BLOCK_MARGINS // self.point_count)
        losses = np.empty(len(weights))
        for rows in blocks(len(weights), rows_per_block):
            losses[rows] = self.loss.value(weights[rows] @ self.signed_design).sum(axis=1)
        penalties = np.einsum("md,md->m", weights @ self.ridge, weights) / 2
        return self.cost * losses + penalties

    def gradient(self, weights: Floats, batch: Indices | None = None) -> Floats:
        """∇J, from the points whose rows are in `batch`, or from all of them."""
        design = self.signed_design if batch is None else self.signed_design.take(batch, axis=1)
        pulls = self.loss.pull(weights.dot(design))
        cost = self.cost * self.point_count / len(pulls)
        return self.ridge.dot(weights) - cost * design.dot(pulls)

    def in_basis(self, basis: Floats) -> Self:
        """The same objective as a function of u, where θ = basis·u."""
        ridge = basis.T @ self.ridge @ basis
        return replace(self, signed_design=basis.T @ self.signed_design, ridge=ridge)
