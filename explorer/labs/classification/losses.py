"""The two losses, as functions of a point's margin y·f(x), where y is +1 or −1."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.core.roles import Role
from explorer.maths.log_loss import log_loss
from explorer.maths.margin_loss import hinge_loss
from explorer.maths.numerics.arrays import Floats

NORM_PENALTY = r"\frac{1}{2} \|\theta\|^2"


def objective_formula(
    before_penalty: str, *, one_line: bool, penalty: str = NORM_PENALTY
) -> tuple[str, ...]:
    """LaTeX for the penalty and the objective. One line leaves room for an update rule."""
    objective = rf"\min \; {before_penalty}"
    if one_line:
        return (f"{objective} {penalty}",)
    return rf"\text{{penalty}} = {penalty}", rf"{objective} \text{{penalty}}"


@dataclass(frozen=True)
class Loss:
    name: str
    role: Role
    function: Callable[[Floats], Floats]
    total: str  # LaTeX for its sum over the points

    @property
    def formula(self) -> str:
        return rf"{{\color{{{self.role}}} \text{{loss}} = {self.total}}}"


LOG_LOSS = Loss("log-loss", "logloss", log_loss, r"\sum_i \log(1 + e^{-y_i f(x_i)})")
HINGE_LOSS = Loss("hinge", "hinge", hinge_loss, r"\sum_i \max(0, 1 - y_i f(x_i))")
