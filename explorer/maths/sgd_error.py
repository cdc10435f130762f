"""How far SGD is from the optimum on average over all its possible draws, exactly.

The state z = (w − w*, the sum of those so far, 1) moves by a random linear map, so its second
moment E[zzᵀ] moves by a fixed one.
"""

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.descent import step_sizes
from explorer.maths.numerics.arrays import Floats


@np.errstate(all="ignore")
def rms_gaps(
    bowl: Bowl, start: Floats, step: float, steps: int, batch: int, decay: bool = False
) -> tuple[float, float]:
    """The root mean square of ‖w − w*‖, last iterate and average. Memory grows as weights⁴."""
    n, d = bowl.design.shape
    hessians, pulls = bowl.batch_bowls(np.arange(n)[:, None])
    share = 1 / batch if bowl.loss.endswith("mean") else 1.0
    size = 2 * d + 1
    # Each point's part of a batch gradient, as a map of z.
    parts = np.concatenate([hessians, (hessians @ bowl.optimum - pulls)[..., None]], axis=2) * share
    rows = parts.reshape(n, -1)
    mean, pairs = np.zeros((size, size)), np.zeros((size,) * 4)
    own, used = range(d), [*range(d), size - 1]
    mean[np.ix_(own, used)] = batch * parts.mean(axis=0)
    spread = (rows.T @ rows / n - np.outer(rows.mean(axis=0), rows.mean(axis=0))) * batch
    pairs[np.ix_(own, own, used, used)] = spread.reshape(d, d + 1, d, d + 1).transpose(0, 2, 1, 3)
    noise = pairs.reshape(size**2, size**2)
    same, add = np.eye(size), np.eye(size)
    add[d : 2 * d, :d] = np.eye(d)

    def advance(rate: float) -> Floats:
        drift = same - rate * mean
        return np.kron(add, add) @ (np.kron(drift, drift) + rate * rate * noise)

    state = np.concatenate([start - bowl.optimum, np.zeros(d), [1.0]])
    moment = np.kron(state, state)
    if decay:
        # The map is quadratic in the rate, so three samples of it give all the others.
        still, up, down = advance(0.0), advance(step), advance(-step)
        terms = np.array([still, (up - down) / 2, (up + down) / 2 - still])
        for share in step_sizes(1.0, 0, steps, decay).tolist():
            moment = np.array([1.0, share, share * share]) @ (terms @ moment)
    else:
        moment = np.linalg.matrix_power(advance(step), steps) @ moment
    squares = np.nan_to_num(moment.reshape(size, size).diagonal(), nan=np.inf).clip(0)
    last = float(np.sqrt(squares[:d].sum()))
    return last, float(np.sqrt(squares[d : 2 * d].sum())) / steps if steps else last
