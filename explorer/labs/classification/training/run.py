"""A classifier's whole training run, made in time slices if need be."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explorer.core.report import Offer
from explorer.labs.classification.training.automatic import Plan, Search
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.trials import OutOfTime, Trials
from explorer.labs.common.methods import UpdateRule
from explorer.labs.fit import CannotFit
from explorer.labs.memos import HasMemos
from explorer.maths.descent import Run
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.classification.fit import AnyClassifierFit

_MAX_PAUSED_PROGRESS = 0.99
_TYPICAL_SEARCH_STEPS = 3000  # over all its trials
_MAX_PATH_NUMBERS = 12_000_000  # 100 MB, and a run is copied as it grows


@dataclass(frozen=True)
class RunSettings:
    rule: UpdateRule
    rate: float | None  # None is automatic
    steps: int | None  # likewise
    averages: bool  # whether the answer is the average of the iterates


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainingRun(HasMemos):
    """A run for each of the fit's models. They have the same η and the same length."""

    settings: RunSettings
    exact: "AnyClassifierFit"  # the target
    runs: Sequence[Run]
    rate: float
    steps: int  # how many were asked for: a run that blows up stops sooner
    plan: Plan  # the automatic values
    is_held: bool  # they were held over from before a drag, and not searched for
    progress: float
    before_drag: "TrainingRun | None" = None  # while a point is dragged, for views to hold still
    trials: Trials  # what a later fit of the same problem goes on from

    @property
    def learners(self) -> Sequence[Learner[Any]]:
        return self.trials.learners

    @property
    def last_step(self) -> int:
        return len(self.runs[0].path) - 1

    @property
    def is_passing(self) -> bool:
        """Whether it will be replaced at once, so that views may take fewer samples of it."""
        return self.is_held or self.progress < 1

    @property
    def diverged(self) -> bool:
        return any(run.diverged for run in self.runs)

    def answers(self, index: int) -> Floats:
        """One model's answer so far at each step: its iterate, or the average of those."""
        run = self.runs[index]
        return run.average if self.settings.averages else run.path

    def models_at(self, step: int) -> list[Any]:
        return [each.model(self.answers(index)[step]) for index, each in enumerate(self.learners)]

    @property
    def least_objectives(self) -> list[float]:
        return _objectives(self.exact)

    def has_target(self, fit: "AnyClassifierFit") -> bool:
        """Whether the models on show all have an optimum."""
        return all(map(self.has_optimum, fit.shown_indices))

    def has_optimum(self, index: int) -> bool:
        """Whether a model has a best fit to head for. Separable points and no penalty have none."""
        return not _is_separable(self.exact.models[index])


def train(
    settings: RunSettings,
    exact: "AnyClassifierFit",
    trials: Trials,
    held: Plan | None,
) -> TrainingRun:
    """Settle η and the number of steps, unless a drag has them `held`, and run until time is up."""
    separable = [_is_separable(model) for model in exact.models]
    search = Search(trials, _objectives(exact), separable, settings.averages)
    needs_search = held is None and (settings.rate is None or settings.steps is None)
    is_planned = not needs_search
    if needs_search and exact.progress == 1:  # trials are judged against the exact fit
        with suppress(OutOfTime):
            if settings.rate is None:
                search.find_rate_and_steps()
            else:
                search.find_steps(settings.rate)
            is_planned = True

    plan = held or search.best
    rate = settings.rate or search.rate_of(plan)
    steps = plan.steps if settings.steps is None else settings.steps
    _require_room(steps, trials.learners)
    is_finished = False
    if is_planned:
        with suppress(OutOfTime):
            trials.runs(rate, steps)
            is_finished = exact.progress == 1
    runs = trials.runs_so_far(rate, steps)

    if is_planned:
        progress = exact.progress * len(runs[0].path) / (steps + 1)
    else:  # there is no telling how many trials are left
        progress = trials.steps_taken / (trials.steps_taken + _TYPICAL_SEARCH_STEPS)
    return TrainingRun(
        settings=settings,
        exact=exact,
        runs=runs,
        rate=rate,
        steps=steps,
        plan=plan,
        is_held=held is not None,
        progress=1.0 if is_finished else min(progress, _MAX_PAUSED_PROGRESS),
        trials=trials,
    )


def _require_room(steps: int, learners: Sequence[Learner[Any]]) -> None:
    weight_count = sum(learner.objective.weight_count for learner in learners)
    most = _MAX_PATH_NUMBERS // weight_count
    if steps > most:
        message = f"With {weight_count:,} weights, a run takes at most {most:,} steps."
        raise CannotFit(
            "too-many-points", message, Offer("Choose the steps for me", {"steps": None})
        )


def _objectives(fit: "AnyClassifierFit") -> list[float]:
    return [model.objective or 0.0 for model in fit.models]


def _is_separable(model: object) -> bool:
    return getattr(model, "separable", False)
