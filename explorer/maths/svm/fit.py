"""Fit an SVM by a primal-dual interior-point method on explicit features."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial


@dataclass(frozen=True, eq=False)
class SvmFit:
    """A fitted SVM."""

    kernel: Kernel
    points: Floats
    alpha: Floats
    bias: float
    scores: Floats
    objective: float
    hinge: float
    penalty: float
    gap: float
    weights: Floats | None
    converged: bool
    paused: bool
    progress: float
    theta: Floats

    def decision(self, points: Floats) -> Floats:
        """The score of each point."""
        points = np.asarray(points, float).reshape(-1, 2)
        if isinstance(self.kernel, Linear | Polynomial):
            return _features(self.kernel, points) @ self.theta + self.bias
        return Gaussian(self.kernel.sigma2).sum(self.points, self.theta, points) + self.bias

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The scores on a grid, of shape (len(ys), len(xs))."""
        if isinstance(self.kernel, Linear | Polynomial):
            return self.decision(np.stack(np.meshgrid(xs, ys), -1)).reshape(len(ys), len(xs))
        return Gaussian(self.kernel.sigma2).grid(self.points, self.theta, xs, ys) + self.bias


def _features(kernel: Linear | Polynomial, points: Floats) -> Floats:
    if isinstance(kernel, Linear):
        return points
    i, j, scale = kernel.monomials()
    return points[:, :1] ** i * points[:, 1:] ** j * scale


def fit_svm(
    points: Floats,
    signs: Floats,
    kernel: Kernel,
    c: float,
    start: SvmFit | None = None,
    *,
    seconds: float = math.inf,
) -> SvmFit:
    """Fit an SVM to points (n×2) with signs ±1."""
    points, y = np.array(points, float), np.array(signs, float)
    if set(y) != {-1, 1}:
        raise ValueError("An SVM needs points of both classes, with signs +1 and −1.")
    if isinstance(kernel, Gaussian):
        values, vectors = np.linalg.eigh(kernel(points, points))
        phi = vectors[:, values > 1e-12] * np.sqrt(values[values > 1e-12])
    elif isinstance(kernel, Landmarks):
        centres = np.array(kernel.centres or points)
        phi, points = Gaussian(kernel.sigma2)(points, centres), centres
    else:
        phi = _features(kernel, points)
    n, mean = len(y), phi.mean(0)
    z = np.c_[phi - mean, np.ones(n)] * y[:, None]
    ridge = np.r_[np.ones(len(mean)), 0]
    w, v = 0 * ridge, np.array([np.full(n, c / 2), np.full(n, c / 2), np.ones(n), np.ones(n)])
    for _ in range(200):
        alpha, room, slack, loss = v
        mu = (alpha @ slack + room @ loss) / (2 * n)
        gap = 2 * n * mu / (c * loss.sum() + w @ (ridge * w) / 2)
        if gap < 1e-11:
            break
        d = 1 / (slack / alpha + loss / room)
        r = 1 - z @ w + 0.2 * mu * (1 / alpha - 1 / room)
        dw = np.linalg.solve(np.diag(ridge) + (z.T * d) @ z, z.T @ (alpha + d * r) - ridge * w)
        da = d * (r - z @ dw)
        ds, dl = (0.2 * mu - slack * da) / alpha - slack, (0.2 * mu + loss * da) / room - loss
        dv = np.array([da, -da, ds, dl])
        t = 0.99 / max(0.99, (-dv / v).max())
        w, v = w + t * dw, v + t * dv
    theta = w[:-1]
    raw = phi @ theta
    k = int((y > 0).sum())
    bias = float(np.sort(y - raw)[k - 1 : k + 1].mean())
    hinge, penalty = float(np.maximum(0, 1 - y * (raw + bias)).sum()), float(theta @ theta / 2)
    alpha = np.where(v[0] < 1e-7 * v[0].max(), 0, np.minimum(v[0], c))
    return SvmFit(
        kernel,
        points,
        alpha,
        bias,
        raw + bias,
        c * hinge + penalty,
        hinge,
        penalty,
        float(gap),
        theta if isinstance(kernel, Linear | Landmarks) else None,
        bool(gap < 1e-6),
        False,
        1.0,
        v[0] * y if isinstance(kernel, Gaussian) else theta,
    )
