"""Rules of thumb: which model to try for n points with d features."""

from explorer import wording
from explorer.figures import Figure, Grid
from explorer.labs.classify.fit import ClassFit
from explorer.view import Look

_RULES = (
    ("d as large as n, or larger", "a linear model"),
    ("small d, n up to 10,000", "a Gaussian kernel"),
    ("small d, n in between", "a Gaussian kernel, with patience"),
    ("small d, n from 50,000", "more features and a linear model"),
)


def _situation(fit: ClassFit) -> tuple[int, int, int]:
    """n, d and the rule that suits them."""
    n, d = fit.lab.advise_n or len(fit.training), fit.lab.advise_d or 2
    return n, d, 0 if d >= n else 1 if n <= 10_000 else 2 if n < 50_000 else 3


def advice_for(fit: ClassFit) -> str:
    return _RULES[_situation(fit)[2]][1]


def which_model(fit: ClassFit, look: Look) -> Figure:
    n, d, chosen = _situation(fit)
    rules = [
        [
            Grid([[model]], name=when, lit=[(0, 0)])
            if row == chosen
            else Grid([[model]], "muted", when)
        ]
        for row, (when, model) in enumerate(_RULES)
    ]
    sizes = f"n = {wording.count(n, 'point')}, d = {wording.count(d, 'feature')}"
    return Figure(sheet=[[sizes], *rules], note="These are rules of thumb.")
