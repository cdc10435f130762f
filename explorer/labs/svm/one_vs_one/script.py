"""The parts of an exported script that one-vs-one has of its own."""

import numpy as np

from explorer.labs.classification.script import Scheme
from explorer.labs.svm.one_vs_one.fit import OneVsOneFit
from explorer.maths.numerics.arrays import Floats

TRAIN_PAIRS = """\
classifiers = []
for earlier, later in pairs:
    rows = (classes == earlier) | (classes == later)
    classifiers.append(train(x[rows], np.where(classes[rows] == later, 1, -1)))"""
_VOTE = """\
votes = np.zeros((len(class_names), decision.shape[1]))
for (earlier, later), score in zip(pairs, decision):
    votes[later] += score >= -tolerance
    votes[earlier] += score < -tolerance
return votes.argmax(axis=0)  # a tie goes to the earliest class, as in LIBSVM"""


def pair_scheme(fit: OneVsOneFit) -> Scheme:
    pairs = [each.classes for each in fit.pair_fits]
    return Scheme(f"pairs = {pairs}  # each has a classifier, and a vote", _VOTE)


def on_every_point(fit: OneVsOneFit, weights: list[Floats]) -> list[Floats]:
    """Each pair's weights on its own points, with 0 for the points of other classes."""
    padded = np.zeros((len(weights), len(fit.training)))
    for row, each, own in zip(padded, fit.pair_fits, weights, strict=True):
        row[np.isin(fit.training.classes, each.classes)] = own
    return list(padded)
