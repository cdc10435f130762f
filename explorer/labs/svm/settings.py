"""The SVM lab's settings and layers."""

import math
from typing import TYPE_CHECKING, ClassVar, Literal

from explorer.core import formatting, limits
from explorer.core.settings import Choice, ClassChoice, Number, Positions, Toggle, Weights
from explorer.labs.base import Layer
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.lab import LAYERS
from explorer.labs.classification.lift import LiftSettings
from explorer.labs.classification.training.lab import (
    TRAINING_LAYERS,
    TRAINING_SETTINGS,
)
from explorer.labs.classification.training.linear_lab import LinearLab
from explorer.labs.classification.training.settings import LARGE_BATCH
from explorer.labs.common.kernel_width import SIGMA2_RANGE
from explorer.labs.common.methods import when_it_plays
from explorer.labs.common.names import Layers
from explorer.labs.svm.models import (
    SvmModel,
)

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm  # noqa: F401

KernelName = Literal["linear", "polynomial", "gaussian", "landmarks"]

MAX_LANDMARKS = 12  # each has a slider when the weights are set by hand
_MAX_WIDENING = 6  # of an automatic σ²: a wider bump would be nearly flat over the points


def _is_linear(lab: "SvmSettings") -> bool:
    return lab.kernel == "linear"


def _is_polynomial(lab: "SvmSettings") -> bool:
    return lab.kernel == "polynomial"


def _uses_landmarks(lab: "SvmSettings") -> bool:
    return lab.kernel == "landmarks"


def _has_placed_landmarks(lab: "SvmSettings") -> bool:
    return lab.has_placed_landmarks


def _uses_bumps(lab: "SvmSettings") -> bool:
    return lab.uses_bumps


def _has_bump_on_each_point(lab: "SvmSettings") -> bool:
    return lab.uses_bumps and not lab.has_placed_landmarks and not lab.plays


def _is_solved(lab: "SvmSettings") -> bool:
    return lab.is_solved


def _may_be_set_by_hand(lab: "SvmSettings") -> bool:
    return _uses_landmarks(lab) and not lab.plays


def _is_set_by_hand(lab: "SvmSettings") -> bool:
    return not lab.is_trained


class SvmSettings(LinearLab["Svm", SvmModel], LiftSettings):
    kernel: Choice[KernelName] = Choice(
        "Kernel",
        "linear",
        "Gaussian is the standard kernel SVM. Landmarks is a linear SVM on Gaussian features.",
        options={
            "linear": "linear",
            "polynomial": "polynomial",
            "gaussian": "Gaussian (RBF)",
            "landmarks": "landmarks",
        },
        changes_axes=True,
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
        when=_uses_bumps,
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
        when=_is_polynomial,
        changes_axes=True,
    )
    multiclass: Choice[Literal["one-vs-all", "one-vs-one"]] = Choice(
        "Classes",
        "one-vs-all",
        "With three classes or more: an SVM for each class against the rest, or else one for each "
        "pair of classes and a vote, as in LIBSVM and scikit-learn's SVC.",
        options={"one-vs-all": "one-vs-all", "one-vs-one": "one-vs-one"},
        needs_hint=True,
        when=_is_solved,
    )
    pair = ClassChoice(
        "Boundary of",
        0,
        "With one-vs-one, one pair of classes, counted from 1 in LIBSVM's order.",
        high=math.comb(limits.CLASSES, 2),
    )
    landmarks = Positions(
        "Landmarks",
        (),
        "With none placed, every point is a landmark.",
        most=MAX_LANDMARKS,
        when=_uses_landmarks,
    )
    widen_bumps = Toggle(
        "Widen few bumps",
        True,
        "The fewer the landmarks, the larger an automatic σ², so that they reach the points.",
        when=_has_placed_landmarks,
    )
    by_hand = Toggle(
        "Set weights by hand", False, "Instead of fitting them.", when=_may_be_set_by_hand
    )
    hand_weights = Weights("Weights", (), "θ₀, then one weight per landmark.", when=_is_set_by_hand)
    mine = Weights("My boundary", (), "Its θ₀, θ₁ and θ₂, in fitted units.", needs=(Layers.MINE,))
    through_origin = Toggle(
        "Hold my θ₀ at 0", False, "It then turns about the origin.", needs=(Layers.MINE,)
    )
    main_settings = (
        "kernel",
        "c",
        "sigma2",
        "degree",
        "scale",
        *TRAINING_SETTINGS,
        "multiclass",
        "focus",
        "pair",
        "landmarks",
        "by_hand",
        "hand_weights",
        "mine",
        "through_origin",
        "reading",
        "advise_n",
        "advise_d",
    )
    layers: ClassVar = {
        Layers.BEST: LAYERS[Layers.BEST],
        Layers.SHADING: LAYERS[Layers.SHADING],
        Layers.SUPPORTS: Layer(
            "Support vectors",
            "Rings the points on or inside the margin.",
            on=True,
            when=_is_solved,
        ),
        Layers.PULL: Layer(
            "Points that pull",
            "Rings the points inside the margin. They alone move the next step.",
            on=True,
            when=when_it_plays,
        ),
        Layers.MARGINS: Layer("Margins", "The lines where the score is −1 and 1.", on=True),
        Layers.SIGMA: Layer(
            "Size of σ",
            "A ring at distance σ from one point. Hover to choose the point.",
            on=True,
            when=_has_bump_on_each_point,
        ),
        **LAYERS,  # the first two keep their places
        **TRAINING_LAYERS,
        Layers.ALPHAS: Layer(
            "α values", "Each support vector's weight in the fit.", main=False, when=_is_solved
        ),
        Layers.SLACK: Layer(
            "Slack", "How far each point falls short of its margin.", main=False, when=_is_linear
        ),
        Layers.WIDTH: Layer(
            "Margin width", "Measures 1/‖θ‖ on the canvas.", main=False, when=_is_linear
        ),
        Layers.THETA: Layer(
            "θ, projections",
            "θ as an arrow, and each point's p on it.",
            main=False,
            when=_is_linear,
        ),
        Layers.MINE: Layer("My boundary", "Place your own, and see its band.", when=_is_linear),
    }

    @property
    def has_placed_landmarks(self) -> bool:
        return self.kernel == "landmarks" and bool(self.landmarks)

    @property
    def is_trained(self) -> bool:
        return not (self.kernel == "landmarks" and self.by_hand)

    @property
    def is_solved(self) -> bool:
        """Whether the exact fit is on show. It alone has support vectors."""
        return self.is_trained and not self.plays

    @property
    def uses_bumps(self) -> bool:
        """Whether the score is a sum of Gaussian bumps. If not, it is a polynomial."""
        return self.kernel in ("gaussian", "landmarks")

    @property
    def has_kernel_penalty(self) -> bool:
        """Whether θ weighs a bump on each point, at a price of ½θᵀKθ. A run's θ weighs features."""
        return self.kernel == "gaussian" and not self.plays

    @property
    def automatic_batch(self) -> int:
        return 1 if self.kernel == "linear" else LARGE_BATCH

    def sigma2_for(self, training_set: TrainingSet) -> float:
        """The σ² in use: the setting, or the automatic value."""
        return self.sigma2 or self.automatic_sigma2(training_set)

    def automatic_sigma2(self, training_set: TrainingSet) -> float:
        """However few the placed landmarks, their bumps cover about the same area between them."""
        natural = training_set.natural_sigma2
        if not (self.has_placed_landmarks and self.widen_bumps and len(training_set.points)):
            return natural
        widening = min(MAX_LANDMARKS / len(self.landmarks), _MAX_WIDENING)
        return formatting.rounded(widening * natural, 1)
