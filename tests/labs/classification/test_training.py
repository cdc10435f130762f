"""Classifiers that learn step by step: the syllabus's numbers, arrival, and what is drawn."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from explorer.core.figures import Curve, Dots, Heatmap, Labels
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.files import results
from explorer.labs import LABS
from explorer.labs.classification.training.verdict import run_verdict
from explorer.labs.classification.training.weight_slice import weight_slice
from explorer.samples import generate
from explorer.worker.engine import Engine
from tests.labs.least_squares.helpers import marks_of, numbers, report_of, scene_of

SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])
MOONS = generate("moons", 40, 0.9)
THREE = generate("blobs", 30, 0.9, classes=3)
METHODS = ["gd", "sgd", "momentum", "adam"]


def fitted(name, points, **settings):
    return LABS[name](**settings).fit(points)


def path_of(name, points, **settings):
    fit = fitted(name, points, **settings)
    return np.array(fit.lab.json_result(fit)["path"])


def curve(scene, view, legend):
    (found,) = (mark for mark in marks_of(scene, view, Curve) if mark.legend.startswith(legend))
    return found.positions[~np.isnan(found.positions[:, 0])]


def ringed(scene, legend):
    (rings,) = (mark for mark in marks_of(scene, CANVAS, Dots) if mark.legend == legend)
    return rings.positions.tolist()


# The syllabus.


def test_logistic_regression_takes_the_textbooks_steps():
    expected = [(0, 0, 0), (0, 0.4, 0.55), (-0.09188, 0.45204, 0.60634)]
    path = path_of("logistic", SIX, method="gd", step=0.1, steps=2)
    assert path == approx(np.array(expected), abs=5e-6)


def test_an_svm_takes_the_textbooks_steps():
    expected = [(0, 0, 0), (0, 0.16, 0.22), (-0.04, 0.2168, 0.2956), (-0.08, 0.27246, 0.36969)]
    path = path_of("svm", SIX, method="gd", step=0.02, steps=3)
    assert path == approx(np.array(expected), abs=5e-6)


def test_only_points_inside_the_margin_pull():
    scene = scene_of("svm", SIX, method="gd", step=0.02, steps=3)
    assert ringed(scene.with_view(playhead=0), "pulls") == SIX.xy.tolist()
    # At θ = (0, 0.16, 0.22), the scores of (3, 3) and (2, 4) are 1.14 and 1.2.
    assert ringed(scene.with_view(playhead=1), "pulls") == SIX.xy[[0, 3, 4, 5]].tolist()
    assert numbers(scene.with_view(playhead=1))["pulling"] == 4


def test_every_start_leads_logistic_regression_to_one_answer():
    settings = {"method": "gd", "start": "random", "steps": 1000}
    paths = np.array([path_of("logistic", MOONS, seed=seed, **settings) for seed in range(4)])
    assert np.ptp(paths[:, 0], axis=0).min() > 0.5
    assert np.ptp(paths[:, -1], axis=0).max() < 1e-3


def test_without_a_penalty_theta_grows_while_the_boundary_settles():
    theta = path_of("logistic", SIX, ridge=0, method="gd", step=0.3, steps=5000)[100:, 1:]
    assert np.degrees(np.arctan2(theta[:, 1], theta[:, 0])) == approx(45, abs=1.6)
    assert (np.diff(np.hypot(*theta.T)) > 0).all()
    scene = scene_of("logistic", SIX, ridge=0, method="gd", step=0.3, steps=5000)
    assert numbers(scene)["norm"] == approx(np.hypot(*theta[-1]))
    assert "grows for ever" in report_of(scene).message
    assert "exact fit" not in [mark.legend for mark in marks_of(scene, CANVAS, Curve)]


@pytest.mark.parametrize(
    "kernel, gram",
    [
        ("gaussian", rbf_kernel(MOONS.xy, gamma=0.5)),
        ("polynomial", polynomial_kernel(MOONS.xy, degree=2, gamma=1, coef0=1)),
        ("landmarks", rbf_kernel(MOONS.xy, gamma=0.5) @ rbf_kernel(MOONS.xy, gamma=0.5)),
    ],
    ids=["gaussian", "polynomial", "landmarks"],
)
def test_a_kernel_run_is_descent_on_the_kernel_matrix(kernel, gram):
    signs = 2.0 * MOONS.classes - 1
    gram = gram - (kernel == "polynomial")  # its constant feature is the intercept
    beta = np.zeros(len(signs))
    bias = 0.0
    for _ in range(20):
        pulls = signs * (signs * (gram @ beta + bias) < 1)
        beta += 0.003 * (pulls - beta)
        bias += 0.003 * pulls.sum()
    fit = fitted("svm", MOONS, kernel=kernel, sigma2=1, method="gd", step=0.003, steps=20)
    assert fit.scores[0] == approx(gram @ beta + bias, abs=1e-6)
    assert fit.decision(MOONS.xy) == approx(fit.scores, abs=1e-6)


# Automatic values.


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "name, settings",
    [("logistic", {}), ("logistic", {"degree": 2}), ("svm", {}), ("svm", {"kernel": "gaussian"})],
    ids=str,
)
def test_an_automatic_run_arrives_in_any_units(name, settings, method, seed):
    random = np.random.default_rng(seed)
    xy = random.normal(size=(60, 2))
    classes = (xy.sum(axis=1) + random.normal(0, 1, 60) > 0).astype(int)
    spread = 10 ** random.uniform(-1, 2, 2)
    points = Points.of((xy + random.normal(0, 5, 2)) * spread, classes)
    fit = fitted(name, points, method=method, **settings)
    least = fitted(name, points, **settings).model.objective
    assert fit.verdict.status == "ok"
    assert least * (1 - 1e-6) <= fit.model.objective <= least * (1.05 if method == "sgd" else 1.015)
    assert fit.run.last_step >= 100


def test_a_chosen_rate_is_for_the_features_as_given():
    far = SIX.changed(slice(None), xy=SIX.xy + 100)
    assert numbers(scene_of("logistic", far, method="gd"))["step_units"] != "features as given"
    signs = 2.0 * far.classes - 1
    first_step = 1e-5 * signs @ np.column_stack([np.ones(6), far.xy]) / 2
    assert path_of("logistic", far, method="gd", step=1e-5, steps=1)[1] == approx(first_step)


def test_sliding_the_rate_off_auto_keeps_the_run():
    scene = scene_of("logistic", SIX.changed(slice(None), xy=SIX.xy + 100), method="gd")
    hint = report_of(scene).hints["step"]
    slid = scene.with_settings({"step": hint.values[0], **hint.keeps})
    assert numbers(slid.with_view(playhead=9)) == numbers(scene.with_view(playhead=9))


def test_each_lab_has_its_own_rate_and_all_share_the_method():
    labs = scene_of("logistic", SIX, method="adam", step=0.5).labs
    assert (labs["svm"].method, labs["svm"].step, labs["descent"].method) == ("adam", None, "gd")


def test_a_drag_holds_the_steps_and_weight_space_still():
    scene = scene_of("svm", MOONS, panels="weights", method="gd")
    engine = Engine()
    before, _ = engine.report(scene, scene.draw_context())
    moved = scene.with_edit(MOONS.changed(0, xy=[40, -30]))
    during, _ = engine.report(moved, moved.draw_context(), dragging=True)
    assert during.steps == before.steps
    assert during.figures["weights"].bounds == before.figures["weights"].bounds
    assert engine.fit.model.objective != approx(scene.lab.fit(MOONS).model.objective)


def test_a_setting_of_a_view_reruns_nothing():
    first = fitted("logistic", THREE, method="sgd")
    assert first.lab.changed(focus=2).fit(THREE, first).run.runs is first.run.runs
    assert first.lab.changed(seed=1).fit(THREE, first).run.runs is not first.run.runs


def test_a_long_run_comes_in_slices_with_rising_progress():
    lab = LABS["svm"](method="sgd", step=1e-3, steps=1500)
    fits = [lab.fit(THREE, seconds=0)]
    while fits[-1].progress < 1:
        fits.append(lab.fit(THREE, fits[-1], seconds=0))
    progress = [fit.progress for fit in fits]
    assert len(set(progress)) > 3 and progress == sorted(progress)
    np.testing.assert_array_equal(fits[-1].scores, lab.fit(THREE).scores)


def test_too_many_features_are_refused_with_a_way_back():
    points = generate("moons", 1200, 0.5)
    verdict = fitted("svm", points, kernel="landmarks", method="gd").verdict
    assert (verdict.status, verdict.offer.settings) == ("too-many-points", {"method": "exact"})
    assert "1,000 features" in verdict.message


# Trouble.


def test_divergence_is_explained_once_the_playhead_reaches_it():
    scene = scene_of("logistic", SIX, method="gd", step=5)
    last = report_of(scene)
    assert (last.status, last.offer.settings) == ("diverged", {"step": None})
    before = report_of(scene.with_view(playhead=last.steps - 1))
    assert (before.status, before.message) == ("ok", "")


def test_a_rate_that_only_bounces_is_explained_too():
    report = report_of(scene_of("logistic", MOONS, method="gd", step=1.2))
    assert "bounce" in report.message
    assert report.steps < 1000
    assert not report_of(scene_of("logistic", MOONS, method="gd", step=0.01, steps=5)).message


# The views.


@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_the_boundary_is_the_playheads_and_the_target_is_the_exact_fit(name):
    scene = scene_of(name, MOONS, method="gd").with_view(playhead=3)
    theta = path_of(name, MOONS, method="gd")[3]
    (boundary,) = (mark.positions for mark in marks_of(scene, CANVAS, Curve) if mark.is_fit)
    assert theta[0] + boundary[~np.isnan(boundary[:, 0])] @ theta[1:] == approx(0, abs=1e-9)
    assert numbers(scene)["theta"] == approx(theta[1:])
    target = curve(scene, CANVAS, "exact fit")
    assert fitted(name, MOONS).decision(target) == approx(0, abs=1e-5)


def test_the_ringed_batch_makes_the_next_step():
    settings = {"method": "sgd", "step": 0.01, "steps": 5}
    ((x1, x2),) = ringed(scene_of("svm", SIX, **settings).with_view(playhead=0), "next batch")
    sign = 1 if x2 > 0 else -1
    assert path_of("svm", SIX, **settings)[1] == approx(0.06 * sign * np.array([1, x1, x2]))


@pytest.mark.parametrize("average", [True, False])
def test_sgds_answer_is_its_average_unless_that_is_turned_off(average):
    fit = fitted("logistic", MOONS, method="sgd", average=average)
    answer = fit.lab.json_result(fit)
    expected = answer["path"][1:].mean(axis=0) if average else answer["path"][-1]
    assert answer["weights"] == approx(expected)


def test_weight_space_draws_the_path_over_true_contours():
    far = MOONS.changed(slice(None), xy=MOONS.xy + 20)
    scene = scene_of("logistic", far, panels="weights", method="gd").with_view(playhead=9)
    assert curve(scene, "weights", "GD") == approx(path_of("logistic", far, method="gd")[:10, 1:])
    labels = next(each for each in marks_of(scene, "weights", Labels) if each.backed)
    mean_score = fitted("logistic", far).scores.mean()
    assert len(labels.texts) > 3
    for theta, text in zip(labels.positions, labels.texts, strict=True):
        scores = mean_score + (far.xy - far.xy.mean(axis=0)) @ theta
        loss = np.logaddexp(0, -(2 * far.classes - 1) * scores).sum()
        assert loss + theta @ theta / 2 == approx(float(text), rel=0.01)


@pytest.mark.parametrize("kernel", ["polynomial", "gaussian", "landmarks"])
def test_a_slice_of_many_weights_passes_through_the_exact_fit(kernel):
    fit = fitted("svm", MOONS, kernel=kernel, method="gd")
    (learner,) = fit.run.learners
    target = learner.model(learner.weights_of(fit.run.exact.model))
    assert target.scores == approx(fit.run.exact.scores[0], abs=1e-3)
    assert target.objective == approx(fit.run.exact.model.objective, rel=1e-4)


def test_the_loss_curve_adds_up_the_classifiers_on_show():
    scene = scene_of("logistic", THREE, panels="loss", method="gd")
    assert 10 ** curve(scene, "loss", "GD")[0, 1] == approx(3 * 30 * np.log(2))
    one = scene.with_settings({"focus": 2})
    assert 10 ** curve(one, "loss", "GD")[0, 1] == approx(30 * np.log(2))


@pytest.mark.parametrize("method, legend, touched", [("gd", "GD", 40), ("sgd", "SGD", 4)])
def test_work_counts_the_points_of_each_step(method, legend, touched):
    scene = scene_of("svm", MOONS, panels="work", method=method, batch=4, steps=3)
    assert 10 ** curve(scene, "work", legend)[:, 0] == approx(touched * np.arange(1, 4))


def test_a_diverging_loss_is_drawn_to_its_full_height():
    scene = scene_of("svm", SIX, panels="loss", method="gd", step=2.2)
    assert 10 ** curve(scene, "loss", "GD")[-1, 1] == approx(numbers(scene)["objective"])


@pytest.mark.parametrize("degree", [1, 3])
def test_a_ghost_stays_at_its_step_in_every_view(degree):
    scene = scene_of("logistic", MOONS, panels="weights loss", degree=degree, method="gd")
    pinned = scene.with_view(playhead=4)
    other = pinned.with_ghost().with_settings({"method": "adam"}).with_view(playhead=None)
    figures = Engine().report(other, other.draw_context())[0].figures
    for view in (CANVAS, "weights", "loss"):
        (expected,) = (mark for mark in marks_of(pinned, view, Curve) if mark.is_fit)
        ghosts = [m for m in figures[view].marks if m.role == "ghost0" and isinstance(m, Curve)]
        np.testing.assert_allclose(ghosts[0].positions, expected.positions)


def test_other_features_do_not_share_weight_space():
    fit = fitted("svm", MOONS, method="gd")
    landmarks = fitted("svm", MOONS, method="gd", kernel="landmarks", landmarks=((0, 0), (1, 1)))
    assert fit.lab.shares_axes(fit, fitted("svm", MOONS, method="sgd", c=9), "weights")
    assert not fit.lab.shares_axes(fit, landmarks, "weights")
    assert not fit.lab.shares_axes(fit, fitted("svm", MOONS, method="gd", scale=True), "weights")


def test_the_iterates_table_has_every_step_in_the_users_units():
    fit = fitted("logistic", MOONS, method="gd", scale=True, steps=7)
    rows = list(csv.DictReader(io.StringIO(results.iterates_csv(fit).decode("utf-8-sig"))))
    assert [row["step"] for row in rows] == [str(step) for step in range(8)]
    last = [float(rows[-1][name]) for name in ("θ₀", "θ₁", "θ₂")]
    assert last[0] + MOONS.xy @ last[1:] == approx(fit.scores[0])
    assert float(rows[-1]["objective"]) == approx(fit.model.objective)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "name, settings",
    [
        ("logistic", {"degree": 3, "scale": True, "start": "random", "decay": True}),
        ("svm", {"kernel": "polynomial"}),
        ("svm", {"kernel": "gaussian"}),
        ("svm", {"kernel": "landmarks"}),
    ],
    ids=str,
)
def test_the_script_repeats_the_run(name, settings, method):
    fit = fitted(name, THREE, method=method, steps=60, **settings)
    exec(results.python_script(fit), script := {})
    assert script["decision"] == approx(fit.scores, abs=1e-5)
    assert len(script["train"](np.ones(30))) == len(fit.run.learners[0].start)


def test_json_readouts_follow_a_scenes_playhead():
    scene = scene_of("svm", SIX, method="gd", step=0.02, steps=3)
    answer = results.answer(scene.lab.fit(SIX), replace(scene.draw_context(), playhead=1))
    assert answer["readouts"]["theta"] == approx([0.16, 0.22])
    assert answer["weights"] == answer["path"][-1]


@pytest.mark.parametrize(
    "name, settings, size",
    [
        ("logistic", {}, 1),
        ("svm", {}, 1),
        ("svm", {"kernel": "gaussian"}, 32),
        ("svm", {"kernel": "gaussian", "batch": 1}, 1),
        ("network", {}, 32),
    ],
)
def test_the_automatic_batch_suits_the_model(name, settings, size):
    fit = fitted(name, MOONS, method="sgd", steps=3, **settings)
    assert len(fit.run.runs[0].batch_at(0)) == size


@pytest.mark.parametrize("row", range(0, 300, 23))
@pytest.mark.parametrize("shift", [0.01, 0.5, 30])
def test_during_a_drag_the_features_dot_products_are_still_the_kernel(row, shift):
    points = generate("moons", 300, 0.6)
    lab = LABS["svm"](kernel="gaussian", sigma2=2, scale=True, method="gd", step=1e-3, steps=20)
    moved = points.changed(row, xy=points.xy[row] + shift)
    fit = lab.fit(moved, lab.fit(points), dragging=True)
    features = fit.run.learners[0].problem.features
    phi = features.design[:, 1:]
    assert phi.shape[1] < 150
    assert np.abs(phi @ phi.T - rbf_kernel(fit.inputs, gamma=0.25)).max() <= 1e-6
    assert fit.model.decision(fit.inputs) == approx(fit.model.scores, abs=1e-7)


def test_a_small_drag_keeps_the_kernels_centres():
    points = generate("moons", 300, 0.6)
    lab = LABS["svm"](kernel="gaussian", sigma2=2, scale=True, method="gd", steps=20)
    before = lab.fit(points)
    features = before.run.learners[0].problem.features
    row = min(set(range(300)) - set(features.factor.pivots))
    during = lab.fit(points.changed(row, xy=points.xy[row] + 3), before, dragging=True)
    centres = during.run.learners[0].problem.features.centres
    np.testing.assert_array_equal(centres[: len(features.centres)], features.centres)


@pytest.mark.parametrize(("count", "steps"), [(40, 448), (40, 1000), (12_000, 1000)])
def test_a_long_run_that_bounces_is_drawn_bouncing_to_its_end(count, steps):
    points = generate("moons", count, 0.9)
    settings = {"method": "gd", "step": 7 / count, "steps": steps}
    scene = scene_of("logistic", points, **settings).with_panels("loss")
    losses = curve(scene, "loss", "GD")[:, 1]
    changes = np.diff(losses[-40:-1])
    assert np.abs(changes).min() > 0.01
    assert (changes[1:] * changes[:-1] < 0).all()


def test_the_path_so_far_holds_still_while_a_long_run_plays():
    scene = scene_of("logistic", MOONS, method="sgd", steps=2000).with_panels("weights")
    before, after = (curve(scene.with_view(playhead=t), "weights", "SGD") for t in (1500, 1540))
    assert after[: len(before) - 1] == approx(before[:-1])


def test_rings_leave_a_crowd_of_points_in_sight():
    points = generate("moons", 3000, 0.9)
    scene = scene_of("svm", points, method="sgd", batch=2000, steps=5).with_view(playhead=0)
    pulls, batch = (mark for mark in marks_of(scene, CANVAS, Dots) if mark.shape == "ring")
    assert (pulls.legend, batch.legend) == ("sampled: pulls", "sampled: next batch")
    assert len(pulls.positions) < numbers(scene)["pulling"] / 3
    assert pulls.size < batch.size < 1


@pytest.mark.parametrize("seed", range(4))
def test_the_values_of_contours_keep_clear_of_where_a_run_ends(seed):
    points = generate("moons", 200, 0.9)
    settings = {"method": "sgd", "step": 0.004, "steps": 500, "seed": seed}
    figure = report_of(scene_of("logistic", points, **settings).with_panels("weights")).figures[
        "weights"
    ]
    (values,) = (mark for mark in figure.marks if isinstance(mark, Labels) and mark.backed)
    for path in (mark for mark in figure.marks if isinstance(mark, Curve) and mark.is_fit):
        gaps = np.abs(values.positions - path.positions[-1]) / figure.bounds.size
        assert (gaps.max(axis=1) > 0.04).all()


@pytest.mark.parametrize(("lab", "names"), [("logistic", "θ₀, θ₁, …"), ("network", "c, u₁, …")])
def test_the_table_of_iterates_names_its_weights_and_says_they_are_not_averaged(lab, names):
    scene = scene_of(lab, MOONS, method="sgd", steps=3).with_panels("iterates")
    figure = report_of(scene).figures["iterates"]
    assert figure.tables[0][0].cells[0][1] == names
    assert "not their average" in figure.note
    assert not report_of(scene.with_settings({"average": False})).figures["iterates"].note


def test_the_loss_by_work_has_no_stretch_with_few_values():
    scene = scene_of("logistic", MOONS, method="sgd", steps=5000).with_panels("work")
    decades = curve(scene, "work", "SGD")[:, 0]
    counts, _ = np.histogram(decades, np.arange(1.5, 3.6, 0.25))
    assert (counts[1:] > 0.7 * counts[:-1]).all()


@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_no_one_of_several_classes_is_shaded_before_the_first_step(name):
    scene = scene_of(name, THREE, method="gd")
    (before,) = marks_of(scene.with_view(playhead=0), CANVAS, Heatmap)
    (after,) = marks_of(scene.with_view(playhead=1), CANVAS, Heatmap)
    assert not before.shades.any()
    assert after.shades.all()


def test_dashed_borders_between_several_classes_are_whole_and_drawn_once():
    def segments(curve):
        middles = (curve.positions[1:] + curve.positions[:-1]) / 2
        return [tuple(each) for each in middles[~np.isnan(middles[:, 0])].round(6)]

    exact = scene_of("logistic", THREE)
    (border,) = (mark for mark in marks_of(exact, CANVAS, Curve) if mark.is_fit)
    scene = exact.with_ghost().with_settings({"method": "gd"})
    marks = Engine().report(scene, scene.draw_context())[0].figures[CANVAS].marks
    for role in ("ghost0", "mine"):
        (dashes,) = (mark for mark in marks if mark.role == role)
        assert dashes.dashed
        assert sorted(segments(dashes)) == sorted(set(segments(border)))


@pytest.mark.parametrize("batch", [1, 32])
def test_the_rings_of_a_batch_are_grey_so_that_they_show_on_every_class(batch):
    scene = scene_of("logistic", MOONS, method="sgd", batch=batch, steps=3)
    (rings,) = (mark for mark in marks_of(scene, CANVAS, Dots) if mark.legend == "next batch")
    assert rings.role in ("ink", "muted")


def test_the_dots_of_short_steps_do_not_pile_up_on_the_path():
    scene = scene_of("logistic", MOONS, panels="weights", method="gd", step=0.001, steps=2000)
    figure = report_of(scene).figures["weights"]
    (dots,) = (mark for mark in figure.marks if isinstance(mark, Dots) and mark.stays_small)
    gaps = np.diff(dots.positions, axis=0) / figure.bounds.size
    assert len(gaps) > 5
    assert np.hypot(*gaps.T).min() >= 0.01


def test_sgds_dots_leave_the_path_of_its_average_in_sight():
    scene = scene_of("logistic", MOONS, panels="weights", method="sgd", steps=200)
    assert sum(len(dots.positions) for dots in marks_of(scene, "weights", Dots, "sgd")) <= 21


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(3))
def test_with_no_best_fit_an_automatic_run_separates_the_points_without_a_leap(method, seed):
    fit = fitted("logistic", generate("blobs", 20, 0.3, seed=seed), method=method, ridge=0)
    assert fit.verdict.status == "separable"
    assert fit.error_count == 0
    first, second = fit.run.runs[0].losses[:2]
    assert second > first / 3


@pytest.mark.parametrize("method", METHODS)
def test_with_no_best_fit_an_automatic_run_outgrows_the_fit_with_a_penalty(method):
    points = generate("blobs", 10, 0.3, seed=1)
    free = fitted("logistic", points, method=method, ridge=0)
    penalised = fitted("logistic", points, method=method, ridge=1)
    assert np.linalg.norm(free.model.weights) > 1.5 * np.linalg.norm(penalised.model.weights)


def test_a_run_with_no_best_fit_names_the_class_that_can_be_separated():
    xy = [(0, 0), (1, 0), (0, 1), (5, 5), (7, 7), (7, 5), (5, 7), (6, 6.5), (6, 5.5)]
    points = Points.of(xy, [0, 0, 0, 1, 1, 2, 2, 1, 2], class_names=["ash", "elm", "oak"])
    message = fitted("logistic", points, method="gd", ridge=0).verdict.message
    assert message.startswith("ash can be separated from the rest")


def test_a_run_says_so_if_its_weights_are_far_off_though_j_has_fallen():
    points = generate("blobs", 20, 0.3, seed=1)
    assert "creep" in fitted("logistic", points, method="gd", ridge=1e-6).verdict.message
    assert not fitted("logistic", points, method="gd").verdict.message


def test_a_network_that_ends_below_its_exact_fit_says_so():
    run = fitted("network", MOONS, method="adam").run
    higher = [replace(model, objective=2 * model.objective) for model in run.exact.models]
    verdict = run_verdict(replace(run, exact=replace(run.exact, models=higher)))
    assert "deeper valley" in verdict.message


def weights_with_ghost(scene):
    return Engine().report(scene, scene.draw_context())[0].figures["weights"]


def ghost_dot(figure):
    (dot,) = (mark for mark in figure.marks if mark.role == "ghost0" and isinstance(mark, Dots))
    return dot.positions[0]


@pytest.mark.parametrize("method", ["exact", "gd"])
@pytest.mark.parametrize(
    "name, settings, change",
    [
        ("logistic", {"degree": 2}, {"ridge": 0.1}),
        ("logistic", {"degree": 3}, {"scale": True}),
        ("svm", {"kernel": "polynomial"}, {"c": 10}),
        ("svm", {"kernel": "gaussian", "sigma2": 1}, {"c": 10}),
        ("network", {}, {"ridge": 1}),
    ],
)
def test_a_ghost_is_projected_onto_the_slice_on_show(name, settings, change, method):
    pinned = scene_of(name, MOONS, panels="weights", method=method, **settings)
    scene = pinned.with_view(playhead=None).with_ghost().with_settings({**change, "method": "gd"})
    ghost = pinned.lab.fit(MOONS)
    host = scene.lab.fit(MOONS)
    (learner,) = host.run.learners
    if name == "network":
        weights = ghost.model.parameters
    else:  # the host's weights that give the ghost's scores
        features = learner.problem.features
        bias = ghost.model.bias if settings.get("kernel") == "gaussian" else None
        scores = ghost.scores[0]
        if bias is None:
            theta = np.linalg.lstsq(features.design, scores)[0]
        else:
            theta = np.append(bias, np.linalg.lstsq(features.design[:, 1:], scores - bias)[0])
        weights = np.linalg.solve(learner.basis, theta)
    expected = weight_slice(host.run, host).project(weights)
    figure = weights_with_ghost(scene)
    assert ghost_dot(figure) == approx(expected, abs=1e-2)
    assert "left out" not in figure.note


@pytest.mark.parametrize("kernel", ["polynomial", "gaussian"])
def test_a_ghost_stays_in_weight_space_when_a_point_goes(kernel):
    scene = scene_of("svm", MOONS, panels="weights", method="gd", kernel=kernel, sigma2=1)
    scene = scene.with_view(playhead=None).with_ghost()
    before = ghost_dot(weights_with_ghost(scene))
    after = ghost_dot(weights_with_ghost(scene.with_points(MOONS.take(np.arange(39)))))
    assert after[0] == approx(before[0], rel=0.3)


@pytest.mark.parametrize(
    "name, points, settings, change",
    [
        ("logistic", MOONS, {"degree": 2}, {"degree": 3}),
        ("svm", MOONS, {"kernel": "gaussian", "sigma2": 1}, {"sigma2": 2}),
        ("svm", MOONS, {"kernel": "gaussian", "sigma2": 1}, {"scale": True}),
        ("svm", THREE, {"multiclass": "one-vs-one"}, {"multiclass": "one-vs-all", "focus": 2}),
        ("network", MOONS, {}, {"seed": 5}),
    ],
)
def test_weight_space_says_why_a_ghost_is_left_out(name, points, settings, change):
    scene = scene_of(name, points, panels="weights", **settings).with_ghost()
    figure = weights_with_ghost(scene.with_settings({**change, "method": "gd"}))
    assert "other features" in figure.note
    assert "ghost0" not in [mark.role for mark in figure.marks]


def test_sgds_point_pulls_when_it_is_inside_the_margins_that_are_drawn():
    scene = scene_of("svm", MOONS, method="sgd").with_view(playhead=90)
    iterate = path_of("svm", MOONS, method="sgd")[90]
    margins = [mark.positions for mark in marks_of(scene, CANVAS, Curve, "margin")]
    scores = iterate[0] + np.vstack(margins) @ iterate[1:]
    assert np.isfinite(scores).any()
    assert np.abs(scores[np.isfinite(scores)]) == approx(1)


def test_weight_space_holds_a_wild_run_that_has_not_diverged():
    scene = scene_of("svm", MOONS, panels="weights", method="sgd", step=0.5, steps=200)
    report = report_of(scene)
    left, right, bottom, top = report.figures["weights"].bounds
    path = curve(scene, "weights", "SGD")
    assert report.status == "ok"
    assert ((path > (left, bottom)) & (path < (right, top))).all()


def test_compared_averages_are_named_in_each_view_that_has_them():
    scene = scene_of("svm", MOONS, panels="weights loss", method="sgd", steps=50)
    scene = scene.with_compared("batch", [1, 10], 0)
    figures = Engine().report(scene, scene.draw_context())[0].figures
    for view in ("weights", "loss"):
        assert "averages" in [mark.legend for mark in figures[view].marks]
