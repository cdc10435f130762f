"""How far SGD is from the optimum w*, on average over all its possible draws. Nothing is sampled.

Let z = (w − w*, the sum of those gaps so far, 1), which has 2d + 1 entries. A batch's gradient is
Gz for a random matrix G, so a step is z ← A(I − ηG)z, where A adds the new gap to the sum. G is
independent of z. Hence the second moments E[z ⊗ z] move by a fixed matrix:

    (A ⊗ A)·((I − ηE[G]) ⊗ (I − ηE[G]) + η²·Cov[G])
"""

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats
from explorer.maths.optimisers import learning_rates


@np.errstate(all="ignore")
def rms_gaps(
    bowl: Bowl, start: Floats, step: float, steps: int, batch: int, decay: bool = False
) -> tuple[float, float]:
    """The root mean square of ‖w − w*‖, for the last iterate and for the average.

    Memory grows as the fourth power of the number of weights.
    """
    d = bowl.weight_count
    mean, covariance = _gradient_moments(bowl, batch)
    size = len(mean)
    accumulate = np.eye(size)
    accumulate[d : 2 * d, :d] = np.eye(d)

    def moment_map(rate: float) -> Floats:
        mean_step = np.eye(size) - rate * mean
        second_moment = np.kron(mean_step, mean_step) + rate * rate * covariance
        return np.kron(accumulate, accumulate) @ second_moment

    z = np.concatenate([start - bowl.optimum, np.zeros(d), [1.0]])
    moments = np.kron(z, z)
    if decay:
        # The map is quadratic in the rate, so three samples of it give all the others.
        constant = moment_map(0.0)
        forward = moment_map(step)
        backward = moment_map(-step)
        terms = np.array([constant, (forward - backward) / 2, (forward + backward) / 2 - constant])
        for share in learning_rates(1.0, range(1, steps + 1), decay=True).tolist():
            moments = np.array([1.0, share, share * share]) @ (terms @ moments)
    else:
        moments = np.linalg.matrix_power(moment_map(step), steps) @ moments

    mean_squares = np.nan_to_num(moments.reshape(size, size).diagonal(), nan=np.inf).clip(min=0)
    last_gap = float(np.sqrt(mean_squares[:d].sum()))
    if not steps:
        return last_gap, last_gap
    return last_gap, float(np.sqrt(mean_squares[d : 2 * d].sum())) / steps


def _gradient_moments(bowl: Bowl, batch: int) -> tuple[Floats, Floats]:
    """E[G], with shape (size, size), and Cov[G] = E[G ⊗ G] − E[G] ⊗ E[G], for size = 2d + 1."""
    n, d = bowl.design.shape
    size = 2 * d + 1
    # A point's gradient is H(w − w*) + its gradient at w*. So it fills only these entries of G.
    rows = range(d)
    columns = [*range(d), size - 1]
    hessians, pulls = bowl.batch_bowls(np.arange(n)[:, None])
    gradients_at_optimum = hessians @ bowl.optimum - pulls
    per_point = np.concatenate([hessians, gradients_at_optimum[..., None]], axis=2)
    if bowl.loss.endswith("mean"):
        per_point *= 1 / batch

    # A batch is a sum of independent draws, so their means add, and so do their covariances.
    mean = np.zeros((size, size))
    mean[np.ix_(rows, columns)] = batch * per_point.mean(axis=0)
    entries = per_point.reshape(n, -1)
    entry_means = entries.mean(axis=0)
    entry_covariance = batch * (entries.T @ entries / n - np.outer(entry_means, entry_means))
    in_kronecker_order = entry_covariance.reshape(d, d + 1, d, d + 1).transpose(0, 2, 1, 3)
    covariance = np.zeros((size, size, size, size))
    covariance[np.ix_(rows, rows, columns, columns)] = in_kronecker_order
    return mean, covariance.reshape(size**2, size**2)
