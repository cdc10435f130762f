"""What the window can ask of a worker. Each request declares the type of its reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from explorer.core.draw_context import DrawContext
from explorer.core.report import Report
from explorer.document.scene import Scene
from explorer.labs.fit import Fit
from explorer.worker.engine import Engine
from explorer.worker.scene_delta import SceneDelta
from explorer.worker.typeset import typeset

if TYPE_CHECKING:
    from concurrent.futures import Future

# Solving pauses after this long to show a provisional fit, and to let a newer edit take over.
SLICE_SECONDS = 0.03

Reply = TypeVar("Reply")


@dataclass
class WorkerState:
    """What a worker remembers between requests."""

    engine: Engine = field(default_factory=Engine)
    scene: Scene = field(default_factory=Scene)
    subject: object = None  # of the long jobs
    job: "Future[Any] | None" = None


class Request(ABC, Generic[Reply]):
    @abstractmethod
    def run(self, state: WorkerState) -> Reply:
        """Called in the worker process."""


@dataclass(frozen=True)
class FitReply:
    report: Report
    unfinished: bool  # asking again would improve it


@dataclass(frozen=True)
class FitRequest(Request[FitReply]):
    delta: SceneDelta
    context: DrawContext
    dragging: bool

    def run(self, state: WorkerState) -> FitReply:
        state.scene = self.delta.applied_to(state.scene)
        report, unfinished = state.engine.report(
            state.scene, self.context, dragging=self.dragging, seconds=SLICE_SECONDS
        )
        return FitReply(report, unfinished)


@dataclass(frozen=True)
class ExportRequest(Request[bytes]):
    """A file's contents, made from the fit of the last FitRequest."""

    make: Callable[[Fit], bytes]

    def run(self, state: WorkerState) -> bytes:
        assert state.engine.fit, "a FitRequest must come first"
        return self.make(state.engine.fit)


@dataclass(frozen=True)
class BackgroundCall(Request[None]):
    """Slow work that needs no fit, such as writing a large autosave."""

    function: Callable[[], None]

    def run(self, state: WorkerState) -> None:
        self.function()


@dataclass(frozen=True)
class TypesetRequest(Request[tuple[str, ...]]):
    """An SVG picture of each line of LaTeX."""

    lines: tuple[str, ...]

    def run(self, state: WorkerState) -> tuple[str, ...]:
        return tuple(typeset(line) for line in self.lines)
