"""The SVM lab: its settings, and what goes on the canvas for each kernel."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer import limits, wording
from explorer.figures import Hint, Mark, Readout
from explorer.labs.classify import panels
from explorer.labs.classify.advice import can_lower, can_raise
from explorer.labs.classify.fit import ClassFit
from explorer.labs.classify.lab import LAYERS, PANELS, ClassifierLab
from explorer.labs.classify.regions import regions
from explorer.labs.classify.scripts.svm import svm_script
from explorer.labs.classify.weights import user_weights
from explorer.labs.lab import Layer, Panel, Trouble, require_at_most
from explorer.labs.svm import explicit, margins, my_boundary, survey
from explorer.labs.svm.landmarks import bump, landmark_marks, set_by_hand
from explorer.labs.svm.readouts import svm_readouts
from explorer.labs.width import SIGMA2_RANGE, sigma2_hint
from explorer.maths.features import Scaling
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm
from explorer.points import Points
from explorer.settings import Choice, Number, Places, Toggle, Weights
from explorer.view import Look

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


def _has_slope(fit: ClassFit) -> bool:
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
    landmarks = Places(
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
    mine = Weights("My boundary", (), "Its θ₀, θ₁ and θ₂, in fitted units.", needs=("mine",))
    through_origin = Toggle(
        "Hold my θ₀ at 0", False, "It then turns about the origin.", needs=("mine",)
    )
    front = (
        *("kernel", "c", "sigma2", "degree", "scale", "focus", "landmarks", "by_hand"),
        *("hand_weights", "mine", "through_origin", "reading", "advise_n", "advise_d"),
    )
    layers: ClassVar = LAYERS | {
        "margins": Layer("Margins", "The lines where the score is −1 and 1.", on=True),
        "supports": Layer("Support vectors", "Rings the points with y·f ≤ 1.", True, _fitted),
        "alphas": Layer("α values", "Each support vector's weight in the fit.", when=_fitted),
        "slack": Layer("Slack", "How far each point falls short of its margin.", when=_linear),
        "width": Layer("Margin width", "Measures 1/‖θ‖ on the canvas.", when=_linear),
        "theta": Layer("θ, projections", "θ as an arrow, and each point's p on it.", when=_linear),
        "mine": Layer("My boundary", "Place your own, and see its band.", when=_linear),
    }
    panels: ClassVar = {
        "losses": Panel("Losses", partial(panels.losses, own="hinge"), 0.37),
        "objective": Panel("Objective", panels.objective),
        "features": Panel("Features", explicit.features_figure),
        "bump": Panel("One bump in 3-D", bump),
        "map": Panel("C × σ² map", survey.survey_map),
    } | PANELS
    first_panels = ("losses",)

    def width(self, fit: ClassFit) -> float:
        return self.sigma2 or fit.natural_sigma2

    def classes_of(self, points: Points) -> tuple[int, ...]:
        if _fitted(self):
            return super().classes_of(points)
        if not self.landmarks:
            raise Trouble(
                "needs-landmarks", "Place a landmark with the ★ tool to give it a weight."
            )
        used = np.flatnonzero(np.bincount(points.training.classes)).tolist()
        if len(used) > 2:
            raise Trouble("needs-two-classes", "Weights set by hand tell just two classes apart.")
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

    def boundary(self, fit: ClassFit, look: Look) -> Iterator[Mark]:
        levels = (-1.0, 1.0) if "margins" in look else ()
        sigma2 = self.width(fit) if _bumps(self) else None
        return regions(fit, look, lambda size: size / (size + 0.6), levels, sigma2)

    def extras(self, fit: ClassFit, look: Look) -> Iterator[Mark]:
        if _has_landmarks(self) and self.landmarks:
            yield from landmark_marks(fit)
        if fit.focus is None:
            return
        if "best" in look and "supports" in look:
            yield from margins.support_marks(fit, look)
        if "mine" in look:
            yield from my_boundary.my_marks(fit, look)
            theta, bias = my_boundary.my_weights(fit)
        elif _linear(self) and "best" in look and _has_slope(fit):
            theta, bias = fit.model.weights, fit.model.bias
        else:
            return
        if "slack" in look:
            yield from margins.slack_marks(fit, theta, bias)
        if "width" in look:
            yield from margins.width_marks(fit, theta, bias)
        if "theta" in look:
            yield from margins.theta_marks(
                fit, look, theta, "mine" if "mine" in look else "boundary"
            )

    def terms(self, fit: ClassFit) -> list[tuple[str, float]]:
        return [("C·A = C·Σ hinge", self.c * fit.model.hinge), ("B = ½‖θ‖²", fit.model.penalty)]

    def readouts(self, fit: ClassFit, look: Look) -> Iterator[Readout]:
        yield from svm_readouts(fit, look, _fitted(self))
        yield from super().readouts(fit, look)

    def simpler(self, fit: ClassFit) -> dict[str, bool]:
        widest = sigma2_hint(fit.natural_sigma2).spans[0][1]
        return {
            "a lower C": can_lower(self, "c"),
            "a larger σ²": _bumps(self) and self.width(fit) < widest,
            "a lower degree": self.kernel == "polynomial" and can_lower(self, "degree"),
        }

    def richer(self, fit: ClassFit) -> dict[str, bool]:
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

    def hints(self, fit: ClassFit, look: Look) -> dict[str, Hint]:
        hints = super().hints(fit, look) | {"sigma2": sigma2_hint(fit.natural_sigma2)}
        names = [wording.indexed("θ", j) for j in range(13)]
        if not _fitted(self):
            weights = [fit.model.bias, *fit.model.weights]
            hints["hand_weights"] = Hint(
                weights, names[: len(weights)], [(-2.0, 2.0)] * len(weights)
            )
        if "mine" in look:
            theta, bias = my_boundary.my_weights(fit)
            slope = wording.rounded(4 / (fit.inputs.std(axis=0).max() or 1.0), 1)
            shift = wording.rounded(4 + slope * np.abs(fit.inputs.mean(axis=0)).sum(), 1)
            spans = [(-shift, shift), (-slope, slope), (-slope, slope)]
            hints["mine"] = Hint([bias, *theta], names[:3], spans)
        return hints

    def refine(self, fit: ClassFit, look: Look, seconds: float) -> bool:
        wanted = "map" in look and len(np.unique(fit.training.classes)) > 1
        return wanted and survey.survey_of(fit).advance(seconds)

    def answer(self, fit: ClassFit) -> dict[str, Any]:
        answer = super().answer(fit)
        if _linear(self):
            weights = [user_weights(fit, model, explicit.monomials(fit)) for model in fit.models]
            answer["weights"] = self.each(fit, weights)
        if _bumps(self):
            answer["sigma2"] = self.width(fit)
        return answer

    def script(self, fit: ClassFit) -> str:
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
        text += f", C = {wording.number(self.c, 3)}" if _fitted(self) else ", set by hand"
        if _bumps(self) and self.sigma2:
            text += f", σ² = {wording.number(self.sigma2, 3)}"
        return text + f", degree {self.degree}" * (self.kernel == "polynomial")
