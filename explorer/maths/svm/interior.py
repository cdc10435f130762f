"""A first fit on explicit features, by Mehrotra's interior-point method.

At the optimum α·surplus = 0 and (C − α)·loss = 0 for every point, where y·f = 1 + surplus − loss.
Newton's method follows the path on which all those products equal one μ, while μ falls to 0.
It takes a few dozen steps, whatever C is and however the features are scaled.
"""

from collections.abc import Iterator

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.dual import Estimate, hinge_losses


def interior_point(
    phi: Floats, signs: Floats, c: float, gap: float, counts: Indices | None = None
) -> Iterator[Estimate]:
    """Yield each iterate, until the relative duality gap is about `gap`.

    A point may stand for several: `counts` then scales its margin, and so its loss.
    """
    n = len(signs)
    wanted = np.ones(n) if counts is None else counts.astype(float)
    z = np.vstack([phi, np.ones(n)]) * (signs * wanted)
    basis = _even_basis(z, c)
    z = basis.T @ z
    # Single precision in the Hessian is twice as fast, and enough for a rough, mild problem.
    coarse = z.astype(np.float32) if gap > 1e-7 and c <= 100 else z
    ridge = basis[:-1].T @ basis[:-1] / c
    # The rows are α/C and 1 − α/C, against surplus and loss. The classes start in balance.
    others = (1 - signs * np.average(signs, weights=wanted)) / 2
    w, dual = np.zeros(len(z)), np.array([others / 2, 1 - others / 2])
    slack = np.array([wanted, 2 * wanted])

    for _ in range(200):
        margins, theta = w @ z, basis[:-1] @ w
        shares = signs * dual[0].clip(0, 1)
        yield Estimate(shares, theta, theta @ phi, float(theta @ theta) / 2)
        products = float(np.vdot(dual, slack))
        if products < gap * (slack[1].sum() + theta @ theta / c):
            break
        ratio = slack / dual
        ease = 1 / (ratio[0] + ratio[1])
        scaled = coarse * np.sqrt(ease).astype(coarse.dtype)
        hessian = scaled @ scaled.T + ridge
        size = hessian.diagonal() ** -0.5
        hessian = hessian * size * size[:, None] + 1e-14 * np.eye(len(z))
        if not np.isfinite(hessian).all():
            break
        target = np.zeros((2, n))
        for predicting in (True, False):
            pull = wanted - margins + target[0] - target[1]
            dw = size * np.linalg.solve(hessian, size * (z @ (dual[0] + ease * pull) - ridge @ w))
            d_dual = ease * (pull - dw @ z) * [[1], [-1]]
            d_slack = target - slack - ratio * d_dual
            step = 0.99 / max(0.99, -(d_dual / dual).min(), -(d_slack / slack).min())
            new_dual, new_slack = dual + step * d_dual, slack + step * d_slack
            if predicting:
                mu = (np.vdot(new_dual, new_slack) / products) ** 3 * products / (2 * n)
                target = (mu - step * d_dual * d_slack) / dual
        if not (step > 1e-8 and np.abs(dw).max() < 1e100):
            break
        w, dual, slack = w + step * dw, new_dual, new_slack


def _even_basis(z: Floats, c: float) -> Floats:
    """Coordinates in which Newton's equations are well conditioned, judged from a sample."""
    size, n = z.shape
    largest = np.abs(z)
    floor = np.maximum(1e-13 * largest.max(1), c**-0.5)
    floor[-1] = 1e-6  # the intercept is not penalised
    sample = np.hstack([z[:, :: 1 + n // (4 * size)], z[:, largest.argmax(1)], np.diag(floor)])
    return np.linalg.inv(np.linalg.qr(sample.T, mode="r"))


def rounded_shares(last: Estimate, signs: Floats) -> Floats:
    """The last iterate's shares, each put on its bound if that is nearer than the margin."""
    sizes, surplus = np.abs(last.shares), signs * (last.raw + hinge_losses(signs, last)[0]) - 1
    return signs * np.where(
        sizes < surplus * sizes.max(), 0, np.where(1 - sizes < -surplus, 1, sizes)
    )
