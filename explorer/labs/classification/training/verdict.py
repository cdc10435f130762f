"""How a classifier's run ended, in words."""

import numpy as np

from explorer.core.report import Offer, Status, Verdict
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.classification.training.separation import describe_separation
from explorer.labs.common.methods import METHOD_TITLES, SAFE_RATE_OFFER, divergence_message
from explorer.maths.logistic import LogisticFit

# A run has arrived if it is this near the least objective: a share of that, or of its whole fall.
_SHARE_OF_LEAST = 0.05
_SHARE_OF_FALL = 0.01
_SHARE_OF_WAY = 0.15  # from the start to the exact fit. A larger gap is plain in weight space.
_SHARE_BELOW_LEAST = 0.002  # any less may be only the exact fit's tolerance
_JUDGED_STEPS = 12  # the last few, in which a bouncing objective shows
_BOUNCE_SHARE = 0.1  # of the way that is left to the least objective


def run_verdict(run: TrainingRun) -> Verdict:
    """For the last step. Until the playhead is there, nothing is given away."""
    if run.progress < 1:
        return Verdict()
    settings = run.settings
    title = METHOD_TITLES[settings.rule.method]
    offer = SAFE_RATE_OFFER if settings.rate else None
    if run.diverged:
        return Verdict("diverged", divergence_message([title]), offer)
    indices = range(len(run.runs))
    short = _short_of_target(run)
    if settings.rate and any(_overshoots(run, index) for index in short):
        message = "η is too large to settle: steps overshoot, and bounce from side to side."
        return Verdict("ok", message, offer)
    if not all(map(run.has_optimum, indices)):
        solved = [model for model in run.exact.models if isinstance(model, LogisticFit)]
        separation = describe_separation(solved, run.exact.model_names)
        message = (
            f"{separation}, so without λ there is no best fit: "
            "‖θ‖ grows for ever, while the boundary settles."
        )
        status: Status = "separable" if settings.steps is None else "ok"
        return Verdict(status, message, Offer("Set λ = 1", {"ridge": 1}))
    # A run of a chosen length has done what was asked. One in a drag has not been tuned yet.
    if settings.steps is not None or run.is_held:
        return Verdict()
    if short:
        return _shortfall_verdict(run)
    return _creeping_verdict(run) if run.learners[0].is_convex else _valley_verdict(run)


def _creeping_verdict(run: TrainingRun) -> Verdict:
    """Where points can almost be separated, J makes its fall long before the weights arrive."""
    if not any(_is_creeping(run, index) for index in range(len(run.runs))):
        return Verdict()
    message = (
        f"After {run.last_step:,} steps J has made 99% of its fall, but the weights are still far "
        "from the exact fit's. The valley is nearly level here, so they creep."
    )
    return Verdict("ok", message)


def _is_creeping(run: TrainingRun, index: int) -> bool:
    answers = run.answers(index)
    last = run.runs[index].objective.value(answers[-1:])[0]
    if last <= (1 + _SHARE_OF_LEAST) * run.least_objectives[index]:
        return False
    target = run.learners[index].weights_of(run.exact.models[index])
    whole_way, way_left = np.linalg.norm(answers[[0, -1]] - target, axis=1)
    return bool(way_left > _SHARE_OF_WAY * whole_way)


def _valley_verdict(run: TrainingRun) -> Verdict:
    """Where the loss is not convex, the exact fit is the lowest point of only one valley."""
    ends = [own.objective.value(run.answers(index)[-1:]) for index, own in enumerate(run.runs)]
    if np.sum(ends) >= (1 - _SHARE_BELOW_LEAST) * sum(run.least_objectives):
        return Verdict()
    message = "The run ends below the exact fit: the loss is not convex, and has a deeper valley."
    return Verdict("ok", message)


def _shortfall_verdict(run: TrainingRun) -> Verdict:
    settings = run.settings
    message = f"Still short of the exact fit after {run.last_step:,} steps."
    if settings.rate:
        return Verdict("ok", message, Offer("Choose η for me", {"step": None}))
    if not run.learners[0].is_convex:
        return Verdict("ok", f"{message} The loss is not convex, so this may be another valley.")
    if settings.rule.method == "sgd":
        batch = min(10 * settings.rule.batch, len(run.exact.training))
        if batch > settings.rule.batch:
            larger = Offer(f"Use batches of {batch:,}", {"batch": batch})
            return Verdict("unconverged", f"{message} Small batches are noisy.", larger)
    offer = Offer("Use Adam", {"method": "adam"}) if settings.rule.method != "adam" else None
    return Verdict(
        "unconverged", f"{message} The valley is narrow, so steps crawl along it.", offer
    )


def _short_of_target(run: TrainingRun) -> list[int]:
    """The models that have not arrived. Those that may find valleys of their own count as one."""
    ends = [own.objective.value(run.answers(index)[[0, -1]]) for index, own in enumerate(run.runs)]
    values = np.column_stack([ends, run.least_objectives])
    if not run.learners[0].is_convex:
        values[:] = values.sum(axis=0)
    first, last, least = values.T
    allowed = np.maximum(_SHARE_OF_LEAST * least, _SHARE_OF_FALL * (first - least))
    return np.flatnonzero(last - least > allowed).tolist()


def _overshoots(run: TrainingRun, index: int) -> bool:
    """Whether the objective ends above its start, or keeps rising again as much as it falls."""
    objective = run.runs[index].objective
    answers = run.answers(index)
    values = objective.value(answers[-_JUDGED_STEPS:])
    if values[-1] > objective.value(answers[:1])[0]:
        return True
    left = values[-1] - run.least_objectives[index]
    return bool(np.diff(values).max(initial=0.0) > _BOUNCE_SHARE * left)
