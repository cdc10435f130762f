"""Newton's method for Σ log-loss + ½‖penalty @ values‖², and the test for separable points."""

import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.log_loss import log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.qr import triangle, upper_factor

ROUNDS = 1000
TOLERANCE = 1e-13
ROUGH = 1e-9
# A total loss below log 2 puts every point on its own side. This one does so with confidence.
SEPARATED = 0.05
# At convergence, a point that can be pushed out for free has a margin well beyond this.
ESCAPED = 12.0


@dataclass(frozen=True, eq=False)
class Search:
    values: Floats
    rounds: int = 0
    gap: float = 1.0  # the share of the objective that the last step expected to remove
    converged: bool = False
    sunk: bool = False  # the objective fell to the problem's `enough`

    @property
    def over(self) -> bool:
        return self.converged or self.sunk or self.rounds >= ROUNDS


@dataclass(frozen=True, eq=False)
class Problem:
    signed: Floats  # a row a parameter and a column a point: margins are values @ signed
    penalty: Floats
    enough: float  # an objective at which to stop short of the optimum

    def objective(self, values: Floats) -> float:
        return _objective(values @ self.signed, self.penalty @ values)

    def minimise(self, search: Search, deadline: float = math.inf) -> Search:
        while not search.over:
            search = self._improve(search)
            if time.perf_counter() >= deadline:
                break
        return search

    def _improve(self, search: Search) -> Search:
        values, rounds = search.values, search.rounds + 1
        margins, shrunk = values @ self.signed, self.penalty @ values
        objective = _objective(margins, shrunk)
        if objective <= self.enough or not len(values):
            return Search(values, search.rounds, sunk=True)
        direction, gain = self._direction(margins, shrunk)
        gap = gain / objective
        if gap <= TOLERANCE:
            # The last step gains too little to measure, but it doubles the weights' right digits.
            harmless = self.objective(values + direction) <= objective * (1 + TOLERANCE)
            return Search(values + direction if harmless else values, rounds, gap, converged=True)
        moved, pulled = direction @ self.signed, self.penalty @ direction
        length = _step_length(margins, moved, shrunk, pulled, objective, gain)
        # Rounding may hide any further gain, or feign one that never comes.
        if not length:
            return Search(values, ROUNDS, gap, converged=gap < ROUGH)
        stalled = search.gap <= gap < ROUGH and length != 1
        return Search(values + length * direction, rounds, gap, converged=stalled)

    def _direction(self, margins: Floats, shrunk: Floats) -> tuple[Floats, float]:
        """Newton's step and decrement, from a root of the Hessian so as not to square its range."""
        wrong = sigmoid(-margins)
        downhill = self.signed @ wrong - shrunk @ self.penalty
        firmness = np.sqrt(wrong * sigmoid(margins))
        firmness = np.maximum(firmness, 1e-40 * firmness.max())
        upper = triangle(len(margins), lambda rows: self.signed[:, rows] * firmness[rows])
        damping = np.diag(1e-14 * np.abs(upper).max(axis=0) + 1e-150)
        upper = upper_factor(np.vstack([upper, self.penalty, damping]))
        half = np.linalg.solve(upper.T[::-1, ::-1], downhill[::-1])[::-1]
        return np.linalg.solve(upper, half), float(half @ half)


def is_separable(signed: Floats, values: Floats) -> bool:
    """Whether some direction helps a point and harms none. `values` ended a search without ridge.

    Such a direction must leave alone the points that stayed near the boundary. That leaves a
    smaller problem of the same kind, among the others.
    """
    margins = values @ signed
    near = margins < ESCAPED
    if len(margins) and log_loss(margins).sum() <= SEPARATED:
        return True
    if near.all():
        return False
    upper = triangle(len(near), lambda rows: signed[:, rows] * near[rows])
    _, strengths, right = np.linalg.svd(upper)
    rest = right[strengths <= 1e-12 * strengths[0]] @ signed
    reach = np.abs(rest).max(axis=0, initial=0.0)
    movable = ~near & (reach > 1e-9 * np.abs(signed).max(axis=0))
    if not movable.any():
        return False
    smaller = Problem(rest[:, movable] / reach[movable], np.zeros((0, len(rest))), SEPARATED)
    return is_separable(smaller.signed, smaller.minimise(Search(np.zeros(len(rest)))).values)


def _objective(margins: Floats, shrunk: Floats) -> float:
    return float(log_loss(margins).sum() + shrunk @ shrunk / 2)


def _step_length(
    margins: Floats, moved: Floats, shrunk: Floats, pulled: Floats, objective: float, gain: float
) -> float:
    """Halve the step until it pays, or double it while it does. 0 if no step pays."""

    def after(length: float) -> float:
        return _objective(margins + length * moved, shrunk + length * pulled)

    length, reached = 1.0, after(1.0)
    # On the loss's exponential tail a full step gains more than the half that Newton expects.
    if objective - reached > 0.55 * gain:
        while length < 8 and (further := after(2 * length)) < reached:
            length, reached = 2 * length, further
        return length
    while not reached < objective - 1e-4 * length * gain:
        length /= 2
        if length < 1e-30:
            return 0.0
        reached = after(length)
    return length
