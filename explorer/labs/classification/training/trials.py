"""Runs of one problem at several learning rates, each kept so that it can be taken further."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.labs.classification.training.learner import Learner
from explorer.labs.common.methods import UpdateRule
from explorer.maths.descent import Run

# The clock is read after about this many multiplications, or this many steps if that is sooner.
_WORK_PER_STRETCH = 4_000_000
_MAX_STRETCH = 256
_WORK_PER_LOSS = 10  # a point's exponential takes about as long as this many multiplications


class OutOfTime(Exception):
    """The time slice is over. Asking again for the same runs goes on from where they got to."""


@dataclass(eq=False)
class Trials:
    """At each rate there is a run for each learner, and so for each one-vs-all classifier."""

    learners: Sequence[Learner[Any]]
    rule: UpdateRule
    gentle_rate: float  # the first to try
    deadline: float = math.inf
    gaps: dict[tuple[float, int], float] = field(default_factory=dict)  # by rate and steps
    _runs: dict[float, list[Run]] = field(default_factory=dict)

    def continued(self, deadline: float) -> "Trials":
        """A copy for the next time slice."""
        runs = {rate: list(runs) for rate, runs in self._runs.items()}
        return replace(self, deadline=deadline, gaps=dict(self.gaps), _runs=runs)

    @property
    def work_per_step(self) -> int:
        """About how many multiplications a step of one run takes."""
        objective = self.learners[0].objective
        points = self.rule.batch_size or objective.point_count
        return (points + objective.weight_count) * (objective.weight_count + _WORK_PER_LOSS)

    @property
    def steps_taken(self) -> int:
        """At all the rates together."""
        return sum(len(runs[0].path) - 1 for runs in self._runs.values())

    def runs(self, rate: float, steps: int) -> list[Run]:
        """They all end together if one blows up. It raises OutOfTime if they are unfinished."""
        runs = self._started(rate)
        stretch = min(max(_WORK_PER_STRETCH // self.work_per_step, 1), _MAX_STRETCH)
        while (done := _shortest(runs)) < steps and not _blew_up_by(runs, done):
            # One run goes as far as time allows. Several take turns, so that they keep abreast.
            end = steps if len(runs) == 1 else min(steps, done + stretch)
            seconds = self.deadline - time.perf_counter()
            for index, (learner, run) in enumerate(zip(self.learners, runs, strict=True)):
                if not run.diverged:
                    runs[index] = self.rule.run(
                        learner.objective,
                        learner.start,
                        rate,
                        end,
                        resume=replace(run, paused=True),
                        seconds=seconds,
                        stretch=stretch,
                    )
            if time.perf_counter() >= self.deadline and _shortest(runs) < steps:
                raise OutOfTime
        return self.runs_so_far(rate, steps)

    def runs_so_far(self, rate: float, steps: int) -> list[Run]:
        """What there is of the first `steps` steps, with no more work."""
        runs = self._started(rate)
        return [run.until(min(steps, _shortest(runs))) for run in runs]

    def _started(self, rate: float) -> list[Run]:
        if rate not in self._runs:
            self._runs[rate] = [
                self.rule.run(learner.objective, learner.start, rate, steps=0)
                for learner in self.learners
            ]
        return self._runs[rate]


def _shortest(runs: Sequence[Run]) -> int:
    return min(len(run.path) for run in runs) - 1


def _blew_up_by(runs: Sequence[Run], step: int) -> bool:
    return any(run.diverged and len(run.path) - 1 <= step for run in runs)
