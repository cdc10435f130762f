"""The window's central widget, which while presenting is a slide: all paper, and to scale."""

from PySide6.QtCore import QCoreApplication, QEvent, QSize, QTimer
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from explorer.ui.cross_fade import CrossFade
from explorer.ui.session import Session

_SIZE = QSize(1280, 720)  # which the theme's large sizes are for
_SCALE_STEP = 0.25
_RIGHT_MARGIN = 8  # pixels, since projectors often crop their edges


class Slide(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(0)
        self.views_row = QWidget()
        self._views_layout = QHBoxLayout(self.views_row)
        self._views_layout.setSpacing(0)
        self._cross_fade = CrossFade(self)
        session.transition.fade_wanted.connect(self._cross_fade.hold)
        session.report_changed.connect(self._uncover)
        session.theme_changed.connect(self._apply_theme)

    def set_views(self, plot_area: QWidget, side_column: QWidget) -> None:
        self._views_layout.addWidget(plot_area, stretch=1)
        self._views_layout.addWidget(side_column)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._fit_screen)

    def _apply_theme(self) -> None:
        is_presenting = self._session.theme.large
        roles = QPalette.ColorRole
        self.setAutoFillBackground(is_presenting)
        self.setBackgroundRole(roles.Base if is_presenting else roles.Window)
        self._views_layout.setContentsMargins(0, 0, _RIGHT_MARGIN if is_presenting else 0, 0)
        QTimer.singleShot(0, self, self._fit_screen)

    def _fit_screen(self) -> None:
        """It looks the same on any projector, however many pixels that has."""
        theme = self._session.theme
        screen = self.window().size()
        scale = min(screen.width() / _SIZE.width(), screen.height() / _SIZE.height())
        scale = max(scale // _SCALE_STEP * _SCALE_STEP, 1.0) if theme.large else 1.0
        if scale != theme.screen_scale:
            self._session.set_theme(screen_scale=scale)

    def _uncover(self) -> None:
        if self._cross_fade.is_holding and not self._session.report_is_stale:
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._cross_fade.release()
