"""LaTeX to SVG. Colours stay as the names of roles, for the theme to fill in."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

SIZE = 16
MAX_LENGTH = 600  # characters, so that no formula holds the window for long

_UNKNOWN_COMMAND = re.compile(r">\\[A-Za-z]")  # the converter leaves it in the MathML as text
# ziamath would space these minus signs as subtractions.
_NEGATION = re.compile(r"([=<>(\[,&]|\\(?:[lgn]eq?|approx|leftarrow|to|cdot|times))\s*-")
# ziamath's hat is twice as wide as these letters, and leaves a gap before them.
_HAT = re.compile(r"\\hat\{([wxy])\}")
# It would also let the first term of a sum touch the sum's index, and spread ∂ like an operator.
_SUM_WITH_INDEX = re.compile(r"(\\sum_(?:\w|\{[^{}]*\}))(?!\s*\^)")
_PARTIAL = re.compile(r"\\partial(?![A-Za-z])")
_VIEW_BOX = re.compile(r'viewBox="\S+ \S+ (\S+) (\S+)"')
_MAX_SIDE = 200 * SIZE
_ROW_TAGS = ("mrow", "mtd", "mpadded", "mphantom")
_MAX_LAYOUTS = 4000  # about half a second's work
_LENGTH = re.compile(r'="[-+ ]*([\d.]+(?:[eE][-+]?\d+)?) *([a-z]*)')  # in an attribute
_EMS = {"in": 7.2, "cm": 2.8, "pc": 1.2, "mm": 0.28, "pt": 0.1, "px": 0.06, "mu": 0.06}
_MAX_SPACE = 100  # in ems


@lru_cache(maxsize=1024)
def typeset(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only the older SVG
    latex = _NEGATION.sub(r"\1{-}", latex)
    latex = _HAT.sub(_hatted_letter, latex)
    latex = _SUM_WITH_INDEX.sub(r"\1\\,", latex)
    latex = _PARTIAL.sub(r"\\text{𝜕}", latex)
    return str(ziamath.Latex(latex, size=SIZE, color="ink", inline=True).svg())


def _hatted_letter(match: re.Match[str]) -> str:
    letter = unicodedata.lookup(f"MATHEMATICAL ITALIC SMALL {match[1].upper()}")
    return "{" + letter + "\N{COMBINING CIRCUMFLEX ACCENT}}"


@lru_cache(maxsize=1024)
def typeset_if_valid(latex: str) -> str | None:
    """For what a user has typed. None if it is too large, malformed or has an unknown command."""
    from ziamath.tex import tex2mml

    if len(latex) > MAX_LENGTH:
        return None
    try:
        mathml = tex2mml(latex, inline=True)
        if _UNKNOWN_COMMAND.search(mathml) or _is_too_slow(mathml):
            return None
        svg = typeset(latex)
    except Exception:  # the libraries raise many kinds, from assertions to XML errors
        return None
    view_box = _VIEW_BOX.search(svg)
    has_size = view_box and all(0 < float(side) < _MAX_SIDE for side in view_box.groups())
    return svg if has_size else None


def _is_too_slow(mathml: str) -> bool:
    """ziamath builds a bracket piece by piece, however much space it has to span."""
    lengths = _LENGTH.findall(mathml)
    space = sum(float(number) * _EMS.get(unit, 1) for number, unit in lengths)
    return space > _MAX_SPACE or _layout_count(fromstring(mathml)) > _MAX_LAYOUTS


def _layout_count(element: Element) -> int:
    """ziamath lays out whatever is in a row twice, so the work doubles with each nested row."""
    repeats = 2 if element.tag.endswith(_ROW_TAGS) else 1
    return 1 + repeats * sum(map(_layout_count, element))
