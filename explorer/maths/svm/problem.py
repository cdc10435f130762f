"""The arguments of an SVM fit, checked."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.maths.kernels import Kernel
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError
from explorer.maths.svm.result import SvmFit


@dataclass(frozen=True, eq=False)
class SvmProblem:
    points: Floats  # (n, 2)
    signs: Floats  # (n,): y, each +1 or −1
    kernel: Kernel
    c: float

    @classmethod
    def checked(cls, points: Floats, signs: Floats, kernel: Kernel, c: float) -> Self:
        """The problem, with its own copies of the arrays. Bad arguments raise ValueError."""
        points = np.array(points, float)
        signs = np.array(signs, float)
        c = float(c)
        if points.shape[1:] != (2,) or signs.shape != points.shape[:1]:
            raise ValueError("An SVM needs points of shape n×2 and one sign for each.")
        if not np.abs(points).max(initial=0) <= 1e150:
            raise RangeError("Coordinates must be finite numbers, no larger than 1e150.")
        if (np.abs(signs) != 1).any():
            raise ValueError("Every sign must be +1 or −1.")
        if abs(signs.sum()) == len(signs):
            raise ValueError("An SVM needs points of both classes.")
        if not 1e-30 <= c <= 1e30:
            raise ValueError("C must be a positive number, from 1e-30 to 1e30.")
        if not isinstance(kernel, Kernel):
            raise ValueError("The kernel must be Linear, Polynomial, Gaussian or Landmarks.")
        return cls(points, signs, kernel, c)

    def matches(self, fit: SvmFit) -> bool:
        """Whether `fit` was made for this very problem."""
        return (
            self.kernel == fit.kernel
            and self.c == fit.c
            and np.array_equal(self.points, fit.points)
            and np.array_equal(self.signs, fit.signs)
        )
