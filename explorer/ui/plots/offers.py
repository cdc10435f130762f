"""What a view offers: a button such as "Use the best", or a click on one of its parts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.core.report import Offer
from explorer.ui.paint.layout import header_height
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button

_BUTTON_GAP = 6  # pixels


def accept_offer(session: Session, offer: Offer) -> None:
    """The views on show come along to another lab, so that the user can go on to a third."""
    scene = session.scene
    if offer.lab_name and offer.lab_name != scene.lab_name:
        other = scene.in_lab(offer.lab_name)
        scene = other.with_panels(*(name for name in scene.panels if name in other.lab.panels))
    if offer.lab_name:
        session.set_view(scene.with_view(playhead=None, maximised=""))
    session.edit(session.scene.with_settings(offer.settings))


class OfferButton(Button):
    """It sits on a view's title line. With nothing to offer it is disabled, but keeps its place."""

    def __init__(self, session: Session, key: str, plot: QWidget) -> None:
        super().__init__(
            "Use the best", self._accept, "Take the values that cross-validation favours.", "link"
        )
        self._session = session
        self._key = key
        self.setParent(plot)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setStyleSheet("QToolButton#link:disabled { color: palette(mid); }")
        self.hide()

    @property
    def _offer(self) -> Offer | None:
        figure = self._session.report.figures.get(self._key)
        return figure.offer if figure else None

    def place(self, left: float, right: float) -> float:
        """It goes to the right of this stretch, if it has a use. Returns the width it takes."""
        offer = self._offer
        if offer:
            self.setText(offer.title)
        size = self.sizeHint()
        has_room = offer is not None and size.width() <= right - left
        self.setVisible(has_room and self._session.tools_shown)
        if offer is None or not has_room:
            return 0
        self.setEnabled(bool(offer.settings))
        top = round((header_height(self._session.theme) - size.height()) / 2)
        self.setGeometry(
            round(right) - size.width() - _BUTTON_GAP, top, size.width(), size.height()
        )
        return size.width() + _BUTTON_GAP

    def _accept(self) -> None:
        if self._offer:
            accept_offer(self._session, self._offer)
