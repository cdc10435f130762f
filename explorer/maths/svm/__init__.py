"""The soft-margin support vector machine (Cortes and Vapnik, 1995).

For points xᵢ with signs yᵢ = ±1, it finds the score f(x) = θ·φ(x) + b that solves

    minimise  ½‖θ‖² + C·Σ max(0, 1 − yᵢf(xᵢ))

Start with `dual.py`, which states the problem that the solvers work on, and then `fit.py`.
There are two solvers, and the kernel decides which one runs:

- `explicit/active_set.py`, where φ has few enough features to write out;
- `rbf/working_set.py`, where f is a sum of many Gaussians.

docs/svm-solver.md walks through both.
"""

from explorer.maths.svm.fit import fit_svm
from explorer.maths.svm.result import SvmFit

__all__ = ["SvmFit", "fit_svm"]
