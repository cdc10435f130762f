"""What every least-squares lab's fit holds."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from explorer.core.draw_context import DrawContext
from explorer.labs.common.formula import Formula
from explorer.labs.common.names import Layers
from explorer.labs.common.trajectories import Trajectory
from explorer.labs.fit import Fit, FitContext
from explorer.labs.least_squares import best_polynomial
from explorer.labs.least_squares.models import Model
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.least_squares.lab import LeastSquaresLab


@dataclass(frozen=True, eq=False, kw_only=True)
class LinearModelFit(Fit):
    lab: "LeastSquaresLab[Any]"
    problem: LeastSquaresProblem
    before_drag: "LinearModelFit | None"  # while a point is dragged, the fit at the press
    before_gesture: "LinearModelFit | None" = None  # the same, but for sliders and handles too

    @cached_property
    def framed_fit(self) -> "LinearModelFit":
        """The fit that axes should suit: that at the press, while its weights mean the same."""
        held = self.before_gesture
        if held is not None and held.problem.has_same_weights(self.problem):
            return held
        return self

    @cached_property
    def my_weights(self) -> Floats:
        """The user's own weights, in fitted units. Descent starts from them."""
        return self.problem.from_user(self.lab.start)

    @cached_property
    def best_user_weights(self) -> Floats:
        """The best weights as they are shown: in the user's units, and without rounding error."""
        return best_polynomial.user_weights(self.problem)

    @property
    def best_formula(self) -> Formula:
        return self.memoized(
            "formula", None, lambda: best_polynomial.formula(self.problem, self.best_user_weights)
        )

    def model_at(self, playhead: int | None = None) -> Model:
        """The lab's answer, which predicts new inputs. That of a run depends on the playhead."""
        return self.problem.best

    # The hooks of a fit whose weights move.

    @property
    def whole_path(self) -> Floats:
        """The leading trajectory from start to end, whatever the playhead. Shape (steps + 1, d)."""
        return self.my_weights[None]

    @property
    def routes(self) -> list[tuple[Floats, bool]]:
        """The whole path of every run, and whether it diverged."""
        return []

    def trajectories(self, context: DrawContext) -> list[Trajectory]:
        """The weights on show besides the best ones. The first leads."""
        if Layers.MINE not in context:
            return []
        return [Trajectory("mine", "my weights", self.whole_path)]


def fit_before_drag(steady: LinearModelFit | None) -> LinearModelFit | None:
    """The fit at the press, given `FitContext.steady`, which may be from later in the drag."""
    if steady is None:
        return None
    return steady.before_drag or steady


def fit_before_gesture(context: FitContext[Any]) -> LinearModelFit | None:
    """The fit at the press of the gesture that is under way, if there is one."""
    previous: LinearModelFit | None = context.previous
    if previous is None or not context.dragging:
        return None
    return previous.before_gesture or previous
