"""Which of a lab's settings and layers are on offer, in the sidebar or in the strip."""

from typing import Any

from explorer.core.settings import Setting
from explorer.ui.panels.comparison import METHOD, RIVALS, compared_setting
from explorer.ui.session import Session

# A comparison or η's slider takes these off auto unasked, so they must not then be out of sight.
_FIXED_BY_OTHERS = ("steps", "precondition")


class Offered:
    """For one lab. What the user has changed stays on offer, so nothing goes as it is used."""

    def __init__(self, session: Session) -> None:
        self._session = session
        lab = session.scene.lab
        declared = lab.settings()
        main_first = list(dict.fromkeys([*lab.main_settings, *declared]))
        if RIVALS in main_first:
            main_first.remove(RIVALS)
            main_first.insert(main_first.index(METHOD) + 1, RIVALS)
        self.settings = {name: declared[name] for name in main_first}
        self._changed_settings: set[str] = set()
        self._changed_layers: set[str] = set()

    def state(self) -> tuple[object, ...]:
        """All that the controls depend on. In most frames of a drag it stays the same."""
        session = self._session
        scene = session.scene
        return (
            scene.lab,
            scene.comparison,
            scene.layers,
            scene.panels,
            session.document.scene.ties,
            session.step.controls,
            session.report.hints,
            session.answer_hidden,
            session.lock,
        )

    def relevant_settings(self) -> list[str]:
        """The names of those that have an effect, given the other settings and what is on show."""
        scene = self._session.scene
        context = scene.draw_context()
        on_show = {*context.layers, *context.panels}
        names = []
        for name, setting in self.settings.items():
            needs_are_met = not setting.needs or not on_show.isdisjoint(setting.needs)
            if setting.when(scene.lab) and needs_are_met:
                names.append(name)
        return names

    def prominent_settings(self) -> list[str]:
        """Those that show without "More settings"."""
        return [
            name for name in self.relevant_settings() if self._is_prominent(self.settings[name])
        ]

    def relevant_layers(self) -> list[str]:
        lab = self._session.scene.lab
        return [name for name, layer in lab.layers.items() if layer.when(lab)]

    def prominent_layers(self) -> list[str]:
        return [name for name in self.relevant_layers() if self._is_prominent_layer(name)]

    def _is_prominent(self, setting: Setting[Any]) -> bool:
        scene = self._session.scene
        step_controls = self._session.step.controls
        if step_controls is not None:
            return setting.name in step_controls
        if setting.name == RIVALS:
            return compared_setting(scene) == METHOD
        if setting.name == compared_setting(scene):
            return True
        shows_if_changed = setting.prominent_with or setting.name in _FIXED_BY_OTHERS
        if shows_if_changed and getattr(scene.lab, setting.name) != setting.default:
            self._changed_settings.add(setting.name)
        if setting.name in self._changed_settings:
            return True
        served = (*setting.needs, *setting.prominent_with)
        serves_open_panel = any(name in scene.panels for name in served)
        return setting.name in scene.lab.main_settings or serves_open_panel

    def _is_prominent_layer(self, name: str) -> bool:
        session = self._session
        step_controls = session.step.controls
        if step_controls is not None or session.theme.large:
            # A name that a setting and a layer share means the setting.
            return name in (step_controls or ()) and name not in self.settings
        layer = session.scene.lab.layers[name]
        if (name in session.scene.layers) != layer.on:
            self._changed_layers.add(name)
        return layer.main or name in self._changed_layers
