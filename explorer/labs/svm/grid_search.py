"""The Gaussian SVM's cross-validated accuracy over C and σ², filled in one slice at a time."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import SHADES, ColourBar, Curve, Edit, Figure, Labels, Mark, Polygons
from explorer.core.points import Points
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.one_vs_all import Voting, classes_in, positive_classes, signs_for
from explorer.labs.common.marks import shades
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.overflow import RangeError
from explorer.maths.svm import SvmFit, fit_svm
from explorer.maths.validation import stratified_folds

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

_FOLD_COUNT = 5
_MAX_POINTS = 600  # the map takes hundreds of fits, so a larger set is sampled
_SLICE_SECONDS = 0.01  # one fit runs this long between looks at the deadline
_MIN_SHADED_RANGE = 0.1  # of accuracy, so that small differences do not look large

# The map's axes are powers of ten. Those of σ² are counted from the natural σ².
_LOG_C_STEP = 1.0
_LOG_SIGMA2_STEP = 0.5
_LOG_C = np.arange(-2.0, 5.0, _LOG_C_STEP)
_LOG_SIGMA2_OFFSETS = np.arange(-2.0, 2.0, _LOG_SIGMA2_STEP)
_CELL = Bounds.centred([0, 0], [_LOG_SIGMA2_STEP, _LOG_C_STEP])


class _Split(NamedTuple):
    fold: int
    held_out: Mask
    classes: tuple[int, ...]  # those of the points that are left to train on


class GridSearch:
    """Work in progress. It stays valid while the points do, whatever C and σ² are set to."""

    def __init__(self, training_set: TrainingSet) -> None:
        rows = np.random.default_rng(0).permutation(len(training_set.inputs))[:_MAX_POINTS]
        self.inputs = training_set.inputs[rows]
        self.labels = training_set.points.classes[rows]
        self.folds = stratified_folds(self.labels, _FOLD_COUNT)
        self.log_sigma2 = _LOG_SIGMA2_OFFSETS + round(np.log10(training_set.natural_sigma2))
        # A row for each C and a column for each σ². A cell is NaN until it is done.
        self.accuracy = np.full((len(_LOG_C), len(self.log_sigma2)), np.nan)
        self._pending_cells = list(_snake_order(*self.accuracy.shape))  # the next is last
        self._models: dict[tuple[int, int], SvmFit] = {}  # the latest, by fold and positive class
        self._finished: set[tuple[int, int]] = set()  # keys of those that are done for this cell

    def advance(self, seconds: float) -> bool:
        """Work for about this long. Returns whether there is more to do."""
        deadline = time.perf_counter() + seconds
        while self._pending_cells:
            row, column = self._pending_cells[-1]
            with contextlib.suppress(RangeError):  # a cell that cannot be fitted stays blank
                is_done = self._fit_cell(row, column, deadline)
                if not is_done:
                    return True
                self.accuracy[row, column] = self._held_out_accuracy()
            self._pending_cells.pop()
            self._finished.clear()
        self._models.clear()
        return False

    def _splits(self) -> Iterator[_Split]:
        for fold in np.unique(self.folds).tolist():
            held_out = self.folds == fold
            yield _Split(fold, held_out, classes_in(self.labels[~held_out]))

    def _fit_cell(self, row: int, column: int, deadline: float) -> bool:
        """Train the cell's models for every fold. Returns False if time runs out first."""
        kernel = Gaussian(10 ** self.log_sigma2[column])
        c = 10 ** _LOG_C[row]
        for fold, held_out, classes in self._splits():
            if len(classes) < 2:
                continue
            inputs = self.inputs[~held_out]
            for positive in positive_classes(classes):
                signs = signs_for(self.labels[~held_out], positive)
                key = (fold, positive)
                while key not in self._finished:
                    start = self._models.get(key)
                    model = fit_svm(inputs, signs, kernel, c, start, seconds=_SLICE_SECONDS)
                    self._models[key] = model
                    if not model.paused:
                        self._finished.add(key)
                    if time.perf_counter() > deadline:
                        return False
        return True

    def _held_out_accuracy(self) -> float:
        right_count = 0
        for split in self._splits():
            if split.classes:
                is_right = self._predict(split) == self.labels[split.held_out]
                right_count += int(is_right.sum())
        return right_count / len(self.labels)

    def _predict(self, split: _Split) -> Indices:
        """The classes that one fold's models give to the points that it holds out."""
        inputs = self.inputs[split.held_out]
        if len(split.classes) == 1:
            return np.full(len(inputs), split.classes[0])
        models = [self._models[split.fold, index] for index in positive_classes(split.classes)]
        tolerance = max(model.tolerance for model in models)
        voting = Voting.of(split.classes, self.labels[~split.held_out], tolerance)
        return voting.winners(np.array([model.decision(inputs) for model in models]))


def _snake_order(row_count: int, column_count: int) -> Iterator[tuple[int, int]]:
    """Up one column and down the next, so that each fit can start from a neighbour's."""
    rows = list(range(row_count))
    for column in range(column_count):
        for row in rows:
            yield row, column
        rows.reverse()


def can_cross_validate(fit: SvmLabFit) -> bool:
    """With weights that are set by hand, there may be fewer than two classes."""
    return len(classes_in(fit.training.classes)) >= 2


def grid_search_of(fit: SvmLabFit) -> GridSearch:
    """The search for the fit's training set, which later fits of the same set share."""
    search = fit.input_cache.get("grid search")
    if not isinstance(search, GridSearch):
        search = GridSearch(fit.training_set)
        fit.input_cache["grid search"] = search
    return search


def accuracy_map(fit: SvmLabFit, context: DrawContext) -> Figure:
    if not can_cross_validate(fit):
        return Figure(note="Cross-validation needs points of two classes.")
    search = grid_search_of(fit)
    marks = list(_cell_marks(search))
    if fit.lab.kernel == "gaussian":
        current = np.log10([fit.lab.sigma2_for(fit.training_set), fit.lab.c])
        outline = current + _CELL.corners[[0, 1, 2, 3, 0]]
        marks.append(Curve(outline, "mine", width=0.8, legend="now"))
    note = f"% right in {_FOLD_COUNT}-fold cross-validation"
    if len(fit.inputs) > _MAX_POINTS:
        note += f" of {_MAX_POINTS} of the points"
    bounds = Bounds(
        left=search.log_sigma2[0] + _CELL.left,
        right=search.log_sigma2[-1] + _CELL.right,
        bottom=_LOG_C[0] + _CELL.bottom,
        top=_LOG_C[-1] + _CELL.top,
    )
    return Figure(
        "C × σ² map: click a cell",
        marks,
        bounds=bounds,
        labels=("σ²" + fit.units_suffix, "C"),
        logs=(True, True),
        colour_bar=_colour_bar(search),
        note=note,
        pick=partial(_pick_cell, search.log_sigma2),
    )


def _shaded_range(search: GridSearch) -> tuple[float, float]:
    """The accuracies of the palest shade and of the deepest."""
    done = search.accuracy[~np.isnan(search.accuracy)]
    best = float(done.max(initial=_MIN_SHADED_RANGE))
    return float(done.min(initial=best - _MIN_SHADED_RANGE)), best


def _accuracy_shades(accuracies: Floats, low: float, best: float) -> Indices:
    """The square root spreads the shades among the cells that are near the best."""
    return shades(-np.sqrt(best - accuracies), -np.sqrt(best - low), 0)


def _colour_bar(search: GridSearch) -> ColourBar:
    low, best = _shaded_range(search)
    bar_shades = _accuracy_shades(np.linspace(low, best, SHADES), low, best)
    ticks = tuple((share, f"{low + share * (best - low):.0%}") for share in (0.0, 0.5, 1.0))
    return ColourBar("accuracy", "accuracy", tuple(bar_shades.tolist()), ticks, pale=False)


def _cell_marks(search: GridSearch) -> Iterator[Mark]:
    """The cells that are done, each shaded and labelled with its accuracy."""
    rows, columns = np.nonzero(~np.isnan(search.accuracy))
    centres = np.column_stack([search.log_sigma2[columns], _LOG_C[rows]])
    accuracies = search.accuracy[rows, columns]
    cell_shades = _accuracy_shades(accuracies, *_shaded_range(search))
    yield Polygons(centres[:, None] + _CELL.corners, "accuracy", shades=cell_shades, opacity=1.0)
    texts = [f"{100 * accuracy:.0f}" for accuracy in accuracies]
    yield Labels(centres, "ink", texts=texts, centred=True)


def _pick_cell(log_sigma2: Floats, lab: "Svm", points: Points, position: Floats) -> Edit:
    sigma2 = 10 ** _nearest(log_sigma2, position[0])
    c = 10 ** _nearest(_LOG_C, position[1])
    return {"kernel": "gaussian", "sigma2": formatting.rounded(sigma2, 3), "c": c}


def _nearest(values: Floats, target: float) -> float:
    return values[np.abs(values - target).argmin()]
