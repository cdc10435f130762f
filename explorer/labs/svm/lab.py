"""The SVM lab: its settings, and what goes on the canvas for each kernel."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout
from explorer.core.settings import Choice, Number, Positions, Toggle, Weights
from explorer.labs.base import Layer, Panel
from explorer.labs.classification import panels
from explorer.labs.classification.advice import can_lower, can_raise
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.lab import LAYERS, PANELS, ClassifierLab
from explorer.labs.classification.regions import regions
from explorer.labs.classification.scripts.svm import svm_script
from explorer.labs.classification.weights import user_weights
from explorer.labs.common.kernel_width import SIGMA2_RANGE, sigma2_hint
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import CannotFit, require_at_most
from explorer.labs.svm import explicit, grid_search, margins, my_boundary
from explorer.labs.svm.landmarks import bump, landmark_marks, set_by_hand
from explorer.labs.svm.readouts import svm_readouts
from explorer.maths.features import Scaling
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm

_MOST_LANDMARKS = 12
_KERNELS = {
    "linear": r"f(x) = \theta_0 + \theta^T x",
    "polynomial": r"K(x, z) = (x \cdot z + 1)^{d}",
    "gaussian": r"K(x, z) = e^{-\|x - z\|^2 / 2\sigma^2}",
    "landmarks": r"f(x) = \theta_0 + \sum_j \theta_j \, "
    r"e^{-\|x - {\color{mine} l_j}\|^2 / 2\sigma^2}",
}


def _linear(lab: Any) -> bool:
    return bool(lab.kernel == "linear")


def _bumps(lab: Any) -> bool:
    return lab.kernel in ("gaussian", "landmarks")


def _has_landmarks(lab: Any) -> bool:
    return bool(lab.kernel == "landmarks")


def _fitted(lab: Any) -> bool:
    return not (_has_landmarks(lab) and lab.by_hand)


def _has_slope(fit: ClassifierFit) -> bool:
    """Whether θ is more than rounding, and its square is large enough to divide by."""
    return fit.model.penalty > 1e-200 and not explicit.printed(fit).is_flat


class Svm(ClassifierLab):
    name = "svm"
    title = "SVM"
    help = "Find the boundary with the widest margin, straight or through a kernel."
    loss_role = "hinge"
    kernel = Choice(
        "Kernel",
        "linear",
        "Gaussian is the standard kernel SVM. Landmarks is a linear SVM on Gaussian features.",
        options={
            "linear": "linear",
            "polynomial": "polynomial",
            "gaussian": "Gaussian",
            "landmarks": "landmarks",
        },
    )
    c = Number(
        "Cost C",
        1.0,
        "The price of a point inside the margin. A high C narrows the margin to avoid them.",
        low=1e-8,
        high=1e10,
        slider=(1e-3, 1e4),
        log=True,
    )
    sigma2: Number[float | None] = Number(
        "Width σ²",
        None,
        "The width of each Gaussian bump. Auto follows the spread of the points.",
        when=_bumps,
        **SIGMA2_RANGE,
    )
    degree = Number(
        "Degree",
        2,
        "The power in the polynomial kernel.",
        low=1,
        high=limits.DEGREE,
        slider=(1, 8),
        whole=True,
        when=lambda lab: lab.kernel == "polynomial",
    )
    landmarks = Positions(
        "Landmarks",
        (),
        "With none placed, every point is a landmark.",
        most=_MOST_LANDMARKS,
        when=_has_landmarks,
    )
    by_hand = Toggle("Set weights by hand", False, "Instead of fitting them.", when=_has_landmarks)
    hand_weights = Weights(
        "Weights", (), "θ₀, then one weight a landmark.", when=lambda lab: not _fitted(lab)
    )
    mine = Weights("My boundary", (), "Its θ₀, θ₁ and θ₂, in fitted units.", needs=(Layers.MINE,))
    through_origin = Toggle(
        "Hold my θ₀ at 0", False, "It then turns about the origin.", needs=(Layers.MINE,)
    )
    main_settings = (
        *("kernel", "c", "sigma2", "degree", "scale", "focus", "landmarks", "by_hand"),
        *("hand_weights", "mine", "through_origin", "reading", "advise_n", "advise_d"),
    )
    layers: ClassVar = LAYERS | {
        Layers.MARGINS: Layer("Margins", "The lines where the score is −1 and 1.", on=True),
        Layers.SUPPORTS: Layer(
            "Support vectors", "Rings the points with y·f ≤ 1.", on=True, when=_fitted
        ),
        Layers.ALPHAS: Layer("α values", "Each support vector's weight in the fit.", when=_fitted),
        Layers.SLACK: Layer("Slack", "How far each point falls short of its margin.", when=_linear),
        Layers.WIDTH: Layer("Margin width", "Measures 1/‖θ‖ on the canvas.", when=_linear),
        Layers.THETA: Layer(
            "θ, projections", "θ as an arrow, and each point's p on it.", when=_linear
        ),
        Layers.MINE: Layer("My boundary", "Place your own, and see its band.", when=_linear),
    }
    panels: ClassVar = {
        Panels.LOSSES: Panel("Losses", partial(panels.losses, own="hinge"), width_share=0.37),
        Panels.OBJECTIVE: Panel("Objective", panels.objective),
        Panels.FEATURES: Panel("Features", explicit.features_figure),
        Panels.BUMP: Panel("One bump in 3-D", bump),
        Panels.MAP: Panel("C × σ² map", grid_search.grid_search_map),
    } | PANELS
    default_panels = (Panels.LOSSES,)

    def width(self, fit: ClassifierFit) -> float:
        return self.sigma2 or fit.natural_sigma2

    def classes_of(self, points: Points) -> tuple[int, ...]:
        if _fitted(self):
            return super().classes_of(points)
        if not self.landmarks:
            raise CannotFit(
                "needs-landmarks", "Place a landmark with the ★ tool to give it a weight."
            )
        used = np.flatnonzero(np.bincount(points.training.classes)).tolist()
        if len(used) > 2:
            raise CannotFit("needs-two-classes", "Weights set by hand tell just two classes apart.")
        return tuple(used) if len(used) == 2 else (0, max([1, *used]))

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        kernel: Kernel = Linear()
        if self.kernel == "landmarks":
            centres = scaling.apply(np.reshape(self.landmarks, (-1, 2)))
            kernel = Landmarks(self.sigma2 or sigma2, tuple(map(tuple, centres)))
            if self.by_hand:
                return partial(set_by_hand, kernel=kernel, c=self.c, given=self.hand_weights)
            if not self.landmarks:
                require_at_most(
                    limits.DENSE_KERNEL_POINTS, training, "With every point a landmark, it"
                )
        elif self.kernel != "linear":
            kernel = Gaussian(self.sigma2 or sigma2) if _bumps(self) else Polynomial(self.degree)
            require_at_most(limits.KERNEL_SVM_POINTS, training, "A kernel SVM")
        return partial(fit_svm, kernel=kernel, c=self.c)

    def boundary(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
        levels = (-1.0, 1.0) if Layers.MARGINS in context else ()
        sigma2 = self.width(fit) if _bumps(self) else None
        return regions(fit, context, lambda size: size / (size + 0.6), levels, sigma2)

    def extras(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
        if _has_landmarks(self) and self.landmarks:
            yield from landmark_marks(fit)
        if fit.focus is None:
            return
        if Layers.BEST in context and Layers.SUPPORTS in context:
            yield from margins.support_marks(fit, context)
        if Layers.MINE in context:
            yield from my_boundary.my_marks(fit, context)
            theta, bias = my_boundary.my_weights(fit)
        elif _linear(self) and Layers.BEST in context and _has_slope(fit):
            theta, bias = fit.model.weights, fit.model.bias
        else:
            return
        if Layers.SLACK in context:
            yield from margins.slack_marks(fit, theta, bias)
        if Layers.WIDTH in context:
            yield from margins.width_marks(fit, theta, bias)
        if Layers.THETA in context:
            yield from margins.theta_marks(
                fit, context, theta, "mine" if Layers.MINE in context else "boundary"
            )

    def terms(self, fit: ClassifierFit) -> list[tuple[str, float]]:
        return [("C·A = C·Σ hinge", self.c * fit.model.hinge), ("B = ½‖θ‖²", fit.model.penalty)]

    def readouts(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Readout]:
        yield from svm_readouts(fit, context, _fitted(self))
        yield from super().readouts(fit, context)

    def simpler(self, fit: ClassifierFit) -> dict[str, bool]:
        widest = sigma2_hint(fit.natural_sigma2).spans[0][1]
        return {
            "a lower C": can_lower(self, "c"),
            "a larger σ²": _bumps(self) and self.width(fit) < widest,
            "a lower degree": self.kernel == "polynomial" and can_lower(self, "degree"),
        }

    def richer(self, fit: ClassifierFit) -> dict[str, bool]:
        narrowest = sigma2_hint(fit.natural_sigma2).spans[0][0]
        placed = len(self.landmarks) if _has_landmarks(self) else 0
        return {
            "a higher C": not _linear(self) and can_raise(self, "c"),
            "a smaller σ²": _bumps(self) and self.width(fit) > narrowest,
            "a higher degree": self.kernel == "polynomial" and can_raise(self, "degree"),
            "more landmarks": 0 < placed < _MOST_LANDMARKS,
            "a curved kernel": _linear(self) and len(fit.training) <= limits.KERNEL_SVM_POINTS,
        }

    @property
    def is_fitted(self) -> bool:
        return _fitted(self)

    def hints(self, fit: ClassifierFit, context: DrawContext) -> dict[str, ControlHint]:
        hints = super().hints(fit, context) | {"sigma2": sigma2_hint(fit.natural_sigma2)}
        names = [formatting.indexed("θ", j) for j in range(13)]
        if not _fitted(self):
            weights = [fit.model.bias, *fit.model.weights]
            hints["hand_weights"] = ControlHint(
                weights, names[: len(weights)], [(-2.0, 2.0)] * len(weights)
            )
        if Layers.MINE in context:
            theta, bias = my_boundary.my_weights(fit)
            slope = formatting.rounded(4 / (fit.inputs.std(axis=0).max() or 1.0), 1)
            shift = formatting.rounded(4 + slope * np.abs(fit.inputs.mean(axis=0)).sum(), 1)
            spans = [(-shift, shift), (-slope, slope), (-slope, slope)]
            hints["mine"] = ControlHint([bias, *theta], names[:3], spans)
        return hints

    def refine(self, fit: ClassifierFit, context: DrawContext, seconds: float) -> bool:
        wanted = Panels.MAP in context and len(np.unique(fit.training.classes)) > 1
        return wanted and grid_search.grid_search_of(fit).advance(seconds)

    def json_result(self, fit: ClassifierFit) -> dict[str, Any]:
        answer = super().json_result(fit)
        if _linear(self):
            weights = [user_weights(fit, model, explicit.monomials(fit)) for model in fit.models]
            answer["weights"] = self.each(fit, weights)
        if _bumps(self):
            answer["sigma2"] = self.width(fit)
        return answer

    def script(self, fit: ClassifierFit) -> str:
        return svm_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        hinge = r"{\color{hinge} A = \sum_i \max(0, 1 - y_i f(x_i))}"
        objective = r"\min \; C \, {\color{hinge} A} + \frac{1}{2} \|\theta\|^2"
        model = _KERNELS[self.kernel].replace("{d}", f"{{{self.degree}}}")
        return (model, hinge, objective) if _fitted(self) else (model,)

    @property
    def summary(self) -> str:
        text = f"{self.kernel.replace('gauss', 'Gauss').removesuffix('s')} SVM"
        text += f", C = {formatting.number(self.c, 3)}" if _fitted(self) else ", set by hand"
        if _bumps(self) and self.sigma2:
            text += f", σ² = {formatting.number(self.sigma2, 3)}"
        return text + f", degree {self.degree}" * (self.kernel == "polynomial")
