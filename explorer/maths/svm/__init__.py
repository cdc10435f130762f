"""The support vector machine: minimise C·Σ max(0, 1 − y·f(x)) + ½‖θ‖², with a free intercept."""

from explorer.maths.svm.fit import SvmFit, fit_svm

__all__ = ["SvmFit", "fit_svm"]
