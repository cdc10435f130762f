"""The few controls that go under the views while the sidebar is away."""

from typing import Any

from PySide6.QtWidgets import QWidget

from explorer.core.settings import Number
from explorer.ui.panels.control import Control
from explorer.ui.panels.controls import LayerBox, control_for
from explorer.ui.panels.offered import Offered
from explorer.ui.session import Session
from explorer.ui.widgets.basic import pass_focus_on

_MAX_OWN_CHOICE = 3


class ControlStrip:
    """For one step, lab and theme. It makes each widget when that is first needed, in `footer`."""

    def __init__(self, session: Session, footer: QWidget) -> None:
        self._session = session
        self._footer = footer
        self._made_for = self._subject()
        self._offered = Offered(session)
        self._shown_state: tuple[object, ...] = ()
        self.controls: dict[str, Control[Any, Any]] = {}
        self.layer_boxes: dict[str, LayerBox] = {}
        self.widgets: list[QWidget] = []  # those that need room, though some may be hidden yet

    def is_outdated(self) -> bool:
        return self._made_for != self._subject()

    def discard(self) -> None:
        for widget in self._all_widgets():
            self._hide(widget)
            widget.deleteLater()

    def update_contents(self) -> None:
        session = self._session
        state = (self._offered.state(), session.document.step.reveal)
        if state == self._shown_state:
            return
        self._shown_state = state
        offered = [*self._settings_on_offer(), *self._offered.prominent_layers()]
        widgets = {name: self._widget_for(name) for name in self._names_with_room(offered)}
        self.widgets = list(widgets.values())
        shown = [
            widget for name, widget in widgets.items() if widget.show_current() and name in offered
        ]
        for widget in self._all_widgets():
            if widget in shown:
                widget.show()
            else:
                self._hide(widget)

    def _subject(self) -> tuple[object, ...]:
        session = self._session
        document = session.document
        return document.lesson_title, document.step_index, session.scene.lab_name, session.theme

    def _settings_on_offer(self) -> list[str]:
        """Unless a step chooses them, just the first and the sliders. The sidebar has the rest."""
        names = self._offered.prominent_settings()
        if self._session.step.controls is not None:
            return names
        sliders = [name for name in names if type(self._offered.settings[name]) is Number]
        chosen = list(dict.fromkeys([*names[:1], *sliders]))[:_MAX_OWN_CHOICE]
        return [name for name in names if name in chosen]

    def _names_with_room(self, offered: list[str]) -> list[str]:
        """A step keeps room for all that it names, before its answer and after."""
        session = self._session
        step = session.document.step
        if session.step.controls is None:
            return offered
        names = [*(step.controls or ()), *(step.answered().controls or ())]
        known = {*self._offered.settings, *session.scene.lab.layers}
        return [name for name in dict.fromkeys(names) if name in known]

    def _widget_for(self, name: str) -> Control[Any, Any] | LayerBox:
        setting = self._offered.settings.get(name)
        widget = self.controls.get(name) or self.layer_boxes.get(name)
        if widget:
            return widget
        if setting is None:
            widget = self.layer_boxes[name] = LayerBox(self._session, name)
        else:
            widget = self.controls[name] = control_for(self._session, setting)
            widget.fit_strip()
        widget.setParent(self._footer)
        return widget

    def _all_widgets(self) -> list[QWidget]:
        return [*self.controls.values(), *self.layer_boxes.values()]

    def _hide(self, widget: QWidget) -> None:
        pass_focus_on(widget)
        widget.hide()
