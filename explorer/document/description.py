"""A scene's model and its settings in one line, for a picture that is shown without controls."""

from collections.abc import Mapping
from typing import Any

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Choice, ClassChoice, Number, Setting, Toggle
from explorer.document.scene import Scene

_DIGITS = 4
_SHOWN_BY_PICTURE = ("rivals", "target")  # in its legend and on its axes


def describe_model(scene: Scene, hints: Mapping[str, ControlHint]) -> str:
    """The main settings, and any other that has been changed. `hints` say what "auto" came to."""
    lab = scene.lab
    settings = lab.settings()
    compared = scene.comparison.setting if scene.comparison else ""  # the legend has its values
    phrases = [lab.title]
    for name in dict.fromkeys([*lab.main_settings, *settings]):
        setting = settings[name]
        value = getattr(lab, name)
        is_notable = name in lab.main_settings or value != setting.default
        is_waiting = setting.needs_hint and name not in hints
        applies = setting.when(lab) and not setting.needs and not is_waiting
        if is_notable and applies and name != compared and name not in _SHOWN_BY_PICTURE:
            phrases.append(_phrase(setting, value, hints.get(name, ControlHint())))
    return "  ·  ".join(phrase for phrase in phrases if phrase)


def _phrase(setting: Setting[Any], value: Any, hint: ControlHint) -> str:
    """Empty for what the picture itself shows, such as landmarks."""
    label = setting.label
    if isinstance(setting, Choice):
        return f"{label}: {setting.options[value]}"
    if isinstance(setting, Toggle) and value is not None:
        is_worth_saying = value or setting.default is not False
        return f"{label}: {'on' if value else 'off'}" if is_worth_saying else ""
    if not isinstance(setting, Number) or isinstance(setting, ClassChoice):
        return ""
    if value is not None:
        return f"{label} = {_number(value, setting)}"
    if hint.values:
        return f"{label} = {_number(hint.values[0], setting)} (auto)"
    return f"{label}: auto"


def _number(value: float, setting: Number[Any]) -> str:
    return f"{int(value):,}" if setting.whole else formatting.number(value, _DIGITS)
