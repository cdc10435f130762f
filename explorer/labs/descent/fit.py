"""The runs of one descent problem, and where each of them is at the playhead."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.view import step_at
from explorer.labs.common.methods import METHOD_TITLES, Method
from explorer.labs.common.names import Layers
from explorer.labs.common.trajectories import Trajectory
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.models import Polynomial
from explorer.maths.descent import Run
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.descent.settings import DescentSettings


@dataclass(frozen=True, eq=False, kw_only=True)
class DescentFit(LinearModelFit):
    lab: "DescentSettings"
    runs: Mapping[Method, Run]  # the leading one first
    rates: Mapping[Method, float]  # the step size η of each
    steps: int  # how many were asked for: a run that blows up stops sooner
    during_drag: bool  # its automatic values were held over from before the drag

    @property
    def run(self) -> Run:
        """The leading run, which the playhead and the numbers follow."""
        return self.runs[self.lab.method]

    @property
    def rate(self) -> float:
        """The leading run's η."""
        return self.rates[self.lab.method]

    @property
    def last_step(self) -> int:
        return len(self.run.path) - 1

    @property
    def whole_path(self) -> Floats:
        return self.run.path

    @property
    def routes(self) -> list[tuple[Floats, bool]]:
        return [(run.path, run.diverged) for run in self.runs.values()]

    def step_at(self, context: DrawContext) -> int:
        """The step that the playhead is on."""
        return step_at(context.playhead, self.last_step)

    def weights_at(self, context: DrawContext) -> Floats:
        """The leading run's weights at the playhead."""
        return self.run.path[self.step_at(context)]

    def model_at(self, playhead: int | None = None) -> Polynomial:
        """SGD's answer is the average of its iterates."""
        answers = self.run.average if self.run.sampler else self.run.path
        return self.problem.polynomial(answers[step_at(playhead, self.last_step)])

    def trajectories(self, context: DrawContext) -> list[Trajectory]:
        end = self.step_at(context) + 1
        trajectories = []
        for method, run in self.runs.items():
            rate = self.rates[method]
            detail = "" if rate == self.rate else f"η = {formatting.number(rate, 2)}"
            trajectories.append(Trajectory(method, METHOD_TITLES[method], run.path[:end], detail))
            if method == "sgd" and Layers.AVERAGE in context:
                trajectories.append(Trajectory("average", "average", run.average[:end]))
        return trajectories
