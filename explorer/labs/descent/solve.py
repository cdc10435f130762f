"""Running every method in the race, in time slices if need be."""

import math
import time
from dataclasses import dataclass
from functools import partial

from explorer.core.points import Points
from explorer.labs.common.methods import Method
from explorer.labs.descent.automatic import automatic_rate, automatic_steps
from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.settings import DescentSettings
from explorer.labs.descent.verdict import verdict_at
from explorer.labs.fit import FitContext
from explorer.labs.least_squares.fit import fit_before_drag, fit_before_gesture
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.descent import Run
from explorer.maths.numerics.arrays import Floats


def solve_descent(
    lab: DescentSettings, points: Points, context: FitContext[DescentFit]
) -> DescentFit:
    """Settle the problem, each η and the number of steps, and then run each method."""
    deadline = time.perf_counter() + context.seconds
    paused = _paused_fit(lab, points, context)
    if paused:
        problem = paused.problem
    else:
        problem = lab.build_problem(points, context.steady, ridge=lab.ridge or 0.0, loss=lab.loss)
    start = problem.from_user(lab.start)
    rates = _rates(lab, problem, start, context.steady or paused)
    runner = _Runner(lab, problem, start, rates)
    steps = _step_count(runner, context.previous if context.dragging else paused)

    runs = dict(paused.runs) if paused else {}
    for method in lab.methods:
        if method not in runs or runs[method].paused:
            seconds_left = deadline - time.perf_counter()
            runs[method] = runner.run(method, steps, resume=runs.get(method), seconds=seconds_left)
    return DescentFit(
        lab=lab,
        points=points,
        problem=problem,
        runs=runs,
        rates=rates,
        steps=steps,
        during_drag=context.dragging,
        before_drag=fit_before_drag(context.steady),
        before_gesture=fit_before_gesture(context),
        progress=min(run.progress for run in runs.values()),
        verdict=verdict_at(lab, problem, runs, steps),
    )


@dataclass(frozen=True, eq=False)
class _Runner:
    """Runs any of the lab's methods on one problem, from one start."""

    lab: DescentSettings
    problem: LeastSquaresProblem
    start: Floats
    rates: dict[Method, float]

    def run(
        self, method: Method, steps: int, *, resume: Run | None = None, seconds: float = math.inf
    ) -> Run:
        rule = self.lab.rule_for(method)
        rate = self.rates[method]
        return rule.run(self.problem.bowl, self.start, rate, steps, resume=resume, seconds=seconds)


def _paused_fit(
    lab: DescentSettings, points: Points, context: FitContext[DescentFit]
) -> DescentFit | None:
    """The previous fit, if it is an unfinished one that can be resumed."""
    previous = context.previous
    if previous is None or previous.progress >= 1:
        return None
    if previous.during_drag and not context.dragging:  # what a drag held still ends with it
        return None
    return previous if previous.lab == lab and previous.points == points else None


def _rates(
    lab: DescentSettings, problem: LeastSquaresProblem, start: Floats, earlier: DescentFit | None
) -> dict[Method, float]:
    """Each method's η. An automatic one stays as in the `earlier` fit while that is safe."""
    if lab.step is not None:
        return dict.fromkeys(lab.methods, lab.step)
    earlier_rates = earlier.rates if earlier else {}
    return {
        method: automatic_rate(lab, problem, method, start, earlier_rates.get(method))
        for method in lab.methods
    }


def _step_count(runner: _Runner, earlier: DescentFit | None) -> int:
    """How many steps to take. An automatic number stays as in the `earlier` fit."""
    lab = runner.lab
    if lab.steps is not None:
        return lab.steps
    if earlier and earlier.lab.steps is None:
        return earlier.steps
    return automatic_steps(lab, runner.problem, partial(runner.run, lab.method))
