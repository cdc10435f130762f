"""The models, on NumPy alone: arrays in, frozen results out. A point is a row.

Each model's file opens with its problem. Start with `least_squares`, then `bowl`, `optimisers` and
`descent`. What keeps awkward inputs accurate is in `numerics`, which you can skip.
"""

from explorer.maths.bowl import Bowl
from explorer.maths.descent import Run, descend
from explorer.maths.double_well import descend_valleys
from explorer.maths.features import Monomials, Scaling
from explorer.maths.kernel_regression import fit_kernel_regression
from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.least_squares import LeastSquaresFit, errors_by_degree, fit_least_squares
from explorer.maths.logistic import LogisticFit, fit_logistic, log_loss, sigmoid
from explorer.maths.margin_loss import HINGE, LOGISTIC, MarginObjective
from explorer.maths.memoriser import memorise
from explorer.maths.network import NetworkFit, fit_network
from explorer.maths.projection import ProjectionPicture, rn_picture
from explorer.maths.sgd_error import rms_gaps
from explorer.maths.svm import SvmFit, fit_svm
from explorer.maths.validation import confusion, stratified_folds

__all__ = [
    "HINGE",
    "LOGISTIC",
    "Bowl",
    "Gaussian",
    "Landmarks",
    "LeastSquaresFit",
    "Linear",
    "LogisticFit",
    "MarginObjective",
    "Monomials",
    "NetworkFit",
    "Polynomial",
    "ProjectionPicture",
    "Run",
    "Scaling",
    "SvmFit",
    "confusion",
    "descend",
    "descend_valleys",
    "errors_by_degree",
    "fit_kernel_regression",
    "fit_least_squares",
    "fit_logistic",
    "fit_network",
    "fit_svm",
    "log_loss",
    "memorise",
    "rms_gaps",
    "rn_picture",
    "sigmoid",
    "stratified_folds",
]
