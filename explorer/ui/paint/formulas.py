"""Typeset formulas as pictures in the theme's colours."""

import re
from functools import lru_cache

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from explorer.ui.theme import Theme
from explorer.worker.typeset import typeset_if_valid

_COLOUR_NAME = re.compile(r'(?:(?<=fill=")|(?<=stroke="))\w+')


def with_colours(svg: str, theme: Theme, ink: str = "ink") -> str:
    """Replace each colour that names a role with the theme's. Plain symbols get the role `ink`."""
    colours = {**theme.hex_colours, "ink": theme.hex_colours[ink]}
    return _COLOUR_NAME.sub(lambda match: colours.get(match[0], match[0]), svg)


@lru_cache(maxsize=256)
def formula_picture(latex: str, theme: Theme, ink: str) -> QSvgRenderer | None:
    """None if it cannot be typeset. In its view box, the baseline is at y = 0."""
    svg = typeset_if_valid(latex)
    if svg is None:
        return None
    # Given no stroke at all, Qt's PDF and SVG writers outline each symbol, which then looks bold.
    svg = svg.replace("<svg ", '<svg stroke="transparent" ', 1)
    return QSvgRenderer(QByteArray(with_colours(svg, theme, ink).encode()))
