"""Colours for roles, and sizes for the desk and for the lecture hall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from explorer.core import formatting
from explorer.core.figures import SHADES
from explorer.core.roles import CLASS_ROLES, Role
from explorer.maths.numerics.arrays import Floats

# Each role's colour on light paper and on dark. The hues are Okabe and Ito's where they reach.
_COLOURS: dict[Role, tuple[str, str]] = {
    "paper": ("#ffffff", "#171a21"),
    "chrome": ("#f3f5f8", "#20242d"),
    "edge": ("#d5dae2", "#3a414f"),
    "frame": ("#9aa3b0", "#6b7585"),
    "muted": ("#59636f", "#a3adbb"),
    "ink": ("#1b222c", "#eef1f6"),
    "accent": ("#0068a8", "#5cb8f0"),
    "point": ("#39465a", "#cdd6e4"),
    "fit": ("#0072b2", "#56b4e9"),
    "residual": ("#d55e00", "#ff8f45"),
    "feature": ("#00835f", "#2fd0a0"),
    "mesh": ("#a9d8c8", "#2a5e50"),
    "mine": ("#8a3ffc", "#be95ff"),
    "test": ("#b87500", "#f0b030"),
    "loss": ("#7d93ad", "#7389a6"),
    "sgd": ("#d98a00", "#f5b53a"),
    "momentum": ("#c0508f", "#f08fc4"),
    "adam": ("#63380f", "#ecd5ae"),
    "hinge": ("#c2185b", "#ff6fa3"),
    "logloss": ("#00727a", "#3fd0d9"),
    "highlight": ("#e6b800", "#ffe45e"),
    "ghost0": ("#a5735a", "#b08468"),
    "ghost1": ("#5b9483", "#8fc1b2"),
    "ghost2": ("#8b84ad", "#b3add1"),
    "run0": ("#2a2f9e", "#a3a8ff"),
    "run1": ("#009bb0", "#2fd9d0"),
    "run2": ("#d4145a", "#ff5c8f"),
    "run3": ("#a88400", "#f0dc50"),
    "class0": ("#0072b2", "#56b4e9"),
    "class1": ("#e69f00", "#f0a820"),
    "class2": ("#009e73", "#20c997"),
    "class3": ("#cc79a7", "#e79ac4"),
    "class4": ("#56b4e9", "#4a7fe0"),
    "class5": ("#d55e00", "#f2703a"),
    "class6": ("#bdb000", "#f0e442"),
    "class7": ("#7a4f2b", "#b98a5e"),
    "class8": ("#332288", "#9d94e6"),
    "class9": ("#5b7f1c", "#9acd4a"),
    "class10": ("#6fc2b4", "#a8e6dc"),
    "class11": ("#b0203c", "#ff5470"),
}
# Roles that take the colour of another.
_SHARED_COLOURS: dict[Role, Role] = {
    "gd": "fit",
    "average": "feature",
    "batch": "sgd",
    "boundary": "ink",
    "contour": "ink",
    "margin": "muted",
    "probe": "ink",
    "accuracy": "feature",
    "smooth": "feature",
    "alternating": "sgd",
    "diverging": "hinge",
    CLASS_ROLES[-1]: "frame",
}
# From low to high. Each is lighter than the last, so that their order survives greyscale.
_VALUE_COLOURS = ("#46237a", "#33639f", "#1f9e94", "#7ccb5a", "#f6e13a")

# The strength of a ramp's first and last shades, where 0 is the paper and 1 the full colour.
# A pale ramp is a background, so points and lines must stand out against all of it.
_RAMP_STRENGTHS = (0.15, 0.95)
_ACCURACY_RAMP_STRENGTHS = (0.04, 0.55)
_PALE_RAMP_STRENGTHS = (0.0, 0.26)
# On light paper and on dark. In greyscale too, each of these must visibly deepen, and the
# first two classes must differ.
_PALE_STRENGTHS: dict[Role, tuple[float, float]] = {
    "class0": (0.41, 0.25),
    "class1": (0.44, 0.41),
    "loss": (0.6, 0.55),
}
_PALE_VALUE_STRENGTH = 0.42

_FONT_FAMILIES = ["Inter", "DejaVu Sans"]


@dataclass(frozen=True)
class Theme:
    """All sizes are in pixels. `large` is for presenting."""

    dark: bool = False
    large: bool = False
    digits: int = formatting.DIGITS  # of the key numbers
    screen_scale: float = 1.0  # when presenting, the screen's size over that of 1280 × 720
    mark_scale: float = 1.0  # below 1 in small multiples, where points shrink more than lines

    @property
    def text_size(self) -> int:
        """The size of ordinary text."""
        return self._sized(desk=14, hall=20)

    @property
    def small_text_size(self) -> int:
        """The size of ticks, legends and notes."""
        return self._sized(desk=13, hall=20)

    @property
    def key_number_size(self) -> int:
        """The size of the numbers under the views."""
        return self._sized(desk=18, hall=28)

    @property
    def caption_size(self) -> int:
        """The size of a lesson's words."""
        return self._sized(desk=17, hall=24)

    @property
    def formula_size(self) -> int:
        """The size of the formula under the views."""
        return self._sized(desk=15, hall=20)

    @property
    def tool_strip_width(self) -> int:
        """When presenting, the strip is also the slide's left margin."""
        return self._sized(desk=42, hall=42)

    @property
    def line_width(self) -> float:
        """The width of a fitted line."""
        return math.sqrt(self.mark_scale) * (4.6 * self.screen_scale if self.large else 3.0)

    @property
    def point_size(self) -> float:
        """The diameter of a point."""
        return self.mark_scale * (17.0 * self.screen_scale if self.large else 12.0)

    @property
    def hex_colours(self) -> Mapping[str, str]:
        """Each role's colour, as #rrggbb."""
        return _palette(dark=self.dark)

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        """It is shared, so it must not be changed."""
        return _colour(role, opacity, dark=self.dark)

    def ramp(self, role: Role, *, pale: bool = False) -> Floats:
        """A role's shades, as (SHADES, 3) red, green and blue from 0 to 255.

        The role "class" has one ramp per class, end to end.
        """
        return _ramp(self, role, pale=pale)

    def _sized(self, *, desk: int, hall: int) -> int:
        return round(hall * self.screen_scale) if self.large else desk


@cache
def _palette(*, dark: bool) -> dict[str, str]:
    palette: dict[str, str] = {}
    for role, (on_light, on_dark) in _COLOURS.items():
        palette[role] = on_dark if dark else on_light
    for role, source in _SHARED_COLOURS.items():
        palette[role] = palette[source]
    return palette


@lru_cache(maxsize=512)
def _colour(role: Role, opacity: float, *, dark: bool) -> QColor:
    colour = QColor(_palette(dark=dark)[role])
    colour.setAlphaF(opacity)
    return colour


def _rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour.removeprefix("#"))), dtype=float)


@cache
def _ramp(theme: Theme, role: Role, *, pale: bool) -> Floats:
    if role == "class":
        return np.vstack([_ramp(theme, class_role, pale=pale) for class_role in CLASS_ROLES])
    paper = _rgb(theme.hex_colours["paper"])
    fractions = np.linspace(0, 1, SHADES)
    if role == "value":
        strength = _PALE_VALUE_STRENGTH if pale else 1.0
        return paper + (_value_colours(fractions) - paper) * strength
    if pale:
        first, last = _PALE_RAMP_STRENGTHS
        on_light, on_dark = _PALE_STRENGTHS.get(role, (last, last))
        last = on_dark if theme.dark else on_light
    elif role == "accuracy":
        first, last = _ACCURACY_RAMP_STRENGTHS
    else:
        first, last = _RAMP_STRENGTHS
    strengths = first + (last - first) * fractions
    return paper + np.outer(strengths, _rgb(theme.hex_colours[role]) - paper)


def _value_colours(fractions: Floats) -> Floats:
    """The (n, 3) colours at these fractions of the way from the lowest value to the highest."""
    stops = np.linspace(0, 1, len(_VALUE_COLOURS))
    channels = np.array([_rgb(colour) for colour in _VALUE_COLOURS]).T
    return np.column_stack([np.interp(fractions, stops, channel) for channel in channels])


@cache
def font(size: int, *, bold: bool = False) -> QFont:
    """The app's font, at a size in pixels."""
    result = QFont(_FONT_FAMILIES)
    result.setPixelSize(size)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


@cache
def font_metrics(size: int, *, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold=bold))
