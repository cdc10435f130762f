"""One job running and one waiting, which newer ones replace. Every finished report is passed on."""

import time

from PySide6.QtCore import QObject, QProcess, Signal

from explorer.figures import Report
from explorer.scene import Scene
from explorer.ui.link import Link
from explorer.view import Look
from explorer.worker.protocol import Answer, Typeset

_PATIENCE = 1.0  # seconds that a job may go on after its scene has been dropped
_MOST_LOSSES = 3

Wish = tuple[Scene, Look, bool]


class Fitter(QObject):
    reported = Signal(object)
    typeset = Signal()
    faulted = Signal(str)

    def __init__(self, parent: QObject, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self.link = Link(self, process)
        self.link.replied.connect(self._take)
        self.link.lost.connect(self._recover)
        self.pictures: dict[tuple[str, ...], tuple[str, ...]] = {}
        self.wished: Wish | None = None
        self.answered: Wish | None = None  # the wish behind the last report
        self._waiting = False
        self._running: Wish | Typeset | None = None
        self._dropped = False
        self._sent_at, self._losses = 0.0, 0

    @property
    def settled(self) -> bool:
        """Whether the last report is the final one for the last wish."""
        return not self._waiting and not isinstance(self._running, tuple)

    def wish(self, scene: Scene, look: Look, dragging: bool) -> None:
        self.wished, self._waiting = (scene, look, dragging), True
        if self._running is None:
            self._next()

    def new_epoch(self) -> None:
        """The report under way belongs to a scene that has gone."""
        self._dropped = isinstance(self._running, tuple)
        if self._dropped and time.monotonic() - self._sent_at > _PATIENCE:
            self.link.restart()
            self._running, self._dropped = None, False

    def _next(self, more: bool = False) -> None:
        self._running, self._waiting = None, self._waiting or more
        if self.wished is None or self._losses >= _MOST_LOSSES:
            self._losses, self._waiting = 0, False
            return
        formula, dragging = self.wished[0].formula, self.wished[2]
        if formula not in self.pictures and not dragging and (more or not self._waiting):
            self._running = Typeset(formula)
            self.link.send(self._running)
        elif self._waiting:
            self._running, self._waiting, self._sent_at = self.wished, False, time.monotonic()
            self.link.send_scene(*self.wished)

    def _take(self, reply: Answer | Typeset) -> None:
        asked, dropped = self._running, self._dropped
        self._dropped, self._losses = False, 0
        if isinstance(asked, Typeset):
            self.pictures[asked.lines] = getattr(reply, "pictures", ())
            self.typeset.emit()
        # The next job goes first, so that the worker solves while the window paints.
        self._next(isinstance(reply, Answer) and reply.more)
        if isinstance(reply, Answer):
            if not dropped and not isinstance(asked, Typeset):
                self.answered = asked
                self.reported.emit(reply.report)
            if reply.fault:
                self.faulted.emit(reply.fault)

    def _recover(self) -> None:
        self._losses, self._dropped, self._waiting = self._losses + 1, False, True
        hopeless = self._losses >= _MOST_LOSSES
        if self.link.process.error() != QProcess.ProcessError.FailedToStart or not hopeless:
            self.link.restart()
        self._next()
        if hopeless:
            message = "The solver keeps stopping on this scene, perhaps for lack of memory."
            self.reported.emit(Report(status="error", message=message))
