"""What can be chosen about a classifier's run."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Literal, TypeVar

from explorer.core.settings import Choice, Number, Toggle
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.lab import ClassifierLab
from explorer.labs.classification.model import ModelT
from explorer.labs.classification.training.automatic import STEP_COUNTS
from explorer.labs.classification.training.learner import Learner
from explorer.labs.common.methods import (
    METHOD_TITLES,
    Method,
    UpdateRule,
    batch_setting,
    decay_setting,
    momentum_setting,
    rate_setting,
    steps_setting,
    when_running,
)
from explorer.labs.common.settings import SEED
from explorer.maths.numerics.arrays import Floats

LabT = TypeVar("LabT", bound="TrainingSettings[Any, Any]")

MAX_STEPS = STEP_COUNTS[-1]
LARGE_BATCH = 32  # with many weights, single points would need tens of thousands of steps
_BATCH: Number[Any] = batch_setting()
_METHOD_OPTIONS: dict[Any, str] = {"exact": "exact fit", **METHOD_TITLES}


class TrainingSettings(ClassifierLab[LabT, ModelT]):
    """The settings of `TrainableLab`, and the hook that its run needs."""

    method: Choice[Literal["exact"] | Method] = Choice(
        "Method",
        "exact",
        "Solve for the fit at once, or watch it learn step by step.",
        options=_METHOD_OPTIONS,
        when=lambda lab: lab.is_trained,
    )
    step = rate_setting("Auto tries gentle rates first, and takes one that arrives.")
    steps = steps_setting(most=MAX_STEPS, most_on_auto=MAX_STEPS)
    batch: Number[int | None] = replace(
        _BATCH,
        default=None,
        help=f"{_BATCH.help} Auto is 1, or {LARGE_BATCH} for a network or a non-linear SVM.",
    )
    average = Toggle(
        "Average SGD's steps",
        True,
        "The model is then the mean of SGD's iterates, which settles while they jitter.",
        when=when_running("sgd"),
    )
    decay = decay_setting()
    momentum = momentum_setting()
    seed = SEED

    def __init_subclass__(cls) -> None:
        """Each lab has its own η and steps, since those suit only one objective."""
        super().__init_subclass__()
        for name in ("step", "steps"):
            setattr(cls, name, copy(getattr(cls, name)))

    @abstractmethod
    def learners(
        self, training_set: TrainingSet, signs: Sequence[Floats], held: Learner[ModelT] | None
    ) -> Sequence[Learner[ModelT]]:
        """One for each array of signs. During a drag, keep the automatic choices of `held`."""

    @property
    def methods(self) -> tuple[Method, ...]:
        """The method that runs, unless the fit is exact."""
        return () if self.method == "exact" or not self.is_trained else (self.method,)

    @property
    def plays(self) -> bool:
        return bool(self.methods)

    @property
    def automatic_batch(self) -> int:
        return 1

    @property
    def rule(self) -> UpdateRule:
        """Only for a lab that plays."""
        batch = self.batch or self.automatic_batch
        return UpdateRule(self.methods[0], batch, self.decay, self.momentum, self.seed)

    @property
    def step_settings(self) -> tuple[object, ...]:
        """Those that decide each step of a run, besides the settings of the model itself."""
        return self.rule, self.step, self.average
