"""How a descent ended, in words."""

from collections.abc import Mapping

import numpy as np

from explorer.core.report import Offer, Status, Verdict
from explorer.labs.common.methods import METHOD_TITLES, SAFE_RATE_OFFER, Method, divergence_message
from explorer.labs.common.settings import SCALING_OFFER
from explorer.labs.descent.convergence import has_arrived, has_narrow_valley
from explorer.labs.descent.settings import DescentSettings
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.descent import Run


def verdict_at(
    lab: DescentSettings, problem: LeastSquaresProblem, runs: Mapping[Method, Run], step: int
) -> Verdict:
    """Only the runs that have ended by this step are judged, so playback gives nothing away."""
    ended = {method: run for method, run in runs.items() if _has_ended(run, step)}
    diverged = [method for method, run in ended.items() if run.diverged]
    if diverged:
        return _divergence_verdict(lab, diverged)
    if lab.method in ended and not has_arrived(problem, ended[lab.method]):
        return _shortfall_verdict(lab, problem, step)
    return Verdict()


def classes_verdict(problem: LeastSquaresProblem, method: Method) -> Verdict:
    """Whoever brings points of several classes here may have come to watch a classifier learn."""
    training = problem.training
    has_own_values = not problem.predicts_height and np.ptp(training.values) > 0
    if has_own_values or np.ptp(training.classes) == 0:
        return Verdict()
    message = "These points have classes, which this regression ignores."
    return Verdict("ok", message, Offer("Watch a classifier learn", {"method": method}, "logistic"))


def _has_ended(run: Run, step: int) -> bool:
    return not run.paused and step >= len(run.path) - 1


def _divergence_verdict(lab: DescentSettings, diverged: list[Method]) -> Verdict:
    """Rivals are named too, but only the leading method sets the status."""
    message = divergence_message([METHOD_TITLES[method] for method in diverged])
    status: Status = "diverged" if lab.method in diverged else "ok"
    offer = SAFE_RATE_OFFER if lab.step else None
    return Verdict(status, message, offer)


def _shortfall_verdict(lab: DescentSettings, problem: LeastSquaresProblem, step: int) -> Verdict:
    """Why the leading run ended short of the best fit, and what would help."""
    # A run whose length or step was chosen has done what was asked of it.
    status: Status = "unconverged" if lab.steps is None and lab.step is None else "ok"
    if has_narrow_valley(problem):
        effect = "so a step that is safe across it crawls along it."
        if not problem.scaled:
            return Verdict(status, f"The valley is narrow, {effect}", SCALING_OFFER)
        offer = Offer("Use momentum", {"method": "momentum"}) if lab.method == "gd" else None
        return Verdict(status, f"The valley is narrow even when scaled, {effect}", offer)
    if lab.steps is None:
        return Verdict(status, f"Descent is still short of the best fit after {step:,} steps.")
    return Verdict()
