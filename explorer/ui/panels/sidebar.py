"""The lab's controls, layers and formula. A lesson's step can narrow them to a few."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.ui.panels.controls import Control, control_for
from explorer.ui.panels.formula import Formula
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, CheckBox, label

_MARGIN = 12


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form: SettingsForm | None = None
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (session.scene_changed, session.scene_settled, session.report_changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        if self.form is None or self.form.made_for != (session.scene.lab_name, session.theme):
            self.setFixedWidth(330 if session.theme.large else 296)
            old, self.form = self.takeWidget(), SettingsForm(session, self.width() - 2 * _MARGIN)
            self.setWidget(self.form)
            if old:
                old.setParent(self)
                old.deleteLater()
        self.form.follow()


class SettingsForm(QWidget):
    """The sidebar's contents for one lab."""

    def __init__(self, session: Session, width: int) -> None:
        super().__init__()
        lab = session.scene.lab
        self._session, self.made_for = session, (lab.name, session.theme)
        self._state: tuple[object, ...] = ()
        self._ticks_shown: list[str] = []
        self.unfolded, self._place = False, (0, "")
        names = dict.fromkeys([*lab.main_settings, *lab.settings()])
        self.controls: dict[str, Control] = {
            name: control_for(session, lab.settings()[name]) for name in names
        }
        self.ticks = {name: CheckBox(layer.title, layer.help) for name, layer in lab.layers.items()}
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
        self._session.set_view(self._session.scene.with_layer(name, self.ticks[name].isChecked()))

    def follow(self) -> None:
        session, scene = self._session, self._session.scene
        lab, offered, hints = scene.lab, session.step.controls, session.report.hints
        self.formula.follow()
        if (place := (session.document.step_index, session.step.caption)) != self._place:
            self._place, self.unfolded = place, self.unfolded and offered is None
        state = (
            lab,
            scene.layers,
            scene.panels,
            offered,
            hints,
            self.unfolded,
            session.answer_hidden,
        )
        if state == self._state:
            return
        self._state, context, folded = state, scene.draw_context(), False
        for name, control in self.controls.items():
            setting = control.setting
            matters = setting.when(lab) and (
                not setting.needs or any(n in context for n in setting.needs)
            )
            front = name in lab.main_settings or bool(set(setting.needs) & set(context.panels))
            front = front if offered is None else name in offered
            folded |= matters and not front
            wanted = matters and (front or self.unfolded)
            control.setVisible(wanted and control.follow(getattr(lab, name), hints.get(name)))
        layers = [name for name, layer in lab.layers.items() if layer.when(lab)]
        if not self.unfolded and (offered is not None or session.theme.large):
            named = set(offered or ()) - self.controls.keys()
            layers, folded = [name for name in layers if name in named], True
        self._follow_layers(layers, scene.layers)
        self.more.setText("Fewer settings ▴" if self.unfolded else "More settings ▾")
        self.more.setVisible(folded or self.unfolded)

    def _follow_layers(self, names: list[str], on: tuple[str, ...]) -> None:
        if names != self._ticks_shown:
            self._ticks_shown, columns = names, 1 if self._session.theme.large else 2
            for name, tick in self.ticks.items():
                self._grid.removeWidget(tick)
                tick.setVisible(name in names)
            for index, name in enumerate(names):
                self._grid.addWidget(self.ticks[name], *divmod(index, columns))
        self.heading.setVisible(bool(names))
        for name in names:
            self.ticks[name].setChecked(name in on)
