"""LaTeX to SVG. Colours stay as the names of roles, for the theme to fill in."""

from functools import cache

SIZE = 16


@cache
def typeset(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only the older SVG
    return str(ziamath.Latex(latex, size=SIZE, color="ink", inline=True).svg())
