"""What a classifier lab supplies so that descent can train its model."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from explorer.labs.classification.model import ModelT
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.maths.optimisers import Objective


@dataclass(frozen=True, eq=False)
class WeightPair:
    """Two named weights, and how to move each while the rest of the model holds still."""

    names: tuple[str, str]
    axes: Floats  # (2, d): the move that adds 1 to each
    coordinates: Floats  # (2, d): each as a weighted sum of the d weights
    held: str  # what any other weight does meanwhile, in words
    meaning: Hashable  # equal for pairs that weigh the same features


class Learner(ABC, Generic[ModelT]):
    """One two-class problem, as a function of a vector of d weights."""

    # Whether every start leads to the exact fit. If not, a run may settle somewhere else.
    is_convex = True
    weights_heading = "θ₀, θ₁, …"  # for all the columns of `reported` together

    @property
    def is_smooth(self) -> bool:
        """Whether the objective has no corners, about which steps of one size would jitter."""
        return True

    @property
    @abstractmethod
    def objective(self) -> Objective[Floats]:
        """What the exact fit minimises. A batch of k counts as n/k times its summed loss."""

    @property
    @abstractmethod
    def start(self) -> Floats:
        """The weights at step 0: (d,)."""

    @abstractmethod
    def safe_rate(self, batch: int | None) -> float:
        """About 1 over the largest curvature. The search for an automatic η sets out from it."""

    @abstractmethod
    def model(self, weights: Floats) -> ModelT:
        """The model that has these weights. It is made for each frame of playback."""

    @abstractmethod
    def weights_of(self, exact: ModelT) -> Floats:
        """The weights of the exact fit's model: (d,)."""

    @property
    @abstractmethod
    def weight_names(self) -> Sequence[str]:
        """A name for each column of `reported`."""

    @abstractmethod
    def script(self) -> str:
        """For "Copy as Python": source that uses `np` and the (n, 2) inputs `x`.

        It defines `start`, `score_with(w, z)` for any inputs, and `gradient(w, signs, rows)`, where
        `rows` are those of the batch, or of all the points.
        """

    def reported(self, path: Floats) -> Floats:
        """Each row of weights as the user is given it, with the intercept first."""
        return path

    def separates(self, weights: Floats) -> bool:
        """Whether each row of weights is known to put every point on its own side."""
        return False

    def pulling(self, weights: Floats) -> Mask | None:
        """Which points add to the gradient at these weights, if only some do."""
        return None

    @property
    def step_units(self) -> str:
        """The features that steps are taken in, such as "standardised", if not as given."""
        return ""

    @property
    def choices(self) -> Mapping[str, Any]:
        """The settings behind `step_units`, which are fixed when the user takes η off auto."""
        return {}

    def weight_pair(self) -> WeightPair | None:
        """The two weights that weight space shows, if the model has an obvious pair."""
        return None

    @abstractmethod
    def sums_for(self, other: "Learner[Any]", sums: Floats) -> Floats | None:
        """Weighted sums of these weights, (k, d), as sums of another learner's weights.

        None if the other weighs different features.
        """

    def values_on_plane(self, origin: Floats, axes: Floats, positions: Floats) -> Floats:
        """The objective at origin + position·axes, for (2, d) axes and (m, 2) positions."""
        return self.objective.value(origin + positions @ axes)
