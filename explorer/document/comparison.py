"""Several values of one numeric setting, which a lab runs side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.roles import RUN_ROLES
from explorer.core.settings import Number, Setting
from explorer.labs.base import Lab

MAX_RUNS = len(RUN_ROLES)


def is_comparable(setting: Setting[Any] | None) -> bool:
    """A class is stored as a number too, but is not a quantity."""
    return type(setting) is Number


@dataclass(frozen=True)
class Comparison:
    """The selected value is the lab's own, so its slider, exports and captions work as ever."""

    setting: str
    others: tuple[Any, ...]  # numbers, or None for "auto"
    selected: int = 0  # the place of the lab's own value among them all

    @classmethod
    def checked(cls, lab: Lab[Any], name: str, others: Sequence[Any], selected: int) -> Self:
        """Raises InputError unless this lab can run it."""
        setting = lab.settings().get(name)
        if setting is None or not is_comparable(setting):
            raise InputError(f"The {lab.name} lab has no numeric setting called {name!r:.60}.")
        if not 0 < len(others) < MAX_RUNS:
            raise InputError(f"A comparison has from 1 to {MAX_RUNS - 1} other values.")
        if not 0 <= selected <= len(others):
            raise InputError(f"A comparison's selected place must be from 0 to {len(others)}.")
        return cls(name, tuple(setting.checked(value) for value in others), selected)

    def declaration(self, lab: Lab[Any]) -> Number[Any]:
        setting = lab.settings()[self.setting]
        assert isinstance(setting, Number)
        return setting

    def applies_to(self, lab: Lab[Any]) -> bool:
        """Whether the setting has any effect, and the lab is not comparing methods instead."""
        return self.declaration(lab).when(lab) and lab.for_ghost() == lab

    def values(self, lab: Lab[Any]) -> list[Any]:
        """One for each run, in the order of their colours."""
        values = list(self.others)
        values.insert(self.selected, getattr(lab, self.setting))
        return values

    def labs(self, lab: Lab[Any]) -> list[Lab[Any]]:
        return [lab.changed(**{self.setting: value}) for value in self.values(lab)]

    def labels(self, lab: Lab[Any]) -> list[str]:
        """Such as "η = 0.05", or "degree = 3"."""
        symbol = self.declaration(lab).symbol
        return [f"{symbol} = {_value_text(value)}" for value in self.values(lab)]


def _value_text(value: float | None) -> str:
    if value is None:
        return "auto"
    return f"{value:,}" if isinstance(value, int) else formatting.number(value)
