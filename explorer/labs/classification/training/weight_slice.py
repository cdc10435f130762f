"""The plane on which weight space cuts through a classifier's weights."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.training.run import TrainingRun
from explorer.maths.numerics.arrays import Floats

_MIN_LENGTH = 1e-9  # of a direction, as a share of its length before the others were taken out
_ANCHOR_CANDIDATES = 32


@dataclass(frozen=True, eq=False)
class WeightSlice:
    """It passes through `anchor`: the exact fit, or the run's best if that is not its goal."""

    anchor: Floats  # (d,)
    is_target: bool  # whether the anchor is the exact fit
    axes: Floats  # (2, d): the move that adds 1 to each coordinate
    coordinates: Floats  # (2, d): each coordinate as a weighted sum of the weights
    labels: tuple[str, str]
    note: str
    meaning: Hashable  # equal for slices whose coordinates mean the same

    def project(self, weights: Floats) -> Floats:
        """(..., d) to (..., 2)."""
        return weights @ self.coordinates.T

    @property
    def origin(self) -> Floats:
        """The weights on the plane at which both coordinates are 0."""
        return self.anchor - self.project(self.anchor) @ self.axes


def weight_slice(run: TrainingRun, fit: AnyClassifierFit) -> WeightSlice:
    """For the model on show. It does not depend on the method, so that methods can share it."""
    index = fit.model_index
    return run.memoized("slice", index, lambda: _slice(run, index, fit.units_suffix))


def _slice(run: TrainingRun, index: int, units_suffix: str) -> WeightSlice:
    learner = run.learners[index]
    is_target = learner.is_convex and run.has_optimum(index)
    anchor = learner.weights_of(run.exact.models[index]) if is_target else _best_iterate(run, index)
    anchor_name = "θ*" if is_target else "the best step"

    pair = learner.weight_pair()
    if pair:
        first, second = (name + units_suffix for name in pair.names)
        note = f"A slice: {pair.held} as at {anchor_name}." if pair.held else ""
        meaning: Hashable = pair.meaning, units_suffix
        labels = first, second
        return WeightSlice(anchor, is_target, pair.axes, pair.coordinates, labels, note, meaning)

    start = learner.start
    # The first step of GD lies in the plane too.
    axes = _orthonormal_pair(anchor - start, -learner.objective.gradient(start))
    note = f"A slice of {len(learner.weight_names):,} weights, from the start to {anchor_name}."
    labels = f"towards {anchor_name}", "sideways"
    meaning = axes.round(6).tobytes()
    return WeightSlice(anchor, is_target, axes, axes, labels, note, meaning)


def _best_iterate(run: TrainingRun, index: int) -> Floats:
    answers = run.answers(index)
    candidates = answers[np.linspace(0, len(answers) - 1, _ANCHOR_CANDIDATES).astype(int)]
    return candidates[run.runs[index].objective.value(candidates).argmin()]


def _orthonormal_pair(first: Floats, second: Floats) -> Floats:
    """By Gram–Schmidt. Single weights stand in for directions that add nothing."""
    axes = np.zeros((0, len(first)))
    for direction in (first, second, *np.eye(3, len(first))):
        direction = direction / (np.abs(direction).max() or 1.0)  # its square must not overflow
        rest = direction - (axes @ direction) @ axes
        length = np.linalg.norm(rest)
        if length > _MIN_LENGTH and len(axes) < 2:
            axes = np.vstack([axes, rest / length])
    return axes + 0.0  # no −0, so that equal axes have equal bytes
