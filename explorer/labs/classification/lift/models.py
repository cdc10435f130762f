"""What the lift needs to know about the model on show, in either of its labs."""

import numpy as np

from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift.settings import LiftSettings
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import Floats


def settings_of(fit: AnyClassifierFit) -> LiftSettings:
    assert isinstance(fit.lab, LiftSettings)
    return fit.lab


def is_svm(fit: AnyClassifierFit) -> bool:
    return not fit.lab.gives_probability


def kernel_of(fit: AnyClassifierFit) -> Kernel:
    """For logistic regression, the kernel that has the same monomials."""
    return getattr(fit.model, "kernel", None) or Polynomial(fit.lab.values["degree"])


def is_linear(fit: AnyClassifierFit) -> bool:
    return kernel_of(fit) in (Linear(), Polynomial(1))


def sums_bumps(fit: AnyClassifierFit) -> bool:
    return isinstance(kernel_of(fit), Gaussian | Landmarks)


def placed_landmarks(fit: AnyClassifierFit) -> Floats:
    """In fitted units, with shape (k, 2). Other models than a landmark SVM have none."""
    kernel = kernel_of(fit)
    return np.reshape(kernel.centres if isinstance(kernel, Landmarks) else (), (-1, 2))


def bias_of(fit: AnyClassifierFit) -> float:
    """An SVM's intercept."""
    return float(getattr(fit.model, "bias"))  # noqa: B009


def landmark_weights(fit: AnyClassifierFit) -> Floats:
    return np.asarray(getattr(fit.model, "weights"))  # noqa: B009


def dual_coefficients(fit: AnyClassifierFit) -> Floats | None:
    """y·α for each training point, if the model is a sum over support vectors."""
    alpha = getattr(fit.model, "alpha", None)
    return None if alpha is None else fit.signs * alpha
