"""Makes the text in an SVG file look right in a viewer that lacks the app's font."""

import html
import re
import unicodedata
from itertools import pairwise

from PySide6.QtGui import QFont

from explorer.ui.paint.plain_text import text_width

_NARROW_FONTS = "Arial,Liberation Sans,Nimbus Sans,"
_JOIN_TOLERANCE = 1.0  # pixels
_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's names for the directions of Hebrew and Arabic

_PIECE = re.compile(
    r'<text (?P<paint>[^>]*) x="(?P<x>[^"]*)" y="(?P<y>[^"]*)" '
    r'(?P<font>[^>]*font-size="(?P<size>\d+)" font-weight="(?P<weight>\d+)"[^>]*)>'
    r"(?P<text>[^<]*)</text>\s*"
)


def for_other_fonts(svg: str) -> str:
    """The viewer is offered fonts that are no wider than Inter, or the text would overrun."""
    return _with_whole_lines(svg).replace('family="Inter,', f'family="Inter,{_NARROW_FONTS}')


def _with_whole_lines(svg: str) -> str:
    """Qt cuts a line wherever its script changes, as at a Greek letter, and places each piece.

    In a narrower font each piece would end early and leave a gap, so they are joined again.
    """
    parts = []
    copied_to = 0
    for first, second in pairwise(_PIECE.finditer(svg)):
        if _continues(first, second):
            parts.append(svg[copied_to : first.end("text")])
            copied_to = second.start("text")
    return "".join([*parts, svg[copied_to:]])


def _continues(first: re.Match[str], second: re.Match[str]) -> bool:
    """Whether the second piece has the look of the first, and starts just where that ends."""
    if first.end() != second.start():
        return False
    if any(first[part] != second[part] for part in ("paint", "font", "y")):
        return False
    if _has_right_to_left(first["text"] + second["text"]):  # the viewer would reorder the pieces
        return False
    is_bold = int(first["weight"]) > QFont.Weight.Normal.value
    width = text_width(html.unescape(first["text"]), int(first["size"]), bold=is_bold)
    return abs(float(first["x"]) + width - float(second["x"])) < _JOIN_TOLERANCE


def _has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text)
