"""What a lab's `solve` is given, and what it gives back."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from explorer.core.points import Points
from explorer.core.report import Offer, Status, Verdict

if TYPE_CHECKING:
    from explorer.labs.base import Lab

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """A lab's result for some points. Each lab extends it with its model, and narrows `lab`."""

    lab: "Lab[Any]"
    points: Points
    verdict: Verdict = field(default_factory=Verdict)
    progress: float = 1.0  # below 1, the solver has paused and can resume from this fit
    # By view, slow work that each fit hands on to the next. Its owner checks that it still holds.
    carried: dict[str, Any] = field(default_factory=dict, repr=False)
    _memos: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False, init=False)

    def memoized(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The last result under this name, while its key is unchanged. Redraws reuse marks so."""
        if name not in self._memos or self._memos[name][0] != key:
            self._memos[name] = key, compute()
        return self._memos[name][1]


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
