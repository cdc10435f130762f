"""Two ways to improve the coefficients of a working set of m points.

With the other coefficients fixed, the dual asks for the change Δ that solves

    maximise  gradient·Δ − ½·Δ·K·Δ    subject to  ΣΔ = 0  and  lower ≤ dual_coef + Δ ≤ upper

Neither way solves that in full. Later rounds make up the rest.
"""

import math
from typing import NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import Pausable, ratio_test

# Pausing more often answers the mouse sooner, and costs a little time.
NEWTON_STEPS_PER_PAUSE = 8
GRADIENT_STEPS_PER_PAUSE = 16

SUM_PENALTY = 0.3  # of K's mean. More keeps ΣΔ nearer 0, but shortens every gradient step.
# More gradient steps per round need fewer rounds, but refine a working set that is about to change.
MIN_GRADIENT_STEPS = 10
MAX_GRADIENT_STEPS = 500
GRADIENT_STEPS_FACTOR = 2


class Subproblem(NamedTuple):
    """Each array has shape (m,)."""

    dual_coef: Floats
    gradient: Floats  # the residuals over C
    lower: Floats
    upper: Floats


def newton_steps(subproblem: Subproblem, root: Floats) -> Pausable[Floats]:
    """The new coefficients by Newton's method, where K⁻¹ = root·rootᵀ.

    Head for the optimum that ignores the bounds. When a coefficient meets a bound, fix it there
    and head for the optimum of the others, until one is reached.

    With Δ = root·u, the objective's contours in u are spheres. So each constraint, ΣΔ = 0 or a
    fixed coefficient, just projects one direction out of u, and no system is solved again.
    """
    dual_coef, gradient, lower, upper = subproblem
    dual_coef = dual_coef.copy()
    u = gradient @ root
    normal = root.sum(axis=0)  # of the newest constraint, which at first is ΣΔ = 0
    normals = np.empty_like(root)  # of all the constraints so far, orthonormal
    fixed = np.empty(len(dual_coef), int)  # the first `count` are the fixed coefficients
    for count in range(len(dual_coef) - 1):
        # `dot` starts sooner than `@`, which counts in so many small steps.
        earlier = normals[:count]
        normal = normal - earlier.dot(normal).dot(earlier)
        normal /= math.sqrt(normal.dot(normal) + 1e-300)
        normals[count] = normal
        u -= normal * normal.dot(u)
        direction = root.dot(u)
        direction[fixed[:count]] = 0  # they are 0 already, but for rounding

        blocking, step = ratio_test(dual_coef, direction, lower, upper)
        if step >= 1:
            dual_coef += direction
            break
        dual_coef += step * direction
        u *= 1 - step
        dual_coef[blocking] = upper[blocking] if direction[blocking] > 0 else lower[blocking]
        fixed[count] = blocking
        normal = root[blocking]
        if (count + 1) % NEWTON_STEPS_PER_PAUSE == 0:
            yield
    return dual_coef.clip(lower, upper)


def gradient_steps(
    subproblem: Subproblem, kernel_block: Floats, typical_slope: float
) -> Pausable[Floats]:
    """The new coefficients by Nesterov's accelerated projected gradient method.

    A penalty stands in for ΣΔ = 0, so the caller must rebalance. The result is rough anyway, so
    the steps are in single precision. `kernel_block` (m, m) is overwritten.
    """
    hessian = kernel_block
    hessian += SUM_PENALTY * hessian.mean()
    row_sums = hessian.sum(axis=1)  # a step size of 1/row sum cannot overshoot

    # A gradient step is the affine map d → transition·d + shift.
    transition = np.divide(hessian, -row_sums[:, None], out=hessian)
    transition.flat[:: len(transition) + 1] += 1
    start = subproblem.dual_coef
    shift = subproblem.gradient / row_sums + start - transition @ start

    # With momentum, k steps go about as far as k² plain ones. Take enough to cross the bounds.
    plain_steps = row_sums.mean() / typical_slope
    step_count = MIN_GRADIENT_STEPS + GRADIENT_STEPS_FACTOR * math.sqrt(plain_steps)

    transition = transition.astype(np.float32)
    shift = shift.astype(np.float32)
    lower = subproblem.lower.astype(np.float32)
    upper = subproblem.upper.astype(np.float32)
    dual_coef = start.astype(np.float32)
    look_ahead = dual_coef
    for step in range(int(min(MAX_GRADIENT_STEPS, step_count))):
        previous = dual_coef
        dual_coef = np.minimum(np.maximum(transition @ look_ahead + shift, lower), upper)
        momentum = step / (step + 3)
        look_ahead = dual_coef + momentum * (dual_coef - previous)
        if step % GRADIENT_STEPS_PER_PAUSE == 0:
            yield
    return dual_coef
