"""The support vector machine: minimise C·Σ max(0, 1 − y·f(x)) + ½‖θ‖², with a free intercept."""

from explorer.maths.svm.fit import fit_svm
from explorer.maths.svm.result import SvmFit

__all__ = ["SvmFit", "fit_svm"]
