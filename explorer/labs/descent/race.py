"""The runs of one descent problem, and where each of them is at the playhead."""

from collections.abc import Mapping
from dataclasses import dataclass

from explorer import wording
from explorer.labs.squares.problem import SquaresFit
from explorer.labs.squares.trails import Trail
from explorer.maths.descent import Run
from explorer.view import Look, step_at

NAMES = {"gd": "GD", "sgd": "SGD", "momentum": "momentum", "adam": "Adam"}


@dataclass(frozen=True, eq=False, kw_only=True)
class DescentFit(SquaresFit):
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

    def step_at(self, look: Look) -> int:
        return step_at(look.playhead, self.last_step)

    def trails(self, look: Look) -> list[Trail]:
        until, trails = self.step_at(look) + 1, []
        for method, run in self.runs.items():
            name, rate = NAMES[method], self.rates[method]
            if rate != self.rates[self.lab.method]:
                name += f" (η = {wording.number(rate, 2)})"
            trails.append(Trail(method, name, run.path[:until]))
            if method == "sgd" and "average" in look:
                trails.append(Trail("average", "average", run.average[:until]))
        return trails
