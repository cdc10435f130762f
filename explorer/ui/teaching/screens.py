"""Which screen is the projector, and which the laptop's.

A screen is given by its geometry. A QScreen cannot be kept: it may be unplugged, and PySide takes
it for deleted along with any widget that has been asked for it.
"""

from PySide6.QtCore import QRect, QSettings
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_PROJECTOR_KEY = "projector"  # in QSettings: a screen's name


def remember_projector(projector: QRect) -> None:
    QSettings().setValue(_PROJECTOR_KEY, _screen_at(projector).name())


def find_projector(window: QWidget) -> QRect:
    """The one last chosen, or else one beside the primary screen: the window's own, if it is."""
    screens = QGuiApplication.screens()
    chosen_name = QSettings().value(_PROJECTOR_KEY)
    chosen = [screen.geometry() for screen in screens if screen.name() == chosen_name]
    primary = screens[0].geometry()
    external = _apart_from(primary)
    own = [screen for screen in external if screen == window.screen().geometry()]
    return [*chosen, *own, *external, primary][0]


def find_laptop(projector: QRect) -> QRect | None:
    """A screen that the room cannot see, if there is one."""
    return next(iter(_apart_from(projector)), None)


def _apart_from(screen: QRect) -> list[QRect]:
    """A screen that mirrors another overlaps it."""
    others = (other.geometry() for other in QGuiApplication.screens())
    return [other for other in others if not other.intersects(screen)]


def _screen_at(geometry: QRect) -> QScreen:
    screens = QGuiApplication.screens()
    return next((screen for screen in screens if screen.geometry() == geometry), screens[0])


def centre_on(window: QWidget, screen: QRect) -> None:
    """Move a window to the middle of a screen, and shrink it if it would not fit."""
    room = _screen_at(screen).availableGeometry()
    window.setScreen(_screen_at(screen))
    window.resize(window.size().boundedTo(room.size()))
    window.move(room.center() - window.rect().center())


def fill_screen(window: QWidget, screen: QRect) -> bool:
    """Returns whether the window had to be moved there."""
    if window.isFullScreen() and window.geometry() == screen:
        return False
    must_move = window.screen().geometry() != screen or window.isFullScreen()
    if must_move:
        window.showNormal()
        centre_on(window, screen)
    window.showFullScreen()
    return must_move
