"""What an empty window shows beside the canvas: examples, the course and the guide."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from explorer.ui.panels.examples import EXAMPLES, Example
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, plain_label
from explorer.ui.widgets.icons import icon

_ICON_SIZE = QSize(34, 34)
_MAX_WIDTH = 400  # pixels; wider cards would be mostly blank


class Welcome(QScrollArea):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self.cards = [ExampleCard(session, example) for example in EXAMPLES]
        self.course_button = Button(
            "Take the course", actions["lessons"].trigger, "Short lessons to play with.", "call"
        )
        self.guide_button = Button(
            "Read the guide", actions["guide"].trigger, "The app in two minutes.", "link"
        )
        self.setAccessibleName("Ways to start")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        page = QWidget()
        page.setBackgroundRole(QPalette.ColorRole.Base)
        centring = QHBoxLayout(page)
        centring.addWidget(self._make_column())
        self.setWidget(page)

    def _make_column(self) -> QWidget:
        title = plain_label("Click to add points, or try one of these", wrap=True)
        title.setObjectName("title")
        buttons = QHBoxLayout()
        buttons.addWidget(self.course_button)
        buttons.addWidget(self.guide_button)
        buttons.addStretch()

        column = QWidget()
        column.setMaximumWidth(_MAX_WIDTH)
        layout = QVBoxLayout(column)
        layout.setContentsMargins(2, 0, 2, 0)
        layout.addStretch()
        layout.addWidget(title)
        for card in self.cards:
            layout.addWidget(card)
        layout.addSpacing(8)
        layout.addLayout(buttons)
        layout.addStretch()
        return column


class ExampleCard(Button):
    """A button with a picture, a title and a subtitle. It loads its example as one undo step."""

    def __init__(self, session: Session, example: Example) -> None:
        super().__init__(example.title, partial(_load, session, example), example.subtitle, "card")
        self.setText("")  # the labels show it
        self._session = session
        self._example = example
        self._picture = QLabel()
        title = plain_label(example.title)
        title.setObjectName("strong")
        subtitle = plain_label(example.subtitle)
        subtitle.setObjectName("muted")

        grid = QGridLayout(self)
        grid.setContentsMargins(8, 8, 4, 8)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(1)
        grid.addWidget(self._picture, 0, 0, 2, 1)
        grid.addWidget(title, 0, 1)
        grid.addWidget(subtitle, 1, 1)
        grid.setColumnStretch(1, 1)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetMinimumSize)
        self.setSizePolicy(title.sizePolicy())  # a button's own would not let it widen
        session.theme_changed.connect(self._update_picture)

    def _update_picture(self) -> None:
        picture = icon(self._example.icon, self._session.theme, "accent")
        self._picture.setPixmap(picture.pixmap(_ICON_SIZE))


def _load(session: Session, example: Example) -> None:
    session.edit(example.scene().with_view(panes=session.scene.view.panes), reframes=True)
