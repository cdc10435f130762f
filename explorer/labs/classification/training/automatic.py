"""The automatic learning rate and number of steps, found by trying.

A classifier's loss flattens as the fit grows sure, and the hinge has corners, so no formula gives a
good η. The search starts with a short run at a gentle rate, which is the best to watch. It doubles
or halves the rate while that helps, and lengthens the run only if that is not enough.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.trials import Trials
from explorer.labs.common.methods import UpdateRule
from explorer.maths.descent import Run
from explorer.maths.numerics.arrays import Floats

STEP_COUNTS = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)
# Longer runs cannot follow the mouse, so they are only for a convex problem that is still far off.
_USUAL_MAX_STEPS = 2000
_USUAL_MAX_STEPS_FOR_SGD = 5000
_FAR_GAP = 0.05
_MAX_WORK = 3e9  # multiplications in one automatic run: a second or two
_MAX_PATH_NUMBERS = 2e6  # in one automatic run, since every trial is kept
_MIN_LONGEST_RUN = 200
_SEPARABLE_LENGTHENING = 10  # times the steps that part the points, when there is no optimum

_GENTLE_SHARE = 0.25  # of the safe rate. The boundary then takes tens of steps to settle.
_GENTLE_ADAM_RATE = 0.025  # Adam's steps are about η long, whatever the slope
_MAX_DOUBLINGS = 14  # either way from the gentle rate
# By a run's length. At a higher rate the first step does most of the work, with little to see.
_MAX_DOUBLINGS_IF_SHORT = {100: 1, 200: 1, 500: 3}
_MIN_GAIN = 0.97  # another rate must cut the gap to this share, or it is only luck
_MAX_SPIKE = 1.2  # times the first objective. A rate at which a run climbs higher is too wild.
_SPIKE_SAMPLES = 12

# The `gap` to aim for. SGD's and the hinge's fall slowly, and a network's may never close.
_TARGET_GAP = 0.002
_TARGET_GAP_IF_ROUGH = 0.01
_TARGET_GAP_FOR_SGD = 0.02
_TARGET_GAP_IF_NOT_CONVEX = 0.05
# Of the first objective. Gaps are never measured against less.
_MIN_SCALE = 0.01
_MIN_SCALE_IF_NOT_CONVEX = 0.2
_JUDGED_STEPS = 4  # the last few, so that a run that bounces is not judged on a lucky step


class Plan(NamedTuple):
    doublings: int  # of the gentle rate
    steps: int


def gap(objective: float, least: float, first: float, *, is_convex: bool = True) -> float:
    """How far an objective is above the exact fit's: a share of that, or of the fall if less."""
    min_scale = _MIN_SCALE if is_convex else _MIN_SCALE_IF_NOT_CONVEX
    return (objective - least) / max(min(least, first - least), min_scale * first)


def gentle_rate(learner: Learner[Any], rule: UpdateRule) -> float:
    if rule.method == "adam":
        return _GENTLE_ADAM_RATE
    rate = _GENTLE_SHARE * learner.safe_rate(rule.batch_size)
    # Momentum adds up its gradients, to 1/(1 − β) times one of them.
    return rate * (1 - rule.momentum) if rule.method == "momentum" else rate


@dataclass(eq=False)
class Search:
    """It may be stopped by OutOfTime. Run again, it retraces its finished trials at no cost."""

    trials: Trials
    least: Sequence[float]  # each exact fit's objective
    separable: Sequence[bool]  # whether each has no optimum, since its loss can fall for ever
    averages: bool  # whether a run's answer is the average of its iterates
    best: Plan = field(default=Plan(0, STEP_COUNTS[0]), init=False)  # so far

    def find_rate_and_steps(self) -> None:
        plans = []
        for steps in self.step_counts:
            self._climb(steps)
            plans.append(self.best)
            if self._is_enough(steps, self._gap_of(self.best)):
                break
        self.best = min(plans, key=self._gap_of)  # a longer run can spike where a shorter did not
        self._lengthen_if_separable(self.rate_of(self.best))

    def find_steps(self, rate: float) -> None:
        """For a chosen rate, lengthen the run until it arrives, blows up or gains nothing."""
        self._find_first_steps(rate)
        self._lengthen_if_separable(rate, is_chosen=True)

    def _find_first_steps(self, rate: float) -> None:
        previous_gap = math.inf
        for steps in self.step_counts:
            last_gap = self._gap(rate, steps, is_chosen=True)
            if previous_gap <= last_gap < math.inf:
                return
            self.best = Plan(0, steps)
            if math.isinf(last_gap) or self._is_enough(steps, last_gap) or self._is_long(steps):
                return
            previous_gap = last_gap

    def _lengthen_if_separable(self, rate: float, *, is_chosen: bool = False) -> None:
        """The boundary settles, and ‖θ‖ is seen to grow, only well after the points are parted."""
        if not any(self.separable):
            return
        last_gap = self._gap(rate, self.best.steps, is_chosen=is_chosen)
        if math.isinf(last_gap):
            return
        most = min(_SEPARABLE_LENGTHENING * self.best.steps, self._usual_max_steps)
        steps = max(self.best.steps, *(each for each in self.step_counts if each <= most))
        if self._gap(rate, steps, is_chosen=is_chosen) <= max(last_gap, self._target_gap):
            self.best = self.best._replace(steps=steps)

    def rate_of(self, plan: Plan) -> float:
        return formatting.rounded(self.trials.gentle_rate * 2.0**plan.doublings, 2)

    @property
    def step_counts(self) -> list[int]:
        trials = self.trials
        affordable = _MAX_WORK / (trials.work_per_step * len(trials.learners))
        weight_count = sum(learner.objective.weight_count for learner in trials.learners)
        most = max(min(affordable, _MAX_PATH_NUMBERS / weight_count), _MIN_LONGEST_RUN)
        return [steps for steps in STEP_COUNTS if steps <= most]

    @property
    def _usual_max_steps(self) -> int:
        return _USUAL_MAX_STEPS_FOR_SGD if self.trials.rule.method == "sgd" else _USUAL_MAX_STEPS

    def _is_long(self, steps: int) -> bool:
        return steps >= self._usual_max_steps

    def _is_enough(self, steps: int, last_gap: float) -> bool:
        if self._is_long(steps):
            return last_gap <= _FAR_GAP or not self.trials.learners[0].is_convex
        return last_gap <= self._target_gap

    def _climb(self, steps: int) -> None:
        """Double the rate while that narrows the gap. If it does not, halve it likewise."""
        plan = Plan(self.best.doublings, steps)
        self._gap_of(plan)
        self.best = plan
        most = _MAX_DOUBLINGS
        if self.trials.learners[0].is_convex and steps < self.step_counts[-1]:
            most = _MAX_DOUBLINGS_IF_SHORT.get(steps, most)
        for direction in (1, -1):
            while self._gap_of(self.best) > self._target_gap:
                neighbour = Plan(self.best.doublings + direction, steps)
                if not -_MAX_DOUBLINGS <= neighbour.doublings <= most:
                    break
                is_worse = self._gap_of(neighbour) > _MIN_GAIN * self._gap_of(self.best)
                if is_worse or (direction > 0 and math.isinf(self._gap_of(neighbour))):
                    break
                self.best = neighbour
            if self.best != plan:
                return

    @property
    def _target_gap(self) -> float:
        learner = self.trials.learners[0]
        if not learner.is_convex:
            return _TARGET_GAP_IF_NOT_CONVEX
        if self.trials.rule.method == "sgd":
            return _TARGET_GAP_FOR_SGD
        return _TARGET_GAP if learner.is_smooth else _TARGET_GAP_IF_ROUGH

    def _gap_of(self, plan: Plan) -> float:
        return self._gap(self.rate_of(plan), plan.steps)

    def _gap(self, rate: float, steps: int, *, is_chosen: bool = False) -> float:
        """It is infinite if a run blows up or, unless the user chose the rate, if it spikes."""
        if (rate, steps) not in self.trials.gaps:
            runs = self.trials.runs(rate, steps)
            is_wild = any(run.diverged or (not is_chosen and self._spikes(run)) for run in runs)
            self.trials.gaps[rate, steps] = math.inf if is_wild else self._final_gap(runs)
        return self.trials.gaps[rate, steps]

    def _answers(self, run: Run) -> Floats:
        return run.average if self.averages else run.path

    def _spikes(self, run: Run) -> bool:
        if run.sampler:  # any one batch may lead uphill
            return False
        steps = np.geomspace(1, len(run.path) - 1, _SPIKE_SAMPLES).astype(int)
        first, *later = run.objective.value(run.path[[0, *np.unique(steps)]])
        return bool(max(later) > _MAX_SPIKE * first)

    def _final_gap(self, runs: Sequence[Run]) -> float:
        """The worst classifier's. Where each may find a valley of its own, that of their sum."""
        judged = [0, *range(-_JUDGED_STEPS, 0)]
        values = np.array([run.objective.value(self._answers(run)[judged]) for run in runs])
        firsts = values[:, 0]
        lasts = values[:, 1:].max(axis=1)
        if not self.trials.learners[0].is_convex:
            return float(gap(lasts.sum(), sum(self.least), firsts.sum(), is_convex=False))
        short = [index for index, run in enumerate(runs) if not self._has_separated(index, run)]
        gaps = [gap(lasts[index], self.least[index], firsts[index]) for index in short]
        return float(max(gaps, default=0.0))

    def _has_separated(self, index: int, run: Run) -> bool:
        """With no optimum, that is enough. To chase a loss of 0, a run would leap in one step."""
        last_answers = self._answers(run)[-_JUDGED_STEPS:]
        return self.separable[index] and self.trials.learners[index].separates(last_answers)
