"""The lab's controls, layers and formula. A lesson's step can narrow them to a few."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.ui.chrome import Button, Tick, label
from explorer.ui.controls import Control, control_for
from explorer.ui.formula import Formula
from explorer.ui.session import Session

_MARGIN = 12


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.sheet: Sheet | None = None
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (session.changed, session.settled, session.reported):
            signal.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        if self.sheet is None or self.sheet.made_for != (session.scene.lab_name, session.style):
            self.setFixedWidth(330 if session.style.large else 296)
            old, self.sheet = self.takeWidget(), Sheet(session, self.width() - 2 * _MARGIN)
            self.setWidget(self.sheet)
            if old:
                old.setParent(self)
                old.deleteLater()
        self.sheet.follow()


class Sheet(QWidget):
    """The sidebar's contents for one lab."""

    def __init__(self, session: Session, width: int) -> None:
        super().__init__()
        lab = session.scene.lab
        self._session, self.made_for = session, (lab.name, session.style)
        self._state: tuple[object, ...] = ()
        self._ticks_shown: list[str] = []
        self.unfolded, self._place = False, (0, "")
        names = dict.fromkeys([*lab.front, *lab.settings()])
        self.controls: dict[str, Control] = {
            name: control_for(session, lab.settings()[name]) for name in names
        }
        self.ticks = {name: Tick(layer.title, layer.help) for name, layer in lab.layers.items()}
        self.more = Button(
            "More settings", self._fold, "The settings that are needed less.", "quiet"
        )
        self.heading, self.formula = label("Show", "heading"), Formula(session, width)
        self._grid, column = QGridLayout(), QVBoxLayout(self)
        self._grid.setSpacing(3)
        column.setContentsMargins(_MARGIN, 10, _MARGIN, 6)
        column.setSpacing(6)
        for widget in (*self.controls.values(), self.more, self.heading):
            column.addWidget(widget)
        column.addLayout(self._grid)
        column.addStretch()
        column.addWidget(self.formula)
        for name, tick in self.ticks.items():
            tick.setParent(self)
            tick.hide()
            tick.clicked.connect(partial(self._set_layer, name))

    def _fold(self) -> None:
        self.unfolded = not self.unfolded
        self.follow()

    def _set_layer(self, name: str) -> None:
        self._session.show(self._session.scene.with_layer(name, self.ticks[name].isChecked()))

    def follow(self) -> None:
        session, scene = self._session, self._session.scene
        lab, offered, hints = scene.lab, session.step.controls, session.report.hints
        self.formula.follow()
        if (place := (session.document.at, session.step.caption)) != self._place:
            self._place, self.unfolded = place, self.unfolded and offered is None
        state = lab, scene.layers, scene.panels, offered, hints, self.unfolded, session.hiding
        if state == self._state:
            return
        self._state, look, folded = state, scene.look(), False
        for name, control in self.controls.items():
            setting = control.setting
            matters = setting.when(lab) and (
                not setting.needs or any(n in look for n in setting.needs)
            )
            front = name in lab.front or bool(set(setting.needs) & set(look.panels))
            front = front if offered is None else name in offered
            folded |= matters and not front
            wanted = matters and (front or self.unfolded)
            control.setVisible(wanted and control.follow(getattr(lab, name), hints.get(name)))
        layers = [name for name, layer in lab.layers.items() if layer.when(lab)]
        if not self.unfolded and (offered is not None or session.style.large):
            named = set(offered or ()) - self.controls.keys()
            layers, folded = [name for name in layers if name in named], True
        self._follow_layers(layers, scene.layers)
        self.more.setText("Fewer settings ▴" if self.unfolded else "More settings ▾")
        self.more.setVisible(folded or self.unfolded)

    def _follow_layers(self, names: list[str], on: tuple[str, ...]) -> None:
        if names != self._ticks_shown:
            self._ticks_shown, columns = names, 1 if self._session.style.large else 2
            for name, tick in self.ticks.items():
                self._grid.removeWidget(tick)
                tick.setVisible(name in names)
            for index, name in enumerate(names):
                self._grid.addWidget(self.ticks[name], *divmod(index, columns))
        self.heading.setVisible(bool(names))
        for name in names:
            self.ticks[name].setChecked(name in on)
