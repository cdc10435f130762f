"""The squared loss as a function of the weights: its value, gradients and curvatures."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.qr import triangle, upper_factor

LOSSES = ("sum", "mean", "half-sum", "half-mean")
SAFE_SHARE = 0.4


def loss_scale(loss: str, n: int) -> float:
    """The factor s in front of the squared error of n points."""
    if loss not in LOSSES:
        raise ValueError(f"The loss must be one of {', '.join(LOSSES)}.")
    return (0.5 if loss.startswith("half") else 1.0) / (max(n, 1) if loss.endswith("mean") else 1)


@dataclass(frozen=True, eq=False)
class Bowl:
    """s·(‖design @ w − targets‖² + Σ ridges·w²), whose gradient is hessian @ w − pull."""

    design: Floats
    targets: Floats
    loss: str
    ridges: Floats  # λ for each weight
    root: Floats  # the loss is ‖root @ (w, −1)‖², a sum of squares in which nothing cancels
    hessian: Floats
    pull: Floats
    curvatures: Floats  # the Hessian's eigenvalues, ascending
    axes: Floats  # its eigenvectors, as columns
    optimum: Floats
    floor: float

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
        if not 0 <= ridge < math.inf:
            raise ValueError("The ridge λ must be zero or a positive number.")
        design, targets = np.asarray(design, dtype=float), np.asarray(targets, dtype=float)
        n, d = design.shape
        scale = loss_scale(loss, n)
        ridges = ridge * (np.ones(d) if penalised is None else np.asarray(penalised, dtype=float))
        hessian = finite(2 * scale * (design.T @ design + np.diag(ridges)))
        pull = finite(2 * scale * (targets @ design))
        root = triangle(n, lambda rows: np.vstack([design[rows].T, targets[rows]]))
        if ridge:
            root = upper_factor(np.vstack([root, np.sqrt(ridges)[:, None] * np.eye(d, d + 1)]))
        root = finite(math.sqrt(scale) * root)

        lowest, rank = _lowest_point(root)
        optimum = lowest if optimum is None else np.asarray(optimum, dtype=float)
        floor = float(finite(np.fmin(_value(root, optimum), _value(root, lowest))))
        curvatures, axes = _principal_axes(root, hessian, rank)
        return cls(
            design, targets, loss, ridges, root, hessian, pull, curvatures, axes, optimum, floor
        )

    @property
    def step_limit(self) -> float:
        """Gradient descent converges for exactly the constant steps below this."""
        return _limit(float(self.curvatures[-1]))

    @np.errstate(all="ignore")
    def value(self, weights: Floats) -> Floats:
        """The loss at one vector of weights, or at each row of several."""
        return _value(self.root, weights)

    def prediction_gap(self, weights: Floats) -> float:
        """The root mean square gap to the optimum's predictions. Ridge's share counts too."""
        n = max(len(self.targets), 1)
        apart = self.root[:, :-1] @ (weights - self.optimum)
        return math.hypot(*apart) / math.sqrt(n * loss_scale(self.loss, n))

    def gradient(self, weights: Floats) -> Floats:
        return weights @ self.hessian - self.pull

    def batch_gradients(self, weights: Floats, batches: Indices) -> Floats:
        """The gradient that each row of `batches` gives, as if its points were the whole set."""
        batches = np.asarray(batches)
        points = self.design[batches]
        errors = points @ weights - self.targets[batches]
        factor, ridges = self._batch_terms(batches.shape[1])
        return factor * ((errors[:, None, :] @ points)[:, 0] + ridges * weights)

    def batch_bowls(self, batches: Indices) -> tuple[Floats, Floats]:
        """The Hessian and the pull of each row of `batches`."""
        columns = np.array([column.take(batches) for column in self.design.T])
        factor, ridges = self._batch_terms(batches.shape[1])
        hessians = np.einsum("imk,jmk->mij", columns, columns) + np.diag(ridges)
        pulls = np.einsum("imk,mk->mi", columns, self.targets.take(batches))
        return factor * hessians, factor * pulls

    def safe_step(self, batch: int | None = None) -> float:
        """A step that converges for GD, or that no draw of this batch size can make unstable."""
        limit = self.step_limit
        if batch is not None:
            # The steepest batch holds the longest point, drawn every time.
            longest = np.einsum("nd,nd->n", self.design, self.design).max(initial=0.0)
            factor, ridges = self._batch_terms(batch)
            limit = _limit(factor * (batch * float(longest) + float(ridges.max())))
        return SAFE_SHARE * limit if limit < math.inf else 1.0

    def _batch_terms(self, size: int) -> tuple[float, Floats]:
        """Twice the scale of a batch, and its share of the ridge."""
        return 2 * loss_scale(self.loss, size), self.ridges * (size / max(len(self.targets), 1))


def _limit(curvature: float) -> float:
    return 2 / curvature if curvature > 0 else math.inf


def _value(root: Floats, weights: Floats) -> Floats:
    residuals = weights @ root[:, :-1].T - root[:, -1]
    return np.einsum("...d,...d->...", residuals, residuals)


def _lowest_point(root: Floats) -> tuple[Floats, int]:
    """The shortest weights of least loss, and the rank, which is judged on equalised columns."""
    sizes = np.abs(root[:, :-1]).max(axis=0)
    sizes[sizes == 0] = 1.0
    left, strengths, right = np.linalg.svd(root[:, :-1] / sizes, full_matrices=False)
    rank = int((strengths > 1e-14 * strengths[0]).sum())
    weights = (root[:, -1] @ left[:, :rank] / strengths[:rank]) @ right[:rank] / sizes
    if rank < len(weights):
        flat = np.linalg.qr((right[rank:] / sizes).T)[0]
        shorter = weights - flat @ (weights @ flat)
        # Under extreme units the flat directions are too rough to follow.
        if _value(root, shorter) <= _value(root, weights) + 1e-12 * (root[:, -1] @ root[:, -1]):
            weights = shorter
    return finite(weights), rank


def _principal_axes(root: Floats, hessian: Floats, rank: int) -> tuple[Floats, Floats]:
    # The root keeps small curvatures that rounding has wiped from the Hessian, provided that its
    # largest columns come first.
    order = np.argsort(-hessian.diagonal())
    _, strengths, right = np.linalg.svd(root[:, order], full_matrices=False)
    curvatures = 2 * strengths**2
    curvatures[rank:] = 0.0
    curvatures[0] = np.linalg.eigvalsh(hessian)[-1]
    axes = right[::-1, np.argsort(order)].T
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))]
    return finite(np.minimum(curvatures, curvatures[0])[::-1]), axes * np.sign(largest)
