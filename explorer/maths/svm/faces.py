"""The best θ and free shares while every other share is held, in floats and in decimals.

With the first free point as the anchor, and an edge from it to each of the others,
θ = pull + edges·β and θ·edges = rises. The pull is what the held shares add up to.
"""

import decimal
import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices, decimals
from explorer.maths.numerics.elimination import pivot
from explorer.maths.svm.features import Features

HARMLESS = 1e-6  # the most that rounding may move a score before decimals take over
EXACT_WORK = 20_000_000  # decimal multiplications for one fit: a few seconds


@dataclass(frozen=True, eq=False)
class Face:
    """`offsets` are what to add to the free shares. With no θ, they are a way that is all gain."""

    theta: Floats | None
    offsets: Floats
    response: Floats | None = None  # of β to the pull
    across: Floats | None = None  # the directions of θ that the edges leave open


class Faces:
    """Solves faces in floats until `exact` is set, and then in decimals."""

    def __init__(
        self,
        phi: Floats,
        signs: Floats,
        c: float,
        source: tuple[Features, Floats] | None = None,
        harmless: float = HARMLESS,
    ) -> None:
        """`source` is the model and the points, if φ is only their features rounded."""
        self.phi, self.signs, self.c, self.source = phi, signs, c, source
        self.sizes, self.harmless = np.abs(phi), harmless
        self.longest = float(np.linalg.norm(self.sizes.max(1)))
        self.exact, self.work = False, 0
        self._summed: Floats = np.zeros(len(signs))  # the shares that `_sum` stands for
        self._sum = decimals(np.zeros(len(phi)))
        self._columns: dict[int, Floats] = {}

    def solve(self, shares: Floats, free: Indices) -> Face | None:
        """The face, or None if it is beyond the arithmetic."""
        rises = self.signs[free[1:]] - self.signs[free[0]]
        if self.exact:
            self.work += (cost := len(free) ** 2 * (len(self.phi) + len(free)) + 5000)
            if cost > EXACT_WORK / 20 or self.work > EXACT_WORK:
                return None
            face = self._in_decimals(shares, free, rises)
        else:
            face = self._in_floats(shares, free, rises)
        return face if np.isfinite(face.offsets).all() else None

    def sure(self, face: Face, shares: Floats, room: Floats) -> bool:
        """Whether rounding could neither move a score nor put a share out of bounds.

        `room` is the distance from each free share to its nearer bound.
        """
        if face.theta is None or face.response is None or face.across is None:
            return True
        amounts, origin = self.c * np.abs(shares), self.source[0].origin if self.source else 0
        noise = 4 * EPSILON * (self.sizes @ amounts + np.abs(origin) * amounts.sum())
        noise += np.abs(face.theta - self.c * (self.phi @ shares))
        if np.linalg.norm(noise) * self.longest <= self.harmless:
            return True
        drift = (noise @ np.abs(face.across)) @ np.abs(face.across.T @ self.phi)
        doubts = np.abs(face.response) @ noise / self.c
        return bool(
            drift.max() <= self.harmless and (np.append(doubts.sum(), doubts) <= room).all()
        )

    def _exact_sum(self, which: Indices, weights: Floats) -> Floats:
        if self.source is None:
            return decimals(self.phi[:, which]) @ weights
        model, points = self.source
        return model.exact_sum(points[which], weights)

    def _in_floats(self, shares: Floats, free: Indices, rises: Floats) -> Face:
        """θ comes from the edges' own axes: the terms of pull + edges·β can be 10⁴⁰ times it."""
        anchor, count = self.phi[:, free[0]], len(rises)
        pull = self.c * (self.phi @ shares - anchor * shares.sum())
        edges = self.phi[:, free[1:]] - anchor[:, None]
        order = np.argsort(-np.abs(edges).max(1, initial=0))  # keeps the small rows accurate
        q, r = np.linalg.qr(edges[order], mode="complete")
        q = q[np.argsort(order)]
        rank = int(np.append(np.abs(r.diagonal()) > 1e-100, False).argmin())
        inverse = np.linalg.inv(r[:rank, :rank])
        if rank < count:
            way = np.concatenate([-inverse @ r[:rank, rank], [1], np.zeros(count - rank - 1)])
            return Face(None, np.append(-way.sum(), way) * (1 if way @ rises >= 0 else -1))
        along, across = q[:, :count], q[:, count:]
        fixed, response = rises @ inverse, inverse @ along.T
        theta = along @ fixed + across @ (pull @ across)
        theta += (rises - theta @ edges) @ response
        offsets = inverse @ (fixed - pull @ along) / self.c
        return Face(theta, np.append(-offsets.sum() - shares.sum(), offsets), response, across)

    def _in_decimals(self, shares: Floats, free: Indices, rises: Floats) -> Face:
        """The normal equations, with digits to spare. A faint ridge deals with dependent edges."""
        stiffness = max(math.log10(self.c) + 2 * math.log10(self.longest + 1), 0)
        with decimal.localcontext(prec=90 + 2 * int(stiffness)):
            c, changed = decimals(self.c), (shares != self._summed).nonzero()[0]
            total = decimals(shares[shares % 1 != 0]).sum() + int(shares[shares % 1 == 0].sum())
            for part in np.array_split(changed, 1 + len(changed) // 1000):
                change = decimals(shares[part]) - decimals(self._summed[part])
                self._sum += self._exact_sum(part, change)
            self._summed = shares.copy()
            for i in set(free) - set(self._columns):
                self._columns[i] = self._exact_sum(np.array([i]), decimals([1]))
            columns = np.array([self._columns[i] for i in free])
            pull, edges = self._sum - columns[0] * total, columns[1:] - columns[0]
            gram = edges @ edges.T + decimals(np.eye(len(rises)) * 1e-40) / c
            table = np.vstack([gram, decimals(rises) / c - edges @ pull])
            for k in range(len(rises)):
                pivot(table[k:], 0, k)
            offsets = table[-1]
            theta = c * (pull + offsets @ edges)
            return Face(
                theta.astype(float), np.append(-offsets.sum() - total, offsets).astype(float)
            )
