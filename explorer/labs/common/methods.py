"""The methods of descent and their settings, for every lab that has a playhead.

Each lab makes its own settings, so that a learning rate for one loss never reaches another.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.core import formatting, limits
from explorer.core.report import Offer, Readout
from explorer.core.roles import MethodRole
from explorer.core.settings import Number, Toggle
from explorer.labs.common.readouts import readout
from explorer.maths.descent import MAX_STRETCH, Run, descend
from explorer.maths.numerics.arrays import Floats
from explorer.maths.optimisers import Objective

Method = MethodRole  # each one's name is also the role that gives it a colour

METHOD_TITLES: dict[Method, str] = {
    "gd": "GD",
    "sgd": "SGD",
    "momentum": "momentum",
    "adam": "Adam",
}
SAFE_RATE_OFFER = Offer("Use a safe learning rate", {"step": None})


@dataclass(frozen=True)
class UpdateRule:
    """All that decides a run, besides its objective, its start, η and its length."""

    method: Method
    batch: int
    decay: bool
    momentum: float
    seed: int

    @property
    def batch_size(self) -> int | None:
        """None if every step uses all the points."""
        return self.batch if self.method == "sgd" else None

    def run(
        self,
        objective: Objective[Floats],
        start: Floats,
        rate: float,
        steps: int,
        *,
        resume: Run | None = None,
        seconds: float = math.inf,
        stretch: int = MAX_STRETCH,
    ) -> Run:
        return descend(
            objective,
            start,
            rate,
            steps,
            method="plain" if self.method in ("gd", "sgd") else self.method,
            batch=self.batch_size,
            decay=self.decay,
            momentum=self.momentum,
            seed=self.seed,
            resume=resume,
            seconds=seconds,
            stretch=stretch,
        )

    def formula(self, weights: str, loss: str) -> str:
        """The rule in LaTeX, given the letters for the weights and the loss."""
        directions: dict[Method, str] = {
            "gd": rf"\, \nabla {loss}({weights})",
            "sgd": rf"\, \nabla {loss}_{{\text{{batch}}}}({weights})",
            "momentum": rf"v, \;\; v \leftarrow \beta v + \nabla {loss}",
            "adam": r"\, \hat{m} / (\sqrt{\hat{v}} + \epsilon)",
        }
        rate = r"\frac{\eta}{\sqrt{t}}" if self.decay else r"\eta"
        coloured = rf"{{\color{{{self.method}}} {weights}}}"
        return rf"{coloured} \leftarrow {coloured} - {rate} {directions[self.method]}"

    def summary(self, rate: float | None) -> str:
        """For a ghost's label. A rate of None is automatic."""
        rate_text = formatting.number(rate, 3) if rate else "auto"
        batch = f", k = {self.batch}" if self.method == "sgd" else ""
        return f"{METHOD_TITLES[self.method]}, η = {rate_text}{batch}"


def when_it_plays(lab: Any) -> bool:
    return bool(lab.plays)


def when_running(method: Method) -> Callable[[Any], bool]:
    """For a lab whose `methods` lists those that run."""
    return lambda lab: method in lab.methods


def rate_setting(on_auto: str) -> Number[float | None]:
    return Number(
        "Learning rate η",
        None,
        f"Each step is η times the gradient. {on_auto}",
        low=1e-300,
        high=limits.COORDINATE,
        slider=(1e-4, 10),
        log=True,
        when=when_it_plays,
    )


def steps_setting(*, most: int, most_on_auto: int) -> Number[int | None]:
    return Number(
        "Steps",
        None,
        f"How many steps to take. Auto takes enough to arrive, up to {most_on_auto:,}.",
        low=0,
        high=most,
        slider=(1, 10_000),
        log=True,
        whole=True,
        when=when_it_plays,
    )


def batch_setting() -> Number[int]:
    return Number(
        "Batch size k",
        1,
        "How many points SGD draws, with replacement, for each step.",
        low=1,
        high=limits.POINTS,
        slider=(1, 100),
        log=True,
        whole=True,
        when=when_running("sgd"),
        implies={"method": "sgd"},
    )


def decay_setting() -> Toggle[bool]:
    return Toggle(
        "Decaying rate η/√t",
        False,
        "Shrinks the step as time passes, which calms SGD.",
        when=when_it_plays,
    )


def momentum_setting() -> Number[float]:
    return Number(
        "Momentum β",
        0.9,
        "How much of its last move momentum keeps.",
        low=0,
        high=0.999,
        when=when_running("momentum"),
    )


def divergence_message(titles: Sequence[str]) -> str:
    """For the methods with these titles."""
    subject = " and ".join(titles)
    subject = subject[0].upper() + subject[1:]
    return f"{subject} diverged: η is so large that steps overshoot and land ever higher."


def schedule_readouts(step: int, rate: float, steps: int) -> Iterator[Readout]:
    yield readout("t", "Step", step, shown=False, help="The step that the playhead is on.")
    yield readout(
        "step", "Learning rate η", rate, shown=False, help="Each step is η times the gradient."
    )
    yield readout("steps", "Steps", steps, shown=False, help="The length of the whole run.")
