"""The runs of one descent problem, and where each of them is at the playhead."""

from collections.abc import Mapping
from dataclasses import dataclass

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.view import step_at
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.problem import LinearModelFit
from explorer.labs.least_squares.trails import Trail
from explorer.maths.descent import Run

NAMES = {"gd": "GD", "sgd": "SGD", "momentum": "momentum", "adam": "Adam"}


@dataclass(frozen=True, eq=False, kw_only=True)
class DescentFit(LinearModelFit):
    runs: Mapping[str, Run]  # by method; the first one leads
    rates: Mapping[str, float]  # the step size of each
    steps: int  # how many were asked for: a run that blows up stops sooner
    dragged: bool  # its automatic values were held over from before a drag

    @property
    def run(self) -> Run:
        return self.runs[self.lab.method]

    @property
    def last_step(self) -> int:
        return len(self.run.path) - 1

    def step_at(self, context: DrawContext) -> int:
        return step_at(context.playhead, self.last_step)

    def trails(self, context: DrawContext) -> list[Trail]:
        until, trails = self.step_at(context) + 1, []
        for method, run in self.runs.items():
            name, rate = NAMES[method], self.rates[method]
            if rate != self.rates[self.lab.method]:
                name += f" (η = {formatting.number(rate, 2)})"
            trails.append(Trail(method, name, run.path[:until]))
            if method == "sgd" and Layers.AVERAGE in context:
                trails.append(Trail("average", "average", run.average[:until]))
        return trails
