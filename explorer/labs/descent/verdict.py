"""How a descent ended, in words, and the step from which that may be said."""

from collections.abc import Mapping
from typing import Any

from explorer.core.report import Offer, Verdict
from explorer.labs.common.settings import SCALING_OFFER
from explorer.labs.descent.automatic import NARROW, has_arrived
from explorer.labs.descent.fit import NAMES
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.descent import Run

_CRAWLS = "so a step that is safe across it crawls along it."


def verdict_at(
    lab: Any, problem: LeastSquaresProblem, runs: Mapping[str, Run], step: int
) -> Verdict:
    """Only the runs that have ended by this step are judged."""
    ended = {
        name: run for name, run in runs.items() if not run.paused and step >= len(run.path) - 1
    }
    lost = [NAMES[name] for name, run in ended.items() if run.diverged]
    run = ended.get(lab.method)
    if lost:
        cause = "η is so large that steps overshoot and land ever higher."
        message = f"{' and '.join(lost)} diverged: {cause}"
        status = "diverged" if run and run.diverged else "ok"
        offer = Offer("Use a safe step", {"step": None}) if lab.step else None
        return Verdict(status, message[0].upper() + message[1:], offer)
    if run is None or has_arrived(problem, run):
        return Verdict()
    # A run whose length or step was chosen has done what was asked of it.
    status = "unconverged" if lab.steps is None and lab.step is None else "ok"
    curvatures = problem.bowl.curvatures[problem.bowl.curvatures > 0]
    narrow = len(curvatures) > 1 and curvatures[-1] > NARROW * curvatures[0]
    if narrow and not problem.scaled:
        return Verdict(status, f"The valley is narrow, {_CRAWLS}", SCALING_OFFER)
    if narrow:
        faster = Offer("Use momentum", {"method": "momentum"}) if lab.method == "gd" else None
        return Verdict(status, f"The valley is narrow even when scaled, {_CRAWLS}", faster)
    if lab.steps is None:
        return Verdict(status, f"Descent is still short of the best fit after {step:,} steps.")
    return Verdict()
