"""What a lab's `solve` is given, and what it gives back."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from explorer.core.points import Points
from explorer.core.report import Offer, Status, Verdict
from explorer.labs.memos import HasMemos

if TYPE_CHECKING:
    from explorer.labs.base import Lab


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit(HasMemos):
    """A lab's result for some points. Each lab extends it with its model, and narrows `lab`."""

    lab: "Lab[Any]"
    points: Points
    verdict: Verdict = field(default_factory=Verdict)
    progress: float = 1.0  # below 1, the solver has paused and can resume from this fit
    # By view, slow work that each fit hands on to the next. Its owner checks that it still holds.
    carried: dict[str, Any] = field(default_factory=dict, repr=False)


class NoModel(Fit):
    """The result when nothing could be fitted. Its verdict says why."""


def has_model(fit: Fit) -> bool:
    return not isinstance(fit, NoModel)


FitT = TypeVar("FitT", bound=Fit)


@dataclass(frozen=True)
class FitContext(Generic[FitT]):
    """A lab may ignore all of this. It serves to make fits quick, and steady during a drag."""

    previous: FitT | None = None  # an earlier fit to start from; it never changes the answer
    steady: FitT | None = None  # while a point is dragged, the fit whose automatic values to keep
    seconds: float = math.inf  # after this long, return a fit with progress below 1
    dragging: bool = False  # of anything: a point, a handle or a slider


class CannotFit(Exception):
    """Raised by `solve` when there is nothing to fit. It becomes a NoModel with this verdict."""

    def __init__(self, status: Status, message: str, offer: Offer | None = None) -> None:
        super().__init__(message)
        self.verdict = Verdict(status, message, offer)


def require_at_most(limit: int, points: Points, model: str) -> None:
    if len(points) > limit:
        message = f"{model} takes at most {limit:,} training points, and there are {len(points):,}."
        raise CannotFit("too-many-points", message)
