"""What can be chosen about a descent."""

from typing import Literal

from explorer.core import limits
from explorer.core.settings import Choice, Number, Toggle
from explorer.labs.common.methods import (
    METHOD_TITLES,
    Method,
    UpdateRule,
    batch_setting,
    decay_setting,
    momentum_setting,
    rate_setting,
    steps_setting,
)
from explorer.labs.common.names import Panels
from explorer.labs.common.settings import SCALE, SEED
from explorer.labs.descent.automatic import needs_scaling
from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.rivals import RIVAL_METHODS, Rivals
from explorer.labs.least_squares.lab import RIDGE, LeastSquaresLab
from explorer.labs.least_squares.problem import Loss
from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats


def _cost_setting(label: str, help: str, *, slider_end: float) -> Number[int | None]:
    """A size for the Costs view. On auto it is that of the problem on the canvas."""
    return Number(
        label,
        None,
        help,
        low=1,
        high=1e15,
        slider=(1, slider_end),
        log=True,
        whole=True,
        needs=(Panels.COSTS,),
    )


class DescentSettings(LeastSquaresLab[DescentFit]):
    """The settings of `Descent`, which its fit, panels and readouts all read."""

    method: Choice[Method] = Choice(
        "Method",
        "gd",
        "The method that the line, the playhead and the numbers follow.",
        options=METHOD_TITLES,
    )
    rivals: Choice[Rivals] = Choice(
        "Compare with",
        "none",
        "Other methods to run beside it, from the same start.",
        options={
            "none": "no others",
            "sgd": "GD and SGD",
            "faster": "GD, momentum, Adam",
            "all": "all four",
        },
    )
    step = rate_setting("Auto takes a rate that cannot diverge.")
    steps = steps_setting(most=limits.DESCENT_STEPS, most_on_auto=10_000)
    scale: Toggle[bool | None] = Toggle(
        SCALE.label,
        None,
        f"{SCALE.help} Auto scales in a narrow valley, unless η or λ is chosen.",
        changes_axes=True,
    )
    batch = batch_setting()
    loss: Choice[Loss] = Choice(
        "Loss",
        "mean",
        "The factor before the squared error. It moves the limit on η, not the optimum.",
        options={
            "sum": "sum, Σr²",
            "mean": "mean, Σr²/n",
            "half-sum": "half the sum, Σr²/2",
            "half-mean": "half the mean, Σr²/2n",
        },
        changes_axes=True,
    )
    decay = decay_setting()
    momentum = momentum_setting()
    adam_scale: Choice[Literal["errors", "optimum"]] = Choice(
        "Adam's auto η from",
        "errors",
        "The errors at the start, or the distance to w*, which a real run cannot know. "
        "Scenes of format 1 use the distance.",
        options={"errors": "the first errors", "optimum": "the distance to w*"},
        when=lambda lab: "adam" in lab.methods and lab.step is None,
    )
    ridge = RIDGE
    seed = SEED
    valley_start = Number(
        "Valley start",
        2.0,
        "The start on the two-valley function.",
        low=-2.3,
        high=2.3,
        needs=(Panels.VALLEYS,),
    )
    cost_n = _cost_setting("Points n", "The number of points to count costs for.", slider_end=1e12)
    cost_d = _cost_setting(
        "Features d", "The number of features to count costs for.", slider_end=1e9
    )
    cost_k = _cost_setting("Batch k", "The batch size to count costs for.", slider_end=1e6)

    @property
    def methods(self) -> tuple[Method, ...]:
        """Every method that runs, with the leading one first."""
        rivals = [method for method in RIVAL_METHODS[self.rivals] if method != self.method]
        return (self.method, *rivals)

    def rule_for(self, method: Method) -> UpdateRule:
        return UpdateRule(method, self.batch, self.decay, self.momentum, self.seed)

    @property
    def scales_automatically(self) -> bool:
        """Whether the points decide. Scaling would change the meaning of a chosen η or λ."""
        return self.scale is None and self.step is None and not self.ridge

    def should_scale(self, inputs: Floats, features: Monomials) -> bool:
        if self.scales_automatically:
            return needs_scaling(inputs, features)
        return bool(self.scale)
