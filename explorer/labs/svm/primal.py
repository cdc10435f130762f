"""An SVM as descent sees it: the hinge loss, on features whose dot product is the kernel."""

from functools import partial

import numpy as np

from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.training.features import (
    Features,
    KernelFeatures,
    LandmarkFeatures,
    PolynomialFeatures,
)
from explorer.labs.classification.training.linear import LinearProblem
from explorer.labs.svm.models import theta_of
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Polynomial
from explorer.maths.margin_loss import HINGE
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm import SvmFit


def primal_problem(
    training_set: TrainingSet, kernel: Kernel, c: float, held: Features | None
) -> LinearProblem:
    problem = partial(LinearProblem, loss=HINGE, cost=c, ridge=1.0, kernel=kernel)
    if isinstance(kernel, Gaussian):
        features = KernelFeatures.of(training_set, kernel, held)
        return problem(features, theta_of=partial(_kernel_theta, features))
    if isinstance(kernel, Landmarks):
        centres = np.array(kernel.centres) if kernel.centres else training_set.inputs
        bumps = LandmarkFeatures(training_set, Gaussian(kernel.sigma2), centres)
        return problem(bumps, theta_of=_landmark_theta)
    degree = kernel.degree if isinstance(kernel, Polynomial) else 1
    monomials = PolynomialFeatures.of_kernel(training_set, degree)
    return problem(monomials, theta_of=monomials.theta_of)


def _kernel_theta(features: KernelFeatures, exact: SvmFit) -> Floats:
    """θ = Σ y·α·φ(x)."""
    return np.append(exact.bias, features.factor.rows @ (exact.signs * exact.alpha))


def _landmark_theta(exact: SvmFit) -> Floats:
    return np.append(exact.bias, theta_of(exact))
