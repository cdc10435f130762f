"""Rules of thumb: which model to try for n points with d features."""

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.labs.classification.fit import ClassifierFit

_RULES = (
    ("d as large as n, or larger", "a linear model"),
    ("small d, n up to 10,000", "a Gaussian kernel"),
    ("small d, n in between", "a Gaussian kernel, with patience"),
    ("small d, n from 50,000", "more features and a linear model"),
)


def _situation(fit: ClassifierFit) -> tuple[int, int, int]:
    """n, d and the rule that suits them."""
    n, d = fit.lab.advise_n or len(fit.training), fit.lab.advise_d or 2
    return n, d, 0 if d >= n else 1 if n <= 10_000 else 2 if n < 50_000 else 3


def advice_for(fit: ClassifierFit) -> str:
    return _RULES[_situation(fit)[2]][1]


def which_model(fit: ClassifierFit, context: DrawContext) -> Figure:
    n, d, chosen = _situation(fit)
    rules = [
        [
            TextTable([[model]], name=when, highlighted=[(0, 0)])
            if row == chosen
            else TextTable([[model]], "muted", when)
        ]
        for row, (when, model) in enumerate(_RULES)
    ]
    sizes = f"n = {formatting.count(n, 'point')}, d = {formatting.count(d, 'feature')}"
    return Figure(tables=[[sizes], *rules], note="These are rules of thumb.")
