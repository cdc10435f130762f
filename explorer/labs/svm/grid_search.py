"""The cross-validated accuracy of the Gaussian SVM over C and σ², filled in a slice at a time."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Figure, Labels, Mark, Polygons
from explorer.core.points import Points
from explorer.labs.classification.fit import ClassifierFit, positives_of, signs_for
from explorer.labs.classification.voting import Voting
from explorer.labs.common import marks
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.maths.numerics.overflow import RangeError
from explorer.maths.svm import SvmFit, fit_svm
from explorer.maths.validation import stratified_folds

FOLDS = 5
_MOST_POINTS = 600
_SLICE = 0.01
_LOG_C = np.arange(-2.0, 5.0)
_LOG_WIDTHS = np.arange(-2.0, 2.0, 0.5)  # about the natural σ²
_CELL = Bounds(-0.25, 0.25, -0.5, 0.5).corners


class GridSearch:
    """Work in progress. It stays good while the points do, whatever C and σ² are set to."""

    def __init__(self, fit: ClassifierFit) -> None:
        rows = np.random.default_rng(0).permutation(len(fit.inputs))[:_MOST_POINTS]
        self.inputs, self.classes = fit.inputs[rows], fit.training.classes[rows]
        self.folds = stratified_folds(self.classes, FOLDS)
        self.log_widths = _LOG_WIDTHS + round(np.log10(fit.natural_sigma2))
        self.accuracy = np.full((len(_LOG_C), len(self.log_widths)), np.nan)
        # Up one column and down the next, so that each fit starts from a neighbour's.
        self._cells = [
            (row, column)
            for column in range(len(self.log_widths))
            for row in range(len(_LOG_C))[:: -1 if column % 2 else 1]
        ]
        self._models: dict[tuple[int, int], SvmFit] = {}  # by fold and positive class
        self._finished: set[tuple[int, int]] = set()  # those that belong to the cell at hand

    def advance(self, seconds: float) -> bool:
        """Whether there is more to do."""
        deadline = time.perf_counter() + seconds
        while self._cells:
            with contextlib.suppress(RangeError):  # a cell that cannot be fitted stays blank
                if not self._fit_cell(*self._cells[-1], deadline):
                    return True
                self.accuracy[self._cells[-1]] = self._share_right()
            self._cells.pop()
            self._finished.clear()
        self._models.clear()
        return False

    def _splits(self) -> Iterator[tuple[int, Mask, tuple[int, ...]]]:
        """Each fold, the points that it holds out, and the classes of the others."""
        for fold in np.unique(self.folds).tolist():
            held = self.folds == fold
            yield fold, held, tuple(np.unique(self.classes[~held]).tolist())

    def _fit_cell(self, row: int, column: int, deadline: float) -> bool:
        kernel, c = Gaussian(10 ** self.log_widths[column]), 10 ** _LOG_C[row]
        for fold, held, used in self._splits():
            for positive in positives_of(used) if len(used) > 1 else ():
                signs, key = signs_for(self.classes[~held], positive), (fold, positive)
                while key not in self._finished:
                    start = self._models.get(key)
                    model = fit_svm(self.inputs[~held], signs, kernel, c, start, seconds=_SLICE)
                    self._models[key] = model
                    if not model.paused:
                        self._finished.add(key)
                    if time.perf_counter() > deadline:
                        return False
        return True

    def _share_right(self) -> float:
        said = np.full(len(self.classes), -1)
        for fold, held, used in self._splits():
            if len(used) > 1:
                models = [self._models[fold, positive] for positive in positives_of(used)]
                tolerance = max(model.tolerance for model in models)
                voting = Voting.of(used, self.classes[~held], tolerance)
                scores = np.array([model.decision(self.inputs[held]) for model in models])
                said[held] = voting.winners(scores)
            elif used:
                said[held] = used[0]
        return float(np.mean(said == self.classes))


def grid_search_of(fit: ClassifierFit) -> GridSearch:
    if "survey" not in fit.input_cache:
        fit.input_cache["survey"] = GridSearch(fit)
    return fit.input_cache["survey"]


def _pick(log_widths: Floats, lab: Any, points: Points, to: Floats) -> Edit:
    width, c = (
        axis[np.abs(axis - at).argmin()] for axis, at in ((log_widths, to[0]), (_LOG_C, to[1]))
    )
    return {"kernel": "gaussian", "sigma2": formatting.rounded(10**width, 3), "c": 10**c}


def grid_search_map(fit: ClassifierFit, context: DrawContext) -> Figure:
    if len(np.unique(fit.training.classes)) < 2:
        return Figure(note="Cross-validation needs points of two classes.")
    survey = grid_search_of(fit)
    rows, columns = np.nonzero(~np.isnan(survey.accuracy))
    centres = np.column_stack([survey.log_widths[columns], _LOG_C[rows]])
    found = survey.accuracy[rows, columns]
    cells = centres[:, None] + _CELL
    best = found.max(initial=0.0)
    shades = marks.shades(
        -np.sqrt(best - found), -np.sqrt(max(best - found.min(initial=1.0), 0.1)), 0
    )
    drawn: list[Mark] = [
        Polygons(cells, "accuracy", shades=shades, opacity=1.0),
        Labels(centres, "ink", texts=[f"{100 * share:.0f}" for share in found], centred=True),
    ]
    if fit.lab.kernel == "gaussian":
        here = np.log10([[fit.lab.width(fit), fit.lab.c]])
        drawn.append(Curve(here + _CELL[[0, 1, 2, 3, 0]], "mine", width=0.8, legend="now"))
    note = f"% right in {FOLDS}-fold cross-validation"
    note += f" of {_MOST_POINTS} of the points" * (len(fit.inputs) > _MOST_POINTS)
    return Figure(
        "C × σ² map: click a cell",
        drawn,
        bounds=Bounds(
            survey.log_widths[0] - 0.25,
            survey.log_widths[-1] + 0.25,
            _LOG_C[0] - 0.5,
            _LOG_C[-1] + 0.5,
        ),
        labels=("σ²" + fit.in_units, "C"),
        logs=(True, True),
        note=note,
        pick=partial(_pick, survey.log_widths),
    )
