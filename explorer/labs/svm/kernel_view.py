"""The Gaussian kernel about one of an SVM's points, or about its first landmark."""

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.classification.inputs import first_inputs
from explorer.labs.common.kernel_view import KernelView
from explorer.labs.svm.models import SvmLabFit


def kernel_view(fit: SvmLabFit) -> KernelView:
    lab = fit.lab
    return KernelView(
        points=fit.points,
        predicts=lab.predicts,
        inputs=fit.inputs[:, : fit.width],
        scaling=first_inputs(fit.scaling, fit.width),
        units_suffix=fit.units_suffix,
        sigma2=lab.sigma2_for(fit.training_set),
        natural_sigma2=fit.training_set.natural_sigma2,
        landmark=np.array(lab.landmarks[0]) if lab.has_placed_landmarks else None,
    )


def kernel_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    if not fit.lab.uses_bumps:
        return Figure(note="This view shows the Gaussian (RBF) kernel. Choose it under “Kernel”.")
    return kernel_view(fit).figure(context)
