"""Cross-validation against scikit-learn, on the same folds."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import accuracy_score, root_mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.labs.validation.cross_validation import (
    SIZE,
    CrossValidation,
    Sweep,
    cross_validate,
    split,
)
from explorer.labs.validation.subsets import subset, subset_starts
from explorer.labs.validation.values import sizes_to_try
from explorer.maths.validation import best_index, snake_order, stratified_folds, stratified_order
from explorer.samples import generate

RANDOM = np.random.default_rng(3)
XS = RANDOM.uniform(0, 60, 40)
WAVE = Points.of(np.column_stack([XS, np.sin(XS / 10) + RANDOM.normal(0, 0.2, 40)]))
MOONS = generate("moons", 63, 0.9)
STRETCHED = replace(MOONS, xy=MOONS.xy * [1, 50] + 7)


def polynomial(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model)


def logistic(ridge):
    return LogisticRegression(C=1 / ridge, solver="newton-cholesky", tol=1e-10)


def svm(c, sigma2):
    return make_pipeline(StandardScaler(), SVC(C=c, gamma=0.5 / sigma2, tol=1e-8))


CURVES = [
    ("regression", {"ridge": 0.1}, "degree", [1, 3, 8], lambda v: polynomial(v, Ridge(0.1))),
    ("regression", {"degree": 6}, "ridge", [0.01, 1, 100], lambda v: polynomial(6, Ridge(v))),
    ("logistic", {"degree": 3}, "ridge", [0.01, 1, 100], lambda v: polynomial(3, logistic(v))),
    ("svm", {"kernel": "gaussian", "sigma2": 0.3}, "c", [0.3, 3, 100], lambda v: svm(v, 0.3)),
    ("svm", {"kernel": "gaussian"}, "sigma2", [0.03, 0.3, 3], lambda v: svm(1, v)),
]


def problem_for(lab_name):
    if lab_name == "regression":
        return WAVE, WAVE.xy[:, :1], WAVE.xy[:, 1], root_mean_squared_error
    return STRETCHED, STRETCHED.xy, STRETCHED.classes, accuracy_score


@pytest.mark.parametrize(("lab_name", "settings", "name", "values", "peer"), CURVES)
def test_a_validation_curve_equals_scikit_learns(lab_name, settings, name, values, peer):
    points, x, y, score = problem_for(lab_name)
    sweep = Sweep(LABS[lab_name](scale=True, **settings), points, {name: values})
    result = cross_validate(sweep)
    folds = PredefinedSplit(split(sweep)[1])
    assert result.training == approx([score(y, peer(v).fit(x, y).predict(x)) for v in values])
    assert result.validation == approx(
        [score(y, cross_val_predict(peer(v), x, y, cv=folds)) for v in values]
    )


@pytest.mark.parametrize(("lab_name", "settings", "name", "values", "peer"), CURVES[1:4])
def test_a_learning_curve_equals_scikit_learns(lab_name, settings, name, values, peer):
    points, x, y, score = problem_for(lab_name)
    lab = LABS[lab_name](scale=True, **settings, **{name: values[1]})
    sizes = [10, 25, len(points)]
    sweep = Sweep(lab, points, {SIZE: sizes})
    result = cross_validate(sweep)
    _, folds, ranks = split(sweep)
    model = peer(values[1])
    for index, size in enumerate(sizes):
        training, validation = [], []
        for start in subset_starts(size, len(points), is_run=False):
            used = np.isin(ranks, np.arange(start, start + size) % len(points))
            assert used.sum() == size
            training.append(score(y[used], model.fit(x[used], y[used]).predict(x[used])))
            predicted = np.empty_like(y)
            for held in (folds == fold for fold in range(5)):
                predicted[held] = model.fit(x[used & ~held], y[used & ~held]).predict(x[held])
            validation.append(score(y, predicted))
        assert result.training[index] == approx(np.mean(training))
        assert result.validation[index] == approx(np.mean(validation))


@pytest.mark.parametrize("seed", range(6))
def test_a_learning_curve_of_noisy_points_closes_from_both_sides(seed):
    random = np.random.default_rng(seed)
    x = random.normal(70, 5, 200)
    points = Points.of(np.column_stack([x, x + random.normal(0, 4, 200)]))
    result = cross_validate(Sweep(LABS["regression"](), points, {SIZE: sizes_to_try(200)}))
    slack = 0.02 * result.training[-1]
    assert (result.training < result.validation + slack).all()
    assert (np.diff(result.training) > -slack).all()
    assert (np.diff(result.validation) < slack).all()


@given(st.integers(5, 300), st.integers(2, 300), st.booleans())
def test_the_subsets_of_a_size_differ_and_use_the_points_equally(total, size, is_run):
    size = min(size, total)
    starts = subset_starts(size, total, is_run=is_run)
    subsets = np.array([subset(np.arange(total), start, size) for start in starts])
    assert (subsets.sum(axis=1) == size).all()
    assert len(np.unique(subsets, axis=0)) == len(subsets)
    assert np.ptp(subsets.sum(axis=0)) <= 1


def test_a_whole_learning_curve_shows_before_it_steadies():
    sweep = Sweep(LABS["regression"](), WAVE, {SIZE: [5, 10, 20, 40]})
    work = CrossValidation(sweep)
    while np.isnan(work.validation).any():
        assert work.advance(1e-5)
    while work.advance(1e-3):
        pass
    assert work.validation == approx(cross_validate(sweep).validation)


def test_learning_curves_tell_high_bias_from_high_variance():
    def ends(degree):
        lab = LABS["regression"](degree=degree, scale=True)
        result = cross_validate(Sweep(lab, WAVE, {SIZE: [15, 40]}))
        return result.training, result.validation

    (line_training, line_validation), (wild_training, wild_validation) = ends(1), ends(9)
    assert line_validation[1] < 1.2 * line_training[1]
    assert line_training[1] > 2 * wild_training[1]
    assert wild_validation[0] > 3 * wild_training[0]
    assert wild_validation[1] < wild_validation[0]


def test_an_automatic_value_is_found_inside_each_fold():
    """One far point widens the automatic σ² of every fold but the one that holds it out."""
    points = MOONS.changed(0, xy=[60, 60])
    lab = LABS["svm"](kernel="gaussian")
    sweep = Sweep(lab, points)
    folds = split(sweep)[1]
    right = 0
    for held in (folds == fold for fold in range(5)):
        right += lab.fit(replace(points, test=held)).test_accuracy * held.sum()
    leaky = lab.changed(sigma2=lab.fit(points).training_set.natural_sigma2)
    assert cross_validate(sweep).validation == approx(right / len(points))
    assert cross_validate(Sweep(leaky, points)).validation != approx(right / len(points))


@pytest.mark.parametrize(("lab_name", "name"), [("svm", "c"), ("network", "ridge")])
def test_slices_give_the_same_scores_as_one_go(lab_name, name):
    sweep = Sweep(LABS[lab_name](), MOONS.take(slice(30)), {name: [0.1, 10]})
    sliced = CrossValidation(sweep)
    assert sliced.advance(0)
    assert np.isnan(sliced.training).all()
    while sliced.advance(1e-4):
        assert sliced.best is None
    whole = cross_validate(sweep)
    assert (sliced.training == whole.training).all()
    assert (sliced.validation == whole.validation).all()


def test_a_fold_that_leaves_one_class_predicts_it():
    points = Points.of(MOONS.xy[:10], [1] + [0] * 9)
    result = cross_validate(Sweep(LABS["logistic"](ridge=1e6), points))
    assert result.validation == approx(0.9)


def test_a_value_that_cannot_be_fitted_has_no_score_and_is_not_the_best():
    lab = LABS["regression"](intercept=False)
    result = cross_validate(Sweep(lab, WAVE, {"degree": [0, 1]}))
    assert np.isnan([result.training[0], result.validation[0]]).all()
    assert result.best == (1,)


def test_of_degrees_that_all_fit_exactly_the_lowest_is_best():
    parabola = Points.of(np.column_stack([XS, XS**2]))
    sweep = Sweep(LABS["regression"](), parabola, {"degree": list(range(8))})
    assert cross_validate(sweep).best == (2,)


def test_a_sample_keeps_the_classes_in_proportion_in_every_fold():
    points = Points.of(RANDOM.normal(size=(1000, 2)), [0] * 900 + [1] * 100)
    sample, folds, _ = split(Sweep(LABS["svm"](), points, max_points=100))
    for fold in range(5):
        assert np.bincount(sample.classes[folds == fold]).tolist() == [18, 2]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=60))
def test_every_start_of_the_order_is_stratified_and_spread_over_the_folds(labels):
    classes = np.array(labels)
    order = stratified_order(classes)
    folds = stratified_folds(classes, 5)
    assert sorted(order) == list(range(len(classes)))
    kinds = np.unique(classes)
    assert set(classes[order[: len(kinds)]]) == set(kinds)
    start = order[: len(order) // 2]
    for kind in kinds:
        own = start[classes[start] == kind]
        assert abs(len(own) - np.mean(classes == kind) * len(start)) <= len(kinds)
        assert np.ptp(np.bincount(folds[own], minlength=5)) <= 1


@given(st.lists(st.integers(1, 4), max_size=3))
def test_the_snake_visits_every_cell_from_a_neighbour(shape):
    path = list(snake_order(tuple(shape)))
    assert sorted(path) == list(np.ndindex(*shape))
    assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()


def test_a_tie_goes_to_the_first_or_to_the_middle():
    merits = np.array([np.nan, 1, 2, 2, 2, 0])
    assert best_index(merits, on_tie="first") == (2,)
    assert best_index(merits, on_tie="middle") == (3,)
