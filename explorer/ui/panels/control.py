"""What the controls of all kinds of setting share."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.core.report import ControlHint
from explorer.core.settings import Setting
from explorer.ui.panels.slider_gesture import connect_slider_gesture
from explorer.ui.session import Session
from explorer.ui.widgets.basic import (
    pass_focus_on,
    tooltip,
)
from explorer.ui.widgets.number_control import NumberControl

SettingT = TypeVar("SettingT", bound=Setting[Any])
ValueT = TypeVar("ValueT")

_NO_HINT = ControlHint()


class Control(QWidget, Generic[SettingT, ValueT]):
    """The widgets for one setting, whose values have the type ValueT."""

    direction: ClassVar[QBoxLayout.Direction] = QBoxLayout.Direction.LeftToRight
    needs_hint: ClassVar[bool] = False  # whether it has nothing to show until the lab gives one

    def __init__(self, session: Session, setting: SettingT) -> None:
        super().__init__()
        self._session = session
        self.setting = setting
        self._layout = QBoxLayout(self.direction, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(4)
        self._is_in_strip = False

    def fit_strip(self) -> None:
        """Take the shape for the strip under the views, which is two lines high."""
        self._is_in_strip = True

    def show_current(self) -> bool:
        """Show the session's value. Returns False if it waits for a hint from the lab."""
        name = self.setting.name
        hints = self._session.report.hints
        self._show_lock()
        if name not in hints and (self.needs_hint or self.setting.needs_hint):
            return False
        self.show_value(getattr(self._session.scene.lab, name), hints.get(name, _NO_HINT))
        return True

    def show_value(self, value: ValueT, hint: ControlHint) -> None:
        """Show the scene's value. The hint is from the last report, which may lag behind."""
        raise NotImplementedError

    def _show_lock(self) -> None:
        session = self._session
        written = session.document.step.scene
        is_locked = self.setting.name in session.lock.setting_names(written)
        is_locked &= written.lab_name == session.scene.lab_name
        if is_locked == self.isEnabled():
            pass_focus_on(self)
            self.setEnabled(not is_locked)
            self.setToolTip(tooltip("This step locks it.") if is_locked else "")

    def _commit(self, value: ValueT) -> None:
        """Change the setting, as one undo step."""
        self._session.edit(self._session.scene.with_settings({self.setting.name: value}))

    def _preview(self, value: ValueT, other_settings: Mapping[str, object] | None = None) -> None:
        """Change the setting as part of an undo step that is committed later."""
        values = {self.setting.name: value, **(other_settings or {})}
        with self._session.notifying_refusals():
            self._session.preview(self._session.scene.with_settings(values))

    def _add_number_control(
        self, name: str, *, offers_auto: bool = False, one_row: bool = False
    ) -> NumberControl:
        """The caller previews its values. They are committed when a drag or an entry ends."""
        session = self._session
        control = NumberControl(
            session.theme, name, self.setting.help, offers_auto=offers_auto, one_row=one_row
        )
        control.text_refused.connect(session.notify)
        control.input_finished.connect(session.commit)
        connect_slider_gesture(control.slider, session)
        return control
