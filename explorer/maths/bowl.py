"""The squared loss as a function of the weights: a bowl for descent to walk down.

    loss      L(w) = s·(‖Xw − y‖² + λ‖w‖²)
    gradient  ∇L(w) = 2s·(Xᵀ(Xw − y) + λw) = Hw − pull
    Hessian   H = 2s·(XᵀX + λI)
    pull      2s·Xᵀy = −∇L(0), the linear term: L(w) = ½wᵀHw − pull·w + L(0)

Textbooks differ in the scale s: it is 1, 1/n, ½ or 1/2n.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask, ReadOnlyArrays
from explorer.maths.numerics.overflow import check_ridge, finite
from explorer.maths.numerics.qr import blocks
from explorer.maths.numerics.quadratic import (
    hessian_eigensystem,
    loss_at,
    loss_factor,
    shortest_minimiser,
)

LOSSES = ("sum", "mean", "half-sum", "half-mean")
_SAFE_SHARE = 0.4  # of the step limit. Below a half, GD never overshoots.


def loss_scale(loss: str, n: int) -> float:
    """The factor s in front of the squared error of n points."""
    if loss not in LOSSES:
        raise ValueError(f"The loss must be one of {', '.join(LOSSES)}.")
    scale = 0.5 if loss.startswith("half") else 1.0
    return scale / max(n, 1) if loss.endswith("mean") else scale


@dataclass(frozen=True, eq=False)
class Bowl(ReadOnlyArrays):
    """The loss of n points with d features. Make one with `Bowl.of`."""

    design: Floats  # X: (n, d)
    targets: Floats  # y: (n,)
    loss: str  # one of LOSSES
    ridges: Floats  # λ for each weight: (d,)
    hessian: Floats  # (d, d)
    pull: Floats  # the linear term, −∇L(0): (d,)
    curvatures: Floats  # the Hessian's eigenvalues, ascending
    axes: Floats  # its eigenvectors, as columns
    optimum: Floats  # the shortest weights of least loss
    min_loss: float  # that least loss
    factor: Floats  # R, with L(w) = ‖R·(w, −1)‖²

    @classmethod
    @np.errstate(all="ignore")
    def of(
        cls,
        design: Floats,
        targets: Floats,
        loss: str = "mean",
        ridge: float = 0.0,
        penalised: Mask | None = None,
        optimum: Floats | None = None,
    ) -> Bowl:
        """Ridge acts on the `penalised` weights, or all. Pass `optimum` if it is already known."""
        check_ridge(ridge)
        design = np.asarray(design, dtype=float)
        targets = np.asarray(targets, dtype=float)
        n, d = design.shape
        scale = loss_scale(loss, n)
        ridges: Floats = np.full(d, float(ridge))
        if penalised is not None:
            ridges = np.where(penalised, ridges, 0.0)

        gram = sum(design[rows].T @ design[rows] for rows in blocks(n))
        hessian = finite(2 * scale * (gram + np.diag(ridges)))
        pull = finite(2 * scale * (targets @ design))

        factor = loss_factor(design, targets, ridges, scale)
        minimiser, rank = shortest_minimiser(factor)
        optimum = minimiser if optimum is None else np.asarray(optimum, dtype=float)
        min_loss = finite(np.fmin(loss_at(factor, optimum), loss_at(factor, minimiser)))
        curvatures, axes = hessian_eigensystem(factor, hessian, rank)
        return cls(
            design=design,
            targets=targets,
            loss=loss,
            ridges=ridges,
            hessian=hessian,
            pull=pull,
            curvatures=curvatures,
            axes=axes,
            optimum=optimum,
            min_loss=float(min_loss),
            factor=factor,
        )

    @property
    def point_count(self) -> int:
        return len(self.targets)

    @property
    def weight_count(self) -> int:
        return len(self.pull)

    @np.errstate(all="ignore")
    def value(self, weights: Floats) -> Floats:
        """The loss at one vector of weights, or at each row of several."""
        return loss_at(self.factor, weights)

    def gradient(self, weights: Floats, batch: Indices | None = None) -> Floats:
        """The gradient on the points whose rows are in `batch`, or on all of them."""
        if batch is None:
            return np.dot(weights, self.hessian) - self.pull
        design = self.design[batch]
        errors = design @ weights - self.targets[batch]
        scale, ridges = self._batch_scale_and_ridges(len(batch))
        return 2 * scale * (errors @ design + ridges * weights)

    def batch_gradients(self, weights: Floats, batches: Indices) -> Floats:
        """The gradient of each batch, as if its k points were the whole set: (…, k) to (…, d)."""
        return np.apply_along_axis(lambda batch: self.gradient(weights, batch), -1, batches)

    def batch_bowls(self, batches: Indices) -> tuple[Floats, Floats]:
        """The Hessians (m, d, d) and the pulls (m, d) of batches of shape (m, k)."""
        columns = np.array([column.take(batches) for column in self.design.T])
        scale, ridges = self._batch_scale_and_ridges(batches.shape[1])
        hessians = np.einsum("imk,jmk->mij", columns, columns) + np.diag(ridges)
        pulls = np.einsum("imk,mk->mi", columns, self.targets.take(batches))
        return 2 * scale * hessians, 2 * scale * pulls

    @property
    def step_limit(self) -> float:
        """2/λmax of the Hessian. GD converges for exactly the constant steps below it."""
        return _step_limit(float(self.curvatures[-1]))

    def safe_step(self, batch: int | None = None) -> float:
        """A step that converges for GD, or that no draw of this batch size can make unstable."""
        limit = self.step_limit
        if batch is not None:
            # The steepest batch holds the longest point, drawn every time.
            squared_lengths = np.einsum("nd,nd->n", self.design, self.design)
            longest = float(squared_lengths.max(initial=0.0))
            scale, ridges = self._batch_scale_and_ridges(batch)
            limit = _step_limit(2 * scale * (batch * longest + float(ridges.max())))
        return _SAFE_SHARE * limit if limit < math.inf else 1.0

    def prediction_gap(self, weights: Floats) -> float:
        """The root mean square gap to the optimum's predictions. Ridge's share counts too."""
        n = max(self.point_count, 1)
        gaps = self.factor[:, :-1] @ (weights - self.optimum)
        return math.hypot(*gaps) / math.sqrt(n * loss_scale(self.loss, n))

    def _batch_scale_and_ridges(self, size: int) -> tuple[float, Floats]:
        """The scale s of a batch of k points, and its share k/n of each λ."""
        return loss_scale(self.loss, size), self.ridges * (size / max(self.point_count, 1))


def _step_limit(curvature: float) -> float:
    return 2 / curvature if curvature > 0 else math.inf
