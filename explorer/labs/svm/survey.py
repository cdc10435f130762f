"""The cross-validated accuracy of the Gaussian SVM over C and σ², filled in a slice at a time."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import Dots, Edit, Figure, Labels, Mark, Patches
from explorer.labs import marks
from explorer.labs.classify.fit import ClassFit, positives_of, signs_for, winners
from explorer.maths.arrays import Floats, Indices
from explorer.maths.kernels import Gaussian
from explorer.maths.svm import fit_svm
from explorer.maths.validation import stratified_folds
from explorer.points import Points
from explorer.view import Box, Look

FOLDS = 5
_MOST_POINTS = 600
_SLICE = 0.01
_LOG_C = np.arange(-2.0, 5.0)
_LOG_WIDTHS = np.arange(-2.0, 2.0, 0.5)  # about the natural σ²


class Survey:
    """Work in progress. It stays good while the points do, whatever C and σ² are set to."""

    def __init__(self, fit: ClassFit) -> None:
        rows = np.random.default_rng(0).permutation(len(fit.inputs))[:_MOST_POINTS]
        self.inputs, self.classes = fit.inputs[rows], fit.training.classes[rows]
        self.log_widths = _LOG_WIDTHS + round(np.log10(fit.natural_sigma2))
        self.accuracy = np.full((len(_LOG_C), len(self.log_widths)), np.nan)
        self._work = self._fill()

    def advance(self, seconds: float) -> bool:
        """Whether there is more to do."""
        deadline = time.perf_counter() + seconds
        return any(time.perf_counter() > deadline for _ in self._work)

    def _fill(self) -> Iterator[None]:
        folds = stratified_folds(self.classes, FOLDS)
        warm: dict[tuple[int, int], Any] = {}
        for column in reversed(range(len(self.log_widths))):
            # Up one column and down the next, so that each fit starts from a neighbour's.
            for row in range(len(_LOG_C))[:: 1 if column % 2 else -1]:
                kernel, c = Gaussian(10 ** self.log_widths[column]), 10 ** _LOG_C[row]
                said = np.full(len(folds), -1)
                with contextlib.suppress(ValueError):
                    for fold in np.unique(folds).tolist():
                        yield from self._judge(folds == fold, kernel, c, fold, warm, said)
                    self.accuracy[row, column] = np.mean(said == self.classes)

    def _judge(
        self, held: Any, kernel: Gaussian, c: float, fold: int, warm: dict[Any, Any], said: Indices
    ) -> Iterator[None]:
        inputs, classes = self.inputs[~held], self.classes[~held]
        used, scores = tuple(np.unique(classes).tolist()), []
        if len(used) < 2:
            said[held] = used[0]
            return
        for positive in positives_of(used):
            signs, key = signs_for(classes, positive), (fold, positive)
            while True:
                warm[key] = fit_svm(inputs, signs, kernel, c, warm.get(key), seconds=_SLICE)
                yield None
                if not warm[key].paused:
                    break
            scores.append(warm[key].decision(self.inputs[held]))
        said[held] = winners(np.array(scores), used)


_current: list[tuple[Points, Floats, Survey]] = []


def survey_of(fit: ClassFit) -> Survey:
    """The last survey is kept, so that picking a cell does not start it again."""
    if not any(p == fit.points and np.array_equal(i, fit.inputs) for p, i, _ in _current):
        _current[:] = [(fit.points, fit.inputs, Survey(fit))]
    return _current[0][2]


def _pick(log_widths: Floats, lab: Any, points: Points, to: Floats) -> Edit:
    width, c = (
        axis[np.abs(axis - at).argmin()] for axis, at in ((log_widths, to[0]), (_LOG_C, to[1]))
    )
    return {"kernel": "gaussian", "sigma2": wording.rounded(10**width, 3), "c": 10**c}


def survey_map(fit: ClassFit, look: Look) -> Figure:
    if len(np.unique(fit.training.classes)) < 2:
        return Figure(note="Cross-validation needs points of two classes.")
    survey = survey_of(fit)
    rows, columns = np.nonzero(~np.isnan(survey.accuracy))
    centres = np.column_stack([survey.log_widths[columns], _LOG_C[rows]])
    found = survey.accuracy[rows, columns]
    cells = centres[:, None] + Box(-0.25, 0.25, -0.5, 0.5).corners
    best = found.max(initial=0.0)
    shades = marks.shades(
        -np.sqrt(best - found), -np.sqrt(max(best - found.min(initial=1.0), 0.1)), 0
    )
    drawn: list[Mark] = [
        Patches(cells, "accuracy", shades=shades, opacity=1.0),
        Labels(centres, "ink", texts=[f"{100 * share:.0f}" for share in found], centred=True),
    ]
    if fit.lab.kernel == "gaussian":
        here = np.log10([[fit.lab.width(fit), fit.lab.c]])
        drawn.append(Dots(here, "mine", shape="ring", size=1.7, legend="now"))
    note = f"Percent right in {FOLDS}-fold cross-validation"
    note += (
        f" of {_MOST_POINTS} of the points" * (len(fit.inputs) > _MOST_POINTS) + ". Click a cell."
    )
    return Figure(
        marks=drawn,
        box=Box(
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
