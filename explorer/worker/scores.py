"""The numbers by which one fit is judged against another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.core import formatting
from explorer.core.report import Readout, Report
from explorer.core.roles import RUN_ROLES, Role

# Keys of readouts. Of each group, a lab's first is used.
_TRAINING_SCORES = ("accuracy", "loss", "sse")
_TEST_SCORES = ("test_accuracy", "test_sse")
_OBJECTIVES = ("loss", "objective", "a", "sse")
_LOSSES_WITHOUT_PENALTY = ("a", "loss", "sse")
_EXTRAS = ("probe", "margin", "iterate")  # only while the lab itself shows them
# Sums over different numbers of points do not compare, so a lab may show these in their place.
_MEANS_OF_SUMS = {"sse": "rmse", "test_sse": "test_rmse"}

_PENALTY_SETTINGS = ("ridge", "c")  # each value has another objective, so those do not compare
_MAX_ROWS = 3  # more would take too much from the plots
_AT_STEP = re.compile(r" at step [\d,]+")  # which a shorter run may never have taken


def ghost_score(readouts: Sequence[Readout], key: str, label: str, role: Role) -> Readout | None:
    score = _first_of(_TRAINING_SCORES, readouts)
    if score is None:
        return None
    test = _first_of(_TEST_SCORES, readouts)
    text = f"{score.text} (test {test.text})" if test else score.text
    meaning = "The score of this ghost, on the points that it was pinned with."
    return Readout(key, f"{label}: {score.label}", score.value, text, role, help=meaning)


def compared_readouts(
    reports: Sequence[Report], lead: int, labels: Sequence[str], setting: str, *, shown: bool
) -> list[Readout]:
    """The leading run's readouts, each with every run's. Only the scores are key numbers."""
    readouts = reports[lead].readouts
    rows = _score_keys(reports, readouts, setting) if shown else []
    headings = [
        f"{label}, diverged" if report.status == "diverged" else label
        for label, report in zip(labels, reports, strict=True)
    ]
    by_key = [{each.key: each for each in report.readouts} for report in reports]

    def across_runs(readout: Readout) -> Readout:
        missing = replace(readout, value=None, text=formatting.NO_NUMBER)
        compared = tuple(
            replace(known.get(readout.key, missing), label=heading, role=role)
            for known, heading, role in zip(by_key, headings, RUN_ROLES, strict=False)
        )
        label = _AT_STEP.sub(" at this step", readout.label)
        return replace(readout, label=label, shown=readout.key in rows, compared=compared)

    places = {key: place for place, key in enumerate(rows)}
    ordered = sorted(readouts, key=lambda readout: places.get(readout.key, len(rows)))
    return [across_runs(readout) for readout in ordered]


def _score_keys(reports: Sequence[Report], readouts: Sequence[Readout], setting: str) -> list[str]:
    losses = _LOSSES_WITHOUT_PENALTY if setting in _PENALTY_SETTINGS else _OBJECTIVES
    on_show = [readout for readout in readouts if readout.shown]
    lengths = {each.value for report in reports for each in report.readouts if each.key == "steps"}
    scores = [
        _first_of(losses, readouts),
        _first_of(_TRAINING_SCORES, readouts),
        _first_of(_TEST_SCORES, readouts),
        _first_of(("steps",), readouts) if len(lengths) > 1 and setting != "steps" else None,
        _first_of(_EXTRAS, on_show),
    ]
    keys = [score.key for score in scores if score] or [readout.key for readout in on_show]
    return list(dict.fromkeys(keys))[:_MAX_ROWS]


def _first_of(keys: Sequence[str], readouts: Sequence[Readout]) -> Readout | None:
    """For a sum that has given way to its mean among the key numbers, it is that mean."""
    first = next((each for key in keys for each in readouts if each.key == key), None)
    if first is None or first.shown:
        return first
    mean_key = _MEANS_OF_SUMS.get(first.key)
    return next((each for each in readouts if each.key == mean_key and each.shown), first)
