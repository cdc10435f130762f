"""What can be chosen about a descent."""

from typing import Any

from explorer.core import limits
from explorer.core.settings import Choice, Number, Toggle
from explorer.labs.common.names import Panels
from explorer.labs.common.settings import SCALE, SEED
from explorer.labs.descent.automatic import needs_scaling
from explorer.labs.descent.fit import NAMES, DescentFit
from explorer.labs.least_squares.problem import RIDGE, LeastSquaresLab
from explorer.maths.bowl import LOSSES
from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats

_RIVALS = {
    "none": (),
    "sgd": ("gd", "sgd"),
    "faster": ("gd", "momentum", "adam"),
    "all": tuple(NAMES),
}


def runs_sgd(lab: Any) -> bool:
    return "sgd" in lab.methods


def _size(label: str, help: str, top: float) -> Number[int | None]:
    sizes: dict[str, Any] = {"low": 1, "high": 1e15, "slider": (1, top)}
    return Number(label, None, help, log=True, whole=True, needs=(Panels.COSTS,), **sizes)


class DescentSettings(LeastSquaresLab[DescentFit]):
    method = Choice(
        "Method",
        "gd",
        "The method that the line, the playhead and the numbers follow.",
        options=NAMES,
    )
    rivals = Choice(
        "Race",
        "sgd",
        "Other methods to run beside it, from the same start.",
        options={
            "none": "alone",
            "sgd": "GD and SGD",
            "faster": "GD, momentum, Adam",
            "all": "all four",
        },
    )
    step: Number[float | None] = Number(
        "Step η",
        None,
        "The step size. Auto takes one from the points that never diverges.",
        low=1e-300,
        high=limits.COORDINATE,
        slider=(1e-4, 10),
        log=True,
    )
    steps: Number[int | None] = Number(
        "Steps",
        None,
        "How many steps to take. Auto takes enough to arrive, up to 10,000.",
        low=0,
        high=limits.DESCENT_STEPS,
        slider=(1, 10_000),
        log=True,
        whole=True,
    )
    scale: Toggle[bool | None] = Toggle(
        SCALE.label,
        None,
        f"{SCALE.help} Auto scales in a narrow valley, unless η or λ is chosen.",
    )
    batch = Number(
        "Batch k",
        1,
        "How many points SGD draws, with replacement, for each step.",
        low=1,
        high=limits.POINTS,
        slider=(1, 100),
        log=True,
        whole=True,
        when=runs_sgd,
        implies={"method": "sgd"},
    )
    loss = Choice(
        "Loss",
        "mean",
        "The factor before the squared error. It moves the limit on η, not the optimum.",
        options={name: name for name in LOSSES},
    )
    decay = Toggle("Decaying step η/√t", False, "Shrinks the step as time passes, which calms SGD.")
    momentum = Number(
        "Momentum β",
        0.9,
        "How much of its last move momentum keeps.",
        low=0,
        high=0.999,
        when=lambda lab: "momentum" in lab.methods,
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
    cost_n = _size("Points n", "The number of points to count costs for.", 1e12)
    cost_d = _size("Features d", "The number of features to count costs for.", 1e9)
    cost_k = _size("Costed k", "The batch size to count costs for.", 1e6)

    @property
    def may_scale(self) -> bool:
        """Whether the points decide. Scaling would change the meaning of a chosen η or λ."""
        return self.scale is None and self.step is None and not self.ridge

    def scales(self, inputs: Floats, features: Monomials) -> bool:
        return needs_scaling(inputs, features) if self.may_scale else bool(self.scale)

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.method, *_RIVALS[self.rivals])))
