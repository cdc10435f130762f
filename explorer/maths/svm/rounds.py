"""The fit for sums of bumps, by rounds on a working set.

A round takes the free points and the worst violator of each neighbourhood, improves their shares,
and then updates every score at once. Rough rounds come first, while very many shares are wrong.
"""

import math
from collections.abc import Generator, Iterator
from typing import TypeVar

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices
from explorer.maths.svm.dual import LOOSEST, TOLERANCE, Box, Estimate
from explorer.maths.svm.factor import Factor
from explorer.maths.svm.models import Gram
from explorer.maths.svm.polish import polish
from explorer.maths.svm.steps import Steps, coarse_start, gradient_steps, newton_steps

MOST_MEMBERS = 2000
MOST_STALLS = 12

T = TypeVar("T")


class Rounds:
    """One problem's solver. Its factor can serve the next problem too."""

    def __init__(self, gram: Gram, signs: Floats, c: float, shares: Floats, factor: Factor) -> None:
        self.gram, self.signs, self.c, self.factor = gram, signs, c, factor
        self.box, self.first_shares = Box(signs), shares
        self.least_ridge = 1e-13 * self.gram.height
        quarter = np.ptp(gram.points[gram.sample], axis=0).max() / 4
        self.reach = min(math.sqrt(gram.bump.sigma2), quarter or math.inf)

    def __iter__(self) -> Iterator[Estimate]:
        box, c, n, shares = self.box, self.c, len(self.signs), self.first_shares
        box.balance(shares)
        theta, raw = self.gram.times(c * shares)
        travelled, rough, stalls, stalled = np.abs(shares).sum(), True, 0, False
        for count in range(1000 + n // 4):
            total, rounding = np.abs(shares).sum(), EPSILON * c * self.gram.height
            tolerance = TOLERANCE + rounding * total
            now = Estimate(shares, theta, raw, c * float(shares @ raw) / 2, min(tolerance, LOOSEST))
            yield now
            free, residuals = box.free(shares), self.signs - raw
            pair = box.extremes(shares, residuals)
            miss = residuals[pair[0]] - residuals[pair[1]]
            if miss <= tolerance or stalls > MOST_STALLS:
                if rounding * travelled <= 10 * tolerance:
                    noise = rounding * float(np.linalg.norm(shares))
                    yield from polish(self.gram, self.signs, c, now, max(miss, noise))
                    return
                (theta, raw), travelled = self.gram.times(c * shares), total  # undo the drift
                continue

            residuals -= residuals[free if len(free) else pair].mean()
            violations = box.violations(shares, residuals)
            violations[free] = 0
            violators = (violations > tolerance / 2).nonzero()[0]
            violators = violators[np.argsort(-violations[violators])]
            typical = violations[violators].sum() / max(len(violators), 1)
            # Gradient steps pay while many shares are far off, unless C makes the way too long.
            least = max(0.005 if count else 0.3, c * self.gram.height / 25_000)
            rough = rough and len(violators) > 60 and typical > least and count < 40 + n // 100
            violators = self._scattered(violators, residuals, 0.5 if rough else 1, count)
            # After an edit, most violators are gone once the free points are back on the margin.
            most = min(max(800 - len(free), 120), 400) if rough else 400 if count else 2
            violators = violators[:most]
            members = pair if stalled else self._at_most(np.append(free, violators), residuals)

            new = None
            if count == 1 and typical > 0.3 and n >= 500 and not self.gram.landmarks:
                new = yield from _pausing(coarse_start(self.gram, self.signs, c, self.reach), now)
            restarted = new is not None
            if new is None:
                new = shares.copy()
                if rough:
                    matrix = self.gram.block(members, members)
                    steps = gradient_steps(
                        matrix, *self._part(members, now, residuals), typical / c
                    )
                else:
                    ridge = typical / c if len(violators) > 30 else 0
                    steps = self._exact_steps(members, now, residuals, ridge)
                new[members] = yield from _pausing(steps, now)
            rough = rough and not restarted
            box.balance(new)
            yield now
            change = new - shares
            more_theta, more_raw = self.gram.times(c * change)
            theta = theta + more_theta if self.gram.landmarks else c * new
            shares, raw, travelled = new, raw + more_raw, travelled + np.abs(change).sum()
            # The most violating pair always gains, so it follows a round that did not.
            if stalled := not (restarted or change @ (residuals - more_raw / 2) > 0):
                stalls, rough, self.factor = stalls + 1, False, Factor()

    def _scattered(self, ranked: Indices, residuals: Floats, cell: float, count: int) -> Indices:
        """The worst violator each way in each cell of a shifting grid. Others would add little."""
        cells = np.floor(self.gram.points[ranked] / (cell * self.reach) + 0.618 * count) % 4096
        firsts = np.unique(cells @ [2, 8192] + (residuals[ranked] > 0), return_index=True)[1]
        return ranked[np.sort(firsts)]

    def _at_most(self, members: Indices, residuals: Floats) -> Indices:
        """Of too many members, those near the worst one, and the worst few elsewhere."""
        if len(members) <= MOST_MEMBERS:
            return members
        ranked = members[np.argsort(residuals[members])]
        worst = members[np.abs(residuals[members]).argmax()]
        distances = np.abs(self.gram.points[members] - self.gram.points[worst]).max(1)
        return np.unique(np.r_[members[np.argsort(distances)[:500]], ranked[:200], ranked[-200:]])

    def _part(
        self, members: Indices, now: Estimate, residuals: Floats
    ) -> tuple[Floats, Floats, Floats, Floats]:
        low, high = self.box.low[members], self.box.high[members]
        return now.shares[members], residuals[members] / self.c, low, high

    def _exact_steps(
        self, members: Indices, now: Estimate, residuals: Floats, ridge: float
    ) -> Steps:
        """Bring the factor to these members, then step. A ridge damps steps, not the optimum."""
        ridge, missing = max(ridge, self.least_ridge), np.zeros(len(self.signs), bool)
        missing[members] = True
        factor = self.factor
        factor = factor.keeping(missing[factor.members] & (factor.ridges <= 30 * ridge))
        missing[factor.members] = False
        while len(new := missing.nonzero()[0][:128]):
            rows = self.gram.block(new, np.append(factor.members, new))
            try:
                factor, missing[new] = factor.adding(new, rows, np.full(len(new), ridge)), False
            except np.linalg.LinAlgError:  # rounding has outgrown the ridge
                self.least_ridge *= 4
                factor, missing[members], ridge = Factor(), True, max(ridge, self.least_ridge)
            self.factor = factor
            yield
        self.factor, shares = factor, now.shares.copy()
        part = self._part(factor.members, now, residuals)
        shares[factor.members] = yield from newton_steps(factor.root, *part)
        return shares[members]


def _pausing(steps: Generator[None, None, T], now: Estimate) -> Generator[Estimate, None, T]:
    """Run the steps, offering the last complete estimate wherever they could pause."""
    try:
        while True:
            next(steps)
            yield now
    except StopIteration as finished:
        return finished.value
