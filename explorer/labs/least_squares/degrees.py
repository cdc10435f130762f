"""Training and test error against the polynomial's degree."""

from typing import Any

import numpy as np

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Edit, Figure, Mark
from explorer.core.points import Points
from explorer.labs.least_squares.problem import LinearModelFit
from explorer.maths.least_squares import errors_by_degree
from explorer.maths.numerics.arrays import Floats


def _pick_degree(lab: Any, points: Points, to: Floats) -> Edit:
    return {"degree": int(np.clip(round(to[0]), 0, limits.DEGREE))}


def errors_against_degree(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem, lab, testing = fit.problem, fit.lab, fit.points.testing
    degrees = np.arange(
        0 if lab.intercept else 1, max(10 if problem.on_height else 6, lab.degree) + 1
    )
    held_out = problem.inputs_of(testing.xy), problem.targets_of(testing)
    asked = problem.inputs, problem.targets, *held_out, degrees, lab.intercept, problem.ridge
    errors = fit.memoized("degrees", None, lambda: errors_by_degree(*asked))
    least = 1e-4 * (problem.targets.var() or 1.0)  # a log axis needs somewhere to put zero
    sets = [(errors[0], len(problem.targets), "fit", "training")]
    sets += [(errors[1], len(testing), "test", "test")] * bool(len(testing))
    drawn: list[Mark] = []
    for sse, count, role, name in sets:
        at = np.column_stack([degrees, np.log10((sse / count).clip(least, 1e8 * least))])
        drawn += [Curve(at, role, legend=name), Dots(at, role, size=0.7)]
    bounds = Bounds.around(np.vstack([mark.positions for mark in drawn]), 0.08)
    now = np.array([[lab.degree, bounds.bottom], [lab.degree, bounds.top]])
    return Figure(
        marks=[Curve(now, "muted", width=0.5, dashed=True), *drawn],
        bounds=bounds,
        labels=("degree", "mean squared error"),
        logs=(False, True),
        note="" if len(testing) else "Mark some points as test points to see their error too.",
        pick=_pick_degree,
    )
