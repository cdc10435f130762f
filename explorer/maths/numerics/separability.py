"""Whether logistic regression without ridge has no optimum.

That is so if some direction of the weights raises one point's margin and lowers none. Other points
may stay on the boundary, which is called quasi-separation.
"""

from collections.abc import Callable

import numpy as np

from explorer.maths.log_loss import log_loss
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.logistic_newton import LogisticObjective, NewtonState
from explorer.maths.numerics.qr import blocked_qr_factor

# A total loss below log 2 puts every point on its own side. This one does so with confidence.
SEPARATED_LOSS = 0.05
# At convergence, a point that can be pushed out for free has a margin well beyond this.
_FAR_MARGIN = 12.0
_RANK_TOLERANCE = 1e-12  # singular values below this share of the largest are rounding
_MIN_MOVEMENT = 1e-9  # and so is a change of margin below this share of a point's features

Minimiser = Callable[[LogisticObjective, NewtonState], NewtonState]


def is_separable(signed_design: Floats, parameters: Floats, minimise: Minimiser) -> bool:
    """Whether there is such a direction, given the `parameters` at which `minimise` ended.

    The direction must leave alone the points that stayed near the boundary. Among the directions
    that do, the other points pose a smaller problem of the same kind.
    """
    margins = parameters @ signed_design
    if len(margins) and log_loss(margins).sum() <= SEPARATED_LOSS:
        return True
    near = margins < _FAR_MARGIN
    if near.all():
        return False

    def near_points(rows: slice) -> Floats:
        return signed_design[:, rows].T[near[rows]]

    _, singular_values, directions = np.linalg.svd(blocked_qr_factor(len(near), near_points))
    free_directions = directions[singular_values <= _RANK_TOLERANCE * singular_values[0]]
    margin_changes = free_directions @ signed_design
    movements = np.abs(margin_changes).max(axis=0, initial=0.0)
    movable = ~near & (movements > _MIN_MOVEMENT * np.abs(signed_design).max(axis=0))
    if not movable.any():
        return False

    smaller = LogisticObjective(
        signed_design=margin_changes[:, movable] / movements[movable],
        to_penalty=np.zeros((0, len(free_directions))),
        stop_value=SEPARATED_LOSS,
    )
    state = minimise(smaller, NewtonState(np.zeros(len(free_directions))))
    return is_separable(smaller.signed_design, state.parameters, minimise)
