"""Colours for roles, and sizes for the desk and for the lecture hall."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from explorer.core import limits
from explorer.core.figures import SHADES
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats

# Each role's colour on light paper and on dark. The hues are Okabe and Ito's where they reach.
_ROLES = {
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
    "adam": ("#8a5a2b", "#d2b48c"),
    "hinge": ("#c2185b", "#ff6fa3"),
    "faint-hinge": (
        "#dd9ab4",
        "#8c4a63",
    ),  # hinge, for so many rings that it would hide the classes
    "logloss": ("#00727a", "#3fd0d9"),
    "highlight": ("#e6b800", "#ffe45e"),
    "ghost0": ("#9c6b4e", "#cfa588"),
    "ghost1": ("#5b9483", "#8fc1b2"),
    "ghost2": ("#8b84ad", "#b3add1"),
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
    "class11": ("#7f8a99", "#98a2b0"),
}
_SAME_AS = {
    "gd": "fit",
    "average": "feature",
    "batch": "sgd",
    "boundary": "ink",
    "margin": "muted",
    "probe": "ink",
    "accuracy": "feature",
    "smooth": "feature",
    "alternating": "sgd",
    "diverging": "hinge",
    f"class{limits.CLASSES}": "frame",
}
_HEAT = ("#2b4c9b", "#3aa0c9", "#e9e6c9", "#f0a030", "#c23a1a")
FAMILIES = ["Inter", "DejaVu Sans"]


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    large: bool = False

    @property
    def text(self) -> int:
        return 20 if self.large else 14

    @property
    def small_text(self) -> int:
        return 20 if self.large else 13

    @property
    def key_number(self) -> int:
        return 28 if self.large else 18

    @property
    def line(self) -> float:
        return 4.6 if self.large else 3.0

    @property
    def point(self) -> float:
        return 17.0 if self.large else 12.0

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        colour = QColor(self.roles[role])
        colour.setAlphaF(opacity)
        return colour

    @property
    def roles(self) -> Mapping[str, str]:
        return _palette(self.dark)

    def ramp(self, role: Role, pale: bool) -> Floats:
        """Red, green and blue from 0 to 255, a row a shade."""
        return _ramp(self.dark, role, pale)


@cache
def _palette(dark: bool) -> dict[str, str]:
    own = {role: pair[dark] for role, pair in _ROLES.items()}
    return own | {a: own[b] for a, b in _SAME_AS.items()} | {"low": _HEAT[0], "high": _HEAT[-1]}


def _rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), dtype=float)


@cache
def _ramp(dark: bool, role: Role, pale: bool) -> Floats:
    palette, along = _palette(dark), np.linspace(0, 1, SHADES)
    paper = _rgb(palette["paper"])
    if role == "class":
        return np.vstack([_ramp(dark, f"class{k}", pale) for k in range(limits.CLASSES + 1)])
    if role == "value":
        stops = np.array([_rgb(colour) for colour in _HEAT]).T
        heat = np.array([np.interp(along, np.linspace(0, 1, len(_HEAT)), row) for row in stops]).T
        return paper + (heat - paper) * (0.42 if pale else 1.0)
    low, high = (0.0, 0.26) if pale else (0.04, 0.55) if role == "accuracy" else (0.15, 0.95)
    return paper + np.outer(low + (high - low) * along, _rgb(palette[role]) - paper)


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(FAMILIES)
    chosen.setPixelSize(pixels)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


@cache
def metrics(pixels: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))
