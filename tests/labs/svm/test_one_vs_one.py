"""One-vs-one agrees with LIBSVM, through scikit-learn's SVC."""

import numpy as np
import pytest
from sklearn.svm import SVC

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.files import results
from explorer.labs import LABS

Svm = LABS["svm"]
RANDOM = np.random.default_rng(2)
CLASSES = RANDOM.choice([0, 1, 3, 4], 120)
POINTS = Points.of(
    RANDOM.normal(0, 1.5, (5, 2))[CLASSES] + RANDOM.normal(0, 1, (120, 2)),
    CLASSES,
    test=np.arange(120) % 6 == 0,
)
KERNELS = [
    ({}, {"kernel": "linear"}),
    ({"kernel": "gaussian", "sigma2": 0.5}, {"gamma": 1}),
    ({"kernel": "polynomial"}, {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
]


def one_vs_one(**values):
    return Svm(multiclass="one-vs-one", **values).fit(POINTS)


@pytest.mark.parametrize(("values", "options"), KERNELS)
def test_scores_votes_and_tied_votes(values, options):
    fit = one_vs_one(**values)
    model = SVC(tol=1e-8, decision_function_shape="ovo", **options)
    model.fit(POINTS.training.xy, POINTS.training.classes)
    inputs = np.random.default_rng(0).uniform(-4, 4, (4000, 2))
    scores = fit.decision(inputs)
    np.testing.assert_allclose(scores.T, -model.decision_function(inputs), atol=1e-2)
    is_clear = np.abs(scores).min(axis=0) > 1e-2
    assert (fit.voting.winners(scores) == model.predict(inputs))[is_clear].all()
    votes = np.sort(fit.voting.votes(scores[:, is_clear]), axis=0)
    assert (votes[-1] == votes[-2]).any()
    np.testing.assert_array_equal(fit.predicted, model.predict(POINTS.training.xy))


def test_borders_lie_only_between_different_winners():
    fit = one_vs_one()
    context = DrawContext(bounds=Bounds(-4, 4, -4, 4), layers=frozenset({"best"}))
    (border,) = fit.lab.draw(fit, context).figures["canvas"].marks
    places = border.positions[np.isfinite(border.positions[:, 0])]
    nudges = 0.02 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    winners = np.array([fit.voting.winners(fit.decision(places + nudge)) for nudge in nudges])
    assert len(places) > 500
    assert (np.ptp(winners, axis=0) > 0).mean() > 0.99


def test_neither_scheme_reuses_the_other_ones_models():
    three = POINTS.take(POINTS.classes < 4)  # which have three models either way
    pairs = Svm(multiclass="one-vs-one")
    for lab, other in ((Svm(), pairs), (pairs, Svm())):
        after_other = lab.fit(three, other.fit(three))
        np.testing.assert_allclose(after_other.scores, lab.fit(three).scores, atol=1e-6)


@pytest.mark.parametrize(
    "values",
    [{}, {"kernel": "gaussian"}, {"kernel": "landmarks"}, {"kernel": "gaussian", "c": 1e6}],
)
def test_the_script_gives_the_same_votes(values):
    fit = one_vs_one(**values)
    variables = {}
    exec(results.python_script(fit).decode(), variables)
    np.testing.assert_allclose(variables["decision"], fit.scores, atol=1e-3)
    np.testing.assert_array_equal(variables["predicted"], fit.predicted)


def test_descent_offers_one_vs_all():
    assert one_vs_one(method="gd").verdict.offer.settings == {"multiclass": "one-vs-all"}
