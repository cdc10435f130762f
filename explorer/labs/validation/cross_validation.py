"""Cross-validation of any lab, a slice of time at a time.

Each fold is an ordinary `Lab.fit` whose test points are the held-out ones. So scaling and every
automatic value come from the other folds alone, and the user's own test points are never seen.
"""

import math
import time
import weakref
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np

from explorer.core.points import Points
from explorer.core.settings import ClassChoice, Setting
from explorer.labs.base import Lab
from explorer.labs.fit import Fit, has_model
from explorer.labs.validation.scores import Metric, metric_for
from explorer.labs.validation.subsets import subset, subset_starts
from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.interruption import Interrupted
from explorer.maths.validation import best_index, snake_order, stratified_folds, stratified_order

FOLD_COUNT = 5
SIZE = "size"  # in place of a setting's name: how many of the points to use
_WHOLE = -1  # in place of a fold's number: the fit that holds nothing out


@dataclass(frozen=True, eq=False)
class Sweep:
    """A lab on some training points, at every combination of some settings' values."""

    lab: Lab[Any]
    points: Points
    axes: Mapping[str, Sequence[float]] = field(default_factory=dict)  # by setting, or SIZE
    max_points: int | None = None  # more are sampled
    scores_training: bool = True  # which takes one more fit, to all the points

    @property
    def point_count(self) -> int:
        return min(len(self.points), self.max_points or len(self.points))

    @property
    def obstacle(self) -> str:
        """Why it cannot be cross-validated, if it cannot."""
        if len(self.points) < FOLD_COUNT:
            return f"Cross-validation needs at least {FOLD_COUNT} training points."
        if self.lab.predicts == "class" and not np.ptp(self.points.classes):
            return "Cross-validation needs points of two classes."
        return ""

    def has_same_scores(self, other: "Sweep") -> bool:
        return self._recipe == other._recipe and self.points == other.points

    @cached_property
    def _recipe(self) -> tuple[object, ...]:
        """It leaves out the settings that are swept, and those that only change what is shown."""
        fixed = {
            name: getattr(self.lab, name)
            for name, setting in self.lab.settings().items()
            if name not in self.axes and _affects_predictions(setting, self.lab)
        }
        return type(self.lab), fixed, self.axes, self.point_count


def _affects_predictions(setting: Setting[Any], lab: Lab[Any]) -> bool:
    return setting.when(lab) and not setting.needs and not isinstance(setting, ClassChoice)


class _Trial(NamedTuple):
    cell: tuple[int, ...]  # its index among the scores
    start: int  # of the subset of the points that it uses


class CrossValidation:
    """The scores of a sweep, with one dimension for each of its axes.

    A score is NaN until it is known, and stays so if its model cannot be fitted.
    """

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.metric: Metric = metric_for(sweep.lab.predicts)
        shape = tuple(len(values) for values in sweep.axes.values())
        self.training = np.full(shape, np.nan)
        self.validation = np.full(shape, np.nan)
        self.is_finished = bool(sweep.obstacle)
        self.whole_fit: Fit | None = None  # the last finished fit to all the points
        self._starts: dict[int, Fit] = {}  # by fold, its last fit that had a model
        self._waiting = deque(self._trials(shape))
        self._scores: dict[tuple[int, ...], list[tuple[float, float]]] = defaultdict(list)
        self._deadline = 0.0
        # Without a cycle of references, abandoned work frees its fits at once.
        self._work = CrossValidation._score_all(weakref.proxy(self))

    def advance(self, seconds: float) -> bool:
        """Work for about this long. Returns whether there is more to do."""
        self._deadline = time.perf_counter() + seconds
        if seconds > 0 and not self.is_finished:
            try:
                next(self._work, None)
            except Interrupted:  # which ends the generator
                self._work = CrossValidation._score_all(weakref.proxy(self))
                raise
        return not self.is_finished

    @property
    def best(self) -> tuple[int, ...] | None:
        """The index of the best validation score, once all are known."""
        if not self.is_finished or np.isnan(self.validation).all():
            return None
        merits = self.metric.merits(self.validation, self.sweep.points)
        settings = self.sweep.lab.settings()
        # Of equally good degrees or numbers of units, the lowest is the simplest model.
        counts = all(getattr(settings.get(name), "whole", True) for name in self.sweep.axes)
        return best_index(merits, on_tie="first" if counts else "middle")

    def values_at(self, index: tuple[int, ...]) -> dict[str, Any]:
        axes = self.sweep.axes
        return {name: axes[name][place] for name, place in zip(axes, index, strict=True)}

    def _trials(self, shape: tuple[int, ...]) -> list[_Trial]:
        """Each cell's first comes before any second, so a whole curve shows soon, and steadies."""
        total = self.sweep.point_count
        by_cell = []
        for index in snake_order(shape):
            size = self.values_at(index).get(SIZE, total)
            starts = subset_starts(size, total, is_run=self.sweep.lab.plays)
            by_cell.append([_Trial(index, start) for start in starts])
        return [trial for trial in chain(*zip_longest(*by_cell)) if trial is not None]

    def _score_all(self) -> Iterator[None]:
        """It yields whenever the time is up."""
        points, folds, ranks = split(self.sweep)
        fold_sets: list[Points] = []
        while self._waiting:
            index, start = self._waiting[0]
            values = self.values_at(index)
            is_used = subset(ranks, start, values.pop(SIZE, len(points)))
            if SIZE in self.sweep.axes or not fold_sets:
                fold_sets = _fold_sets(points, folds, is_used)
            lab = self.sweep.lab.changed(**values)
            training = math.nan
            if self.sweep.scores_training:
                training = yield from self._training_score(lab, points.take(is_used))
            predicted = yield from self._predict_held_out(lab, fold_sets, folds)
            self._record(index, training, self.metric.score(predicted, points))
            self._waiting.popleft()
        self._starts.clear()
        self.is_finished = True

    def _record(self, index: tuple[int, ...], training: float, validation: float) -> None:
        self._scores[index].append((training, validation))
        trainings, validations = zip(*self._scores[index], strict=True)
        self.training[index] = _average(trainings)
        self.validation[index] = _average(validations)

    def _training_score(self, lab: Lab[Any], points: Points) -> Generator[None, None, float]:
        self.whole_fit = yield from self._fit(lab, points, _WHOLE)
        return self.metric.score(self.metric.predictions(self.whole_fit), points)

    def _predict_held_out(
        self, lab: Lab[Any], fold_sets: Sequence[Points], folds: Indices
    ) -> Generator[None, None, Floats]:
        """Each point's prediction by a model that was trained without its fold."""
        predicted = np.empty(len(folds))
        for fold, fold_points in enumerate(fold_sets):
            fit = yield from self._fit(lab, fold_points, fold)
            predicted[folds == fold] = self.metric.predictions(fit)[fold_points.test]
        return predicted

    def _fit(self, lab: Lab[Any], points: Points, fold: int) -> Generator[None, None, Fit]:
        """It starts from the same fold's fit at the neighbouring value."""
        while True:
            seconds = self._deadline - time.perf_counter()
            if seconds <= 0:
                yield
                seconds = max(self._deadline - time.perf_counter(), 0.0)
            fit: Fit = lab.fit(points, self._starts.get(fold), seconds=seconds)
            if has_model(fit):
                self._starts[fold] = fit
            if fit.progress == 1:
                return fit


def _average(scores: Sequence[float]) -> float:
    """Of those whose models could be fitted."""
    known = [score for score in scores if not math.isnan(score)]
    return float(np.mean(known)) if known else math.nan


def _fold_sets(points: Points, folds: Indices, is_used: Mask) -> list[Points]:
    """For each fold, its own points for testing, and the others that are in use for training."""
    masks = [folds == fold for fold in range(FOLD_COUNT)]
    return [replace(points, test=held_out).take(held_out | is_used) for held_out in masks]


def split(sweep: Sweep) -> tuple[Points, Indices, Indices]:
    """The points that are used, each one's fold, and its place in the order in which they join.

    They depend on the points alone, so every model meets the same folds.
    """
    points = sweep.points
    strata = points.classes if sweep.lab.predicts == "class" else np.zeros(len(points), int)
    ranks = np.argsort(stratified_order(strata))
    is_sampled = ranks < sweep.point_count
    folds = stratified_folds(strata, FOLD_COUNT)
    return points.take(is_sampled), folds[is_sampled], ranks[is_sampled]


def cross_validate(sweep: Sweep) -> CrossValidation:
    """All at once."""
    result = CrossValidation(sweep)
    result.advance(math.inf)
    return result


def refine_view(fit: Fit, name: str, sweep: Sweep, seconds: float) -> bool:
    """Go on with the work that the fit carries under this name, or else start it afresh."""
    work = fit.carried.get(name)
    if work is None or not work.sweep.has_same_scores(sweep):
        work = fit.carried[name] = CrossValidation(sweep)
    return work.advance(seconds)


def work_on_show(fit: Fit, name: str, sweep: Sweep) -> tuple[CrossValidation, bool]:
    """The work to draw, and whether it is out of date, as it is during a drag."""
    work: CrossValidation | None = fit.carried.get(name)
    if work is None or work.sweep.obstacle or work.sweep.axes.keys() != sweep.axes.keys():
        return CrossValidation(sweep), False
    return work, not work.sweep.has_same_scores(sweep)


def describe(sweep: Sweep) -> str:
    """Such as "5-fold cross-validation of 1,000 of the points"."""
    return f"{FOLD_COUNT}-fold cross-validation{_sample_text(sweep)}"


def describe_folds(sweep: Sweep) -> str:
    """Such as "5 folds", which leaves a note room for its numbers on one line."""
    return f"{FOLD_COUNT} folds{_sample_text(sweep)}"


def _sample_text(sweep: Sweep) -> str:
    is_sampled = sweep.point_count < len(sweep.points)
    return f" of {sweep.point_count:,} of the points" if is_sampled else ""
