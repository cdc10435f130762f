"""Playing an interpolation between two scenes, as a rule in about half a second."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEasingCurve, QEvent, QObject, QSettings, QVariantAnimation, Signal
from PySide6.QtWidgets import QApplication

from explorer.document.interpolation import Interpolation
from explorer.document.scene import Scene

DURATION_MS = 450
_ANIMATION_MS = 4500  # for the whole of a setting's animation: slow enough to follow each stage
_WALKED_STEP_MS = 180
_LONGEST_WALK_MS = 2000

_USER_INPUT = (
    QEvent.Type.KeyPress,
    QEvent.Type.ShortcutOverride,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.Wheel,
    QEvent.Type.NativeGesture,
)


def reduced_motion() -> bool:
    return QSettings().value("motion") == "reduced"


def set_reduced_motion(reduced: bool) -> None:
    QSettings().setValue("motion", "reduced" if reduced else "full")


class Transition(QObject):
    """It only changes what is shown. The document holds the end from the first moment."""

    frame_changed = Signal()  # also when it ends
    fade_wanted = Signal()  # just before a change that cannot all move

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frame: Scene | None = None  # None unless it is playing
        self._interpolation: Interpolation | None = None
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._show_frame)
        self._animation.finished.connect(self.finish)

    def fade(self) -> None:
        """Call it just before a change that should fade in."""
        self.fade_wanted.emit()

    def start(self, interpolation: Interpolation) -> None:
        """Call it while the widgets still show the old scene."""
        if interpolation.has_cut:
            self.fade()
        if reduced_motion() or not interpolation.moves:
            return
        milliseconds, easing = _pace(interpolation)
        self._interpolation = None  # a change of pace must not show a frame of the last one
        self._animation.setDuration(milliseconds)
        self._animation.setEasingCurve(easing)
        self._animation.start()
        self._interpolation = interpolation
        self.frame = interpolation.scene_at(0.0)
        _application().installEventFilter(self)

    def hurry(self) -> None:
        """Cut a long walk or animation that has just begun down to the usual time."""
        if self.frame is not None:
            self._animation.setDuration(DURATION_MS)

    def finish(self) -> None:
        """Jump to the end."""
        if self.frame is None:
            return
        self._animation.stop()
        _application().removeEventFilter(self)
        self._interpolation = None
        self.frame = None
        self.frame_changed.emit()

    @contextmanager
    def ignoring_events(self) -> Iterator[None]:
        """For work in which no input can come. Filtering the events of new widgets is slow."""
        _application().removeEventFilter(self)
        try:
            yield
        finally:
            if self.frame is not None:
                _application().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _USER_INPUT:
            self.finish()
        return False

    def _show_frame(self, share: float) -> None:
        if self._interpolation:
            self.frame = self._interpolation.scene_at(share)
            self.frame_changed.emit()


def _pace(interpolation: Interpolation) -> tuple[int, QEasingCurve.Type]:
    """A walk and an animation take their time, and have easings of their own."""
    walk_ms = min(_WALKED_STEP_MS * interpolation.steps_walked, _LONGEST_WALK_MS)
    milliseconds = max(walk_ms, round(_ANIMATION_MS * interpolation.animation_share))
    if milliseconds > DURATION_MS:
        return milliseconds, QEasingCurve.Type.Linear
    return DURATION_MS, QEasingCurve.Type.InOutCubic


def _application() -> QObject:
    application = QApplication.instance()
    assert application
    return application
