"""Rules of thumb for n points with d features.

They fill the "Which model?" panel when n or d is typed. Otherwise `worker/scoreboard.py` does.
"""

from typing import NamedTuple

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.core.settings import Number
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.common.names import Panels

_SMALL_D = 1_000  # with more features, a flat boundary usually has freedom enough
_MODEST_N = 10_000
_LARGE_N = 50_000  # from here, a kernel SVM is too slow to be the first thing to try


class _Rule(NamedTuple):
    situation: str
    model: str


_MANY_FEATURES = _Rule(f"d above {_SMALL_D:,}, or as large as n", "a linear model")
_MODEST_DATA = _Rule(f"small d, n up to {_MODEST_N:,}", "a Gaussian kernel")
_MEDIUM_DATA = _Rule(
    f"small d, n from {_MODEST_N:,} to {_LARGE_N:,}", "a Gaussian kernel, with patience"
)
_LARGE_DATA = _Rule(f"small d, n from {_LARGE_N:,}", "more features and a linear model")


def size_setting(label: str, help: str) -> Number[int | None]:
    """An n or a d to give advice for. Left on auto, it is that of the points."""
    return Number(
        label,
        None,
        help,
        low=1,
        high=1e12,
        slider=(1, 1e6),
        log=True,
        whole=True,
        needs=(Panels.WHICH,),
    )


def has_typed_size(fit: AnyClassifierFit) -> bool:
    return bool(fit.lab.advise_n or fit.lab.advise_d)


def suggested_model(fit: AnyClassifierFit) -> str:
    return _rule_for(*_problem_size(fit)).model


def rules_of_thumb(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    n, d = _problem_size(fit)
    lines: list[list[TextTable | str]] = [
        [f"n = {formatting.count(n, 'point')}, d = {formatting.count(d, 'feature')}"]
    ]
    for rule in (_MANY_FEATURES, _MODEST_DATA, _MEDIUM_DATA, _LARGE_DATA):
        if rule == _rule_for(n, d):
            lines.append([TextTable([[rule.model]], name=rule.situation, highlighted=[(0, 0)])])
        else:
            lines.append([TextTable([[rule.model]], "muted", name=rule.situation)])
    note = "These are rules of thumb."
    if has_typed_size(fit):
        note += " Set n and d to auto to score each model on your points."
    return Figure(tables=lines, note=note)


def _problem_size(fit: AnyClassifierFit) -> tuple[int, int]:
    n = fit.lab.advise_n or len(fit.training)
    d = fit.lab.advise_d or fit.width
    return n, d


def _rule_for(n: int, d: int) -> _Rule:
    if d >= n or d > _SMALL_D:
        return _MANY_FEATURES
    if n <= _MODEST_N:
        return _MODEST_DATA
    if n < _LARGE_N:
        return _MEDIUM_DATA
    return _LARGE_DATA
