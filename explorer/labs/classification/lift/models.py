"""What the lift needs to know about the model on show, in either of its labs."""

from dataclasses import replace
from typing import Protocol, cast

import numpy as np

from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift.settings import LiftSettings
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import Floats


class SvmModel(Protocol):
    """An SVM: solved, set by hand, or at one step of a descent."""

    kernel: Kernel
    bias: float
    weights: Floats  # of the landmarks, if it has them


def settings_of(fit: AnyClassifierFit) -> LiftSettings:
    return cast(LiftSettings, fit.lab)


def is_svm(fit: AnyClassifierFit) -> bool:
    return not fit.lab.gives_probability


def svm_of(fit: AnyClassifierFit) -> SvmModel:
    return cast(SvmModel, fit.model)


def target_of(fit: AnyClassifierFit) -> AnyClassifierFit:
    """The exact fit that a descent heads for, or else the fit itself."""
    return replace(fit, models=fit.run.exact.models, run=None) if fit.run else fit


def kernel_of(fit: AnyClassifierFit) -> Kernel:
    """For logistic regression, the kernel that has the same monomials."""
    return svm_of(fit).kernel if is_svm(fit) else Polynomial(fit.lab.values["degree"])


def is_linear(fit: AnyClassifierFit) -> bool:
    return kernel_of(fit) in (Linear(), Polynomial(1))


def sums_bumps(fit: AnyClassifierFit) -> bool:
    return isinstance(kernel_of(fit), Gaussian | Landmarks)


def placed_landmarks(fit: AnyClassifierFit) -> Floats:
    """In fitted units, with shape (k, 2). Other models than a landmark SVM have none."""
    kernel = kernel_of(fit)
    return np.reshape(kernel.centres if isinstance(kernel, Landmarks) else (), (-1, 2))
