"""What can be said of a classifier's fit, on evidence that chance would seldom give."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common import marks
from explorer.maths.features import Scaling
from explorer.maths.validation import binomial_tail, nearest_neighbour_votes

SIGNIFICANCE = 0.01  # stricter than 5%, because every edit is another test
HARMLESS_GAP = 0.05  # between the true error rate and that on the training points
POOR_ERROR_RATE = 0.25
# The nearest-neighbour comparison runs for every frame, so it takes samples of these sizes.
_MOST_NEIGHBOURS = 500
_MOST_JUDGED = 200


def overfits(fit: ClassifierFit) -> bool:
    """Whether there are too many test errors for a true rate near the training rate."""
    testing = fit.points.testing
    errors = int(np.sum(fit.test_predicted != testing.classes))
    harmless_rate = 1 - fit.accuracy + HARMLESS_GAP
    return binomial_tail(errors, len(testing), harmless_rate) < SIGNIFICANCE


def underfits(fit: ClassifierFit) -> bool:
    """Whether the model is poor on its training points, and mere overlap is not the reason."""
    errors = int(np.sum(fit.predicted != fit.training.classes))
    poor = binomial_tail(errors, len(fit.training), POOR_ERROR_RATE) < SIGNIFICANCE
    return poor and _neighbours_do_better(fit)


def _neighbours_do_better(fit: ClassifierFit) -> bool:
    """McNemar's exact test of a nearest-neighbour vote against the model, on the test points."""
    known = fit.training.take(marks.evenly_spaced_rows(len(fit.training), _MOST_NEIGHBOURS))
    rows = marks.evenly_spaced_rows(len(fit.points.testing), _MOST_JUDGED)
    judged = fit.points.testing.take(rows)
    scaling = Scaling.of(known.xy)
    votes = nearest_neighbour_votes(
        scaling.apply(known.xy), known.classes, scaling.apply(judged.xy)
    )
    vote_right = votes == judged.classes
    model_right = fit.test_predicted[rows] == judged.classes
    wins = int(np.sum(vote_right & ~model_right))
    disagreements = int(np.sum(vote_right != model_right))
    return binomial_tail(wins, disagreements, 0.5) < SIGNIFICANCE


def can_lower(lab: Any, name: str) -> bool:
    """Whether this setting's slider has room to its left."""
    return bool(getattr(lab, name) > lab.settings()[name].slider_ends()[0])


def can_raise(lab: Any, name: str) -> bool:
    return bool(getattr(lab, name) < lab.settings()[name].slider_ends()[1])


def listed(phrases: Sequence[str], conjunction: str) -> str:
    """Such as "a, b or c"."""
    if len(phrases) == 1:
        return phrases[0]
    return f"{', '.join(phrases[:-1])} {conjunction} {phrases[-1]}"


def with_remedies(verdict: str, remedies: dict[str, bool]) -> str:
    """The verdict, and then those remedies that are possible."""
    possible = [remedy for remedy, is_possible in remedies.items() if is_possible]
    return f"{verdict} Try {listed(possible, 'or')}." if possible else verdict


def no_boundary(fit: ClassifierFit) -> str:
    """Which of the classifiers on show gave every point one score, if any did."""
    if fit.focus is not None and fit.sides[1] not in fit.without_boundary:
        return ""
    if len(fit.models) == 1:
        return "No boundary was found: every point gets the same score, as when θ is 0."
    if not fit.without_boundary:
        return ""
    names = listed(fit.named(fit.without_boundary), "and")
    return (
        f"No boundary was found for {names}: every point gets the same score. "
        "A tie goes to the class with more training points."
    )
