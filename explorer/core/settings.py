"""A lab declares each setting once. Controls, options, file checks and docs derive from that."""

import math
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from explorer.core import limits
from explorer.core.errors import InputError

T = TypeVar("T")
Name = TypeVar("Name", bound=str)
_MAX_WEIGHTS = 1000  # well past the 231 of the largest model
_MAX_SYMBOL_LENGTH = 2  # as in "Width σ²"


@dataclass(eq=False)
class Setting(ABC, Generic[T]):
    """A class attribute of a lab. On the class it is the declaration, and on a lab its value.

    Labs that declare the very same Setting object share its value.
    """

    label: str
    default: T
    help: str
    _: KW_ONLY
    when: Callable[[Any], bool] = field(default=lambda lab: True)  # whether it applies to the lab
    needs: tuple[str, ...] = ()  # layers or views, one of which must show for it to matter
    # Views that bring it out of "More settings". It then stays out while it is off its default.
    prominent_with: tuple[str, ...] = ()
    needs_hint: bool = False  # whether it applies only to points for which the lab gives a hint
    changes_axes: bool = False  # whether views then plot other things, so that a zoom is dropped
    implies: Mapping[str, Any] = field(default_factory=dict)  # what its command-line option adds
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, lab: Any, owner: type) -> T:
        if lab is None:
            return self  # type: ignore[return-value]
        return lab.chosen.get(self.name, self.default)

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What a valid value looks like, in words."""

    @abstractmethod
    def clean(self, value: Any) -> Any:
        """The value in its stored form. Raises ValueError or TypeError if it is not allowed."""

    def parse(self, text: str) -> Any:
        """The value that a command-line option stands for, not yet checked."""
        return text

    def checked(self, value: Any, *, typed: bool = False, called: str = "") -> Any:
        """The value in its stored form, or an InputError. With `typed`, it is text to parse.

        The error names the setting as `called`, where the user knows it by another name.
        """
        try:
            if typed:
                return self.clean(self.parse(value.strip().replace("−", "-")))
            return self.clean(value)
        except (ValueError, TypeError, OverflowError):
            name = called or self.name or self.label
            raise InputError(f"{name} must be {self.allowed}, not {reprlib.repr(value)}.") from None


def _checked_float(
    value: Any, low: float = -limits.COORDINATE, high: float = limits.COORDINATE
) -> float:
    if isinstance(value, bool | str) or not low <= value <= high:
        raise ValueError(value)
    return float(value)


@dataclass(eq=False, kw_only=True)
class Number(Setting[T]):
    """A default of None means "auto": the lab derives the value from the points."""

    low: float
    high: float
    slider: tuple[float, float] | None = None  # the part of the range that the slider covers
    log: bool = False
    whole: bool = False
    reciprocal: str = ""  # the label of a second slider, tied to one over the value
    # For an animation's progress, which gets a Play button: the value at which each stage ends.
    stages: tuple[float, ...] = ()

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        auto = ', or "auto"' if self.default is None else ""
        return f"{kind} from {self.low:,.12g} to {self.high:,.12g}{auto}"

    @property
    def symbol(self) -> str:
        """Its name in an equation, such as "σ²" or "degree"."""
        last_word = self.label.split()[-1]
        return last_word if len(last_word) <= _MAX_SYMBOL_LENGTH else self.label.lower()

    def slider_ends(self, hinted: Sequence[tuple[float, float]] = ()) -> tuple[float, float]:
        """A span that suits the points, if a lab has hinted at one, comes before the declared."""
        return hinted[0] if hinted else self.slider or (self.low, self.high)

    def clean(self, value: Any) -> float | None:
        if self.default is None and value in (None, "auto"):
            return None
        number = _checked_float(value, self.low, self.high)
        if self.whole and number != math.floor(number):
            raise ValueError(value)
        return int(number) if self.whole else number

    def parse(self, text: str) -> Any:
        return text if text == "auto" else float(text)


@dataclass(eq=False, kw_only=True)
class ClassChoice(Number[int]):
    """One class, counted from 1, or 0 for all of them."""

    low: float = 0
    high: float = limits.CLASSES
    needs_hint: bool = True
    whole: bool = True


@dataclass(eq=False, kw_only=True)
class Choice(Setting[Name]):
    options: Mapping[Name, str]  # stored name -> title
    offered: Callable[[Any], Sequence[str]] | None = None  # those that a lab's control lists

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def clean(self, value: Any) -> Name:
        if value not in self.options:
            raise ValueError(value)
        return value


class Toggle(Setting[T]):
    """A default of None means "auto": the lab decides from the points."""

    @property
    def allowed(self) -> str:
        return 'true, false or "auto"' if self.default is None else "true or false"

    def clean(self, value: Any) -> bool | None:
        if self.default is None and value in (None, "auto"):
            return None
        if not isinstance(value, bool):
            raise TypeError(value)
        return value


class Weights(Setting[tuple[float, ...]]):
    """As many numbers as the model has weights. Empty means the lab's own starting place."""

    @property
    def allowed(self) -> str:
        return "a list of numbers, such as 1,0.5"

    def clean(self, value: Any) -> tuple[float, ...]:
        if isinstance(value, Mapping) or len(value) > _MAX_WEIGHTS:
            raise ValueError(value)
        return tuple(_checked_float(entry) for entry in value)

    def parse(self, text: str) -> Any:
        return [float(entry) for entry in text.split(",")]


@dataclass(eq=False, kw_only=True)
class Positions(Setting[tuple[tuple[float, float], ...]]):
    """Positions on the canvas, placed with the mouse."""

    most: int

    @property
    def allowed(self) -> str:
        return f"at most {self.most} positions, such as 0,0;2,1"

    def clean(self, value: Any) -> tuple[tuple[float, float], ...]:
        if len(value) > self.most:
            raise ValueError(value)
        return tuple((_checked_float(x), _checked_float(y)) for x, y in value)

    def parse(self, text: str) -> Any:
        return [[float(entry) for entry in pair.split(",")] for pair in text.split(";")]
