"""LaTeX to SVG. Colours stay as the names of roles, for the theme to fill in."""

import re
from functools import lru_cache

SIZE = 16
MAX_LENGTH = 600  # characters, so that no formula holds the window for long

_UNKNOWN_COMMAND = re.compile(r">\\[A-Za-z]")  # the converter leaves it in the MathML as text
# ziamath would space these minus signs as subtractions.
_NEGATION = re.compile(r"([=<>(\[,&]|\\(?:[lgn]eq?|approx|leftarrow|to|cdot|times))\s*-")
_VIEW_BOX = re.compile(r'viewBox="\S+ \S+ (\S+) (\S+)"')
_MAX_SIDE = 200 * SIZE


@lru_cache(maxsize=1024)
def typeset(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only the older SVG
    latex = _NEGATION.sub(r"\1{-}", latex)
    return str(ziamath.Latex(latex, size=SIZE, color="ink", inline=True).svg())


@lru_cache(maxsize=1024)
def typeset_if_valid(latex: str) -> str | None:
    """For what a user has typed. None if it is too long, malformed or has an unknown command."""
    from ziamath.tex import tex2mml

    if len(latex) > MAX_LENGTH:
        return None
    try:
        if _UNKNOWN_COMMAND.search(tex2mml(latex, inline=True)):
            return None
        svg = typeset(latex)
    except Exception:  # the libraries raise many kinds, from assertions to XML errors
        return None
    view_box = _VIEW_BOX.search(svg)
    has_size = view_box and all(0 < float(side) < _MAX_SIDE for side in view_box.groups())
    return svg if has_size else None
