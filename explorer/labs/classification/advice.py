"""Warnings about a classifier's fit, given only on evidence that chance would seldom produce."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explorer.core.settings import Number
from explorer.labs.base import Lab
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.inputs import scaling_for
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.maths.validation import binomial_tail, nearest_neighbour_votes

_SIGNIFICANCE = 0.01  # stricter than 5%, because every edit is another test
_HARMLESS_GAP = 0.05  # any model does a little worse on new points than on its training points
_POOR_ERROR_RATE = 0.25  # halfway to tossing a coin between two classes
# The nearest-neighbour comparison runs for every frame, so it takes samples of these sizes.
_MAX_TRAINING_SAMPLE = 500
_MAX_TEST_SAMPLE = 200


def overfits(fit: AnyClassifierFit) -> bool:
    """Whether there are too many test errors for a true error rate near the training rate."""
    testing = fit.points.testing
    errors = int(np.sum(fit.test_predicted != testing.classes))
    harmless_rate = 1 - fit.accuracy + _HARMLESS_GAP
    return binomial_tail(errors, len(testing), harmless_rate) < _SIGNIFICANCE


def underfits(fit: AnyClassifierFit) -> bool:
    """Whether the model is poor on its training points, and mere overlap is not the reason."""
    is_poor = binomial_tail(fit.error_count, len(fit.training), _POOR_ERROR_RATE) < _SIGNIFICANCE
    return is_poor and _neighbours_do_better(fit)


def _neighbours_do_better(fit: AnyClassifierFit) -> bool:
    """McNemar's exact test of a nearest-neighbour vote against the model, on the test points."""
    training = fit.training.take(evenly_spaced_rows(len(fit.training), _MAX_TRAINING_SAMPLE))
    test_rows = evenly_spaced_rows(len(fit.points.testing), _MAX_TEST_SAMPLE)
    testing = fit.points.testing.take(test_rows)
    scaling = scaling_for(training, scale=True)
    votes = nearest_neighbour_votes(
        scaling.apply(training.xy), training.classes, scaling.apply(testing.xy)
    )
    vote_is_right = votes == testing.classes
    model_is_right = fit.test_predicted[test_rows] == testing.classes
    wins = int(np.sum(vote_is_right & ~model_is_right))
    disagreements = int(np.sum(vote_is_right != model_is_right))
    return binomial_tail(wins, disagreements, 0.5) < _SIGNIFICANCE


def can_lower(lab: Lab[Any], setting_name: str) -> bool:
    """Whether this setting's slider has room to its left."""
    low, _ = _slider_ends(lab, setting_name)
    return bool(getattr(lab, setting_name) > low)


def can_raise(lab: Lab[Any], setting_name: str) -> bool:
    """Whether this setting's slider has room to its right."""
    _, high = _slider_ends(lab, setting_name)
    return bool(getattr(lab, setting_name) < high)


def _slider_ends(lab: Lab[Any], setting_name: str) -> tuple[float, float]:
    setting = lab.settings()[setting_name]
    if not isinstance(setting, Number):
        raise TypeError(f"{setting_name} has no slider.")
    return setting.slider_ends()


def join_phrases(phrases: Sequence[str], conjunction: str) -> str:
    """Such as "a, b or c"."""
    if len(phrases) == 1:
        return phrases[0]
    return f"{', '.join(phrases[:-1])} {conjunction} {phrases[-1]}"


def with_remedies(warning: str, remedies: Mapping[str, bool]) -> str:
    """The warning, and then those remedies that are possible."""
    possible = [remedy for remedy, is_possible in remedies.items() if is_possible]
    if not possible:
        return warning
    return f"{warning} Try {join_phrases(possible, 'or')}."


def no_boundary_message(fit: AnyClassifierFit) -> str:
    """Which of the models on show gave every point the same score, if any did."""
    classes = fit.classes_without_boundary
    if not classes or (fit.shows_one_model and fit.positive_class not in classes):
        return ""
    if fit.is_binary:
        return "No boundary was found: every point gets the same score, as when θ is 0."
    names = join_phrases(fit.names_of(classes), "and")
    return (
        f"No boundary was found for {names}: every point gets the same score. "
        "A tie goes to the class with more training points."
    )
