"""What a lab needs to know about the window in order to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from explorer.core import formatting
from explorer.core.bounds import DEFAULT_BOUNDS, Bounds


@dataclass(frozen=True)
class DrawContext:
    bounds: Bounds = DEFAULT_BOUNDS  # of the canvas
    pixels: tuple[int, int] = (800, 600)  # the canvas's width and height
    layers: frozenset[str] = frozenset()  # those that are on
    panels: tuple[str, ...] = ()  # those on show
    ranges: Mapping[str, Bounds] = field(default_factory=dict)  # of views that the user has zoomed
    playhead: int | None = None  # None is the last step
    probe: tuple[float, float] = (0.0, 0.0)
    hover: int | None = None  # the row of the point under the mouse
    hovered_unit: int | None = None  # the hidden unit under the mouse, in a network's diagram
    digits: int = formatting.DIGITS  # the most that a number in a figure has

    def __contains__(self, name: StrEnum) -> bool:
        """Whether a layer or panel is on show, as in `Layers.BEST in context`.

        It takes an enum and no plain string, so that mypy catches a misspelt name.
        """
        return name in self.layers or name in self.panels
