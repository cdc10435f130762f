import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from explorer.maths.bowl import LOSSES, Bowl
from explorer.maths.descent import descend
from explorer.maths.optimisers import METHODS

TWO = Bowl.of(np.array([[1.0], [2]]), np.array([2.0, 3]), "sum")
ZERO = np.zeros(1)


def random_bowl(d, loss="mean", ridge=0.0, seed=0):
    random = np.random.default_rng(seed)
    design = random.normal(size=(20, d)) * random.lognormal(size=(20, 1))
    return Bowl.of(design, random.normal(size=20), loss, ridge)


@pytest.mark.parametrize(
    ("step", "path"),
    [
        (0.05, [0.8, 1.2, 1.4]),
        (0.1, [1.6, 1.6, 1.6]),
        (0.15, [2.4, 1.2, 1.8]),
        (0.2, [3.2, 0, 3.2]),
        (0.25, [4, -2, 7]),
    ],
)
def test_the_zones_of_the_step(step, path):
    run = descend(TWO, ZERO, step, 3)
    assert_allclose(run.path[:, 0], [0, *path], atol=1e-14)
    assert run.diverged == (step > 0.2)


def test_two_weights():
    bowl = Bowl.of(np.array([[1.0, 0], [0, 1], [1, 1]]), np.array([1.0, 2, 6]), "sum")
    assert_allclose(descend(bowl, np.zeros(2), 0.1, 2).path, [[0, 0], [1.4, 1.6], [1.92, 2.28]])


def test_the_limit_itself_cycles_for_ever():
    run = descend(TWO, ZERO, 0.2, 100_000)
    assert not run.diverged
    assert_allclose(run.path[-2:, 0], [3.2, 0], atol=1e-9)


@pytest.mark.parametrize(("steps", "last", "average"), [(10, 0.10, 0.46), (1000, 0.062, 0.007)])
def test_the_average_settles_while_the_iterate_jitters(steps, last, average):
    runs = [descend(TWO, ZERO, 0.05, steps, batch=1, seed=seed) for seed in range(400)]
    gaps = np.array([[run.path[-1, 0], run.weights[0]] for run in runs]) - 1.6
    assert_allclose(np.sqrt((gaps**2).mean(axis=0)), [last, average], rtol=0.15)


@pytest.mark.parametrize("decay", [False, True])
@pytest.mark.parametrize(("d", "batch"), [(2, None), (2, 700), (5, 3), (15, None), (15, 3)])
@pytest.mark.parametrize("method", METHODS)
def test_matches_a_plain_loop(method, d, batch, decay):
    bowl = random_bowl(d, ridge=0.5)
    step, w = bowl.safe_step(batch) / 4, np.ones(d)
    run = descend(bowl, w, step, 120, method=method, batch=batch, decay=decay, momentum=0.8)
    path, velocity, square = [w], 0, 0
    for t in range(1, 121):
        x, y = bowl.design[run.batch_at(t - 1)], bowl.targets[run.batch_at(t - 1)]
        move = slope = 2 / len(y) * (x.T @ (x @ w - y) + 0.5 * len(y) / 20 * w)
        if method == "momentum":
            move = velocity = 0.8 * velocity + slope
        if method == "adam":
            velocity, square = 0.9 * velocity + 0.1 * slope, 0.999 * square + 0.001 * slope**2
            move = velocity / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
        path.append(w := w - step / (t**0.5 if decay else 1) * move)
    assert_allclose(run.path, path, atol=1e-10)
    assert_allclose(run.losses, bowl.value(np.array(path)))
    assert_allclose(run.average[[0, 7]], [path[0], np.mean(path[1:8], axis=0)])
    assert_allclose(run.weights, np.mean(path[1:], axis=0) if batch else w, atol=1e-10)


@pytest.mark.parametrize("batch", [None, 1, 100])
@pytest.mark.parametrize("method", METHODS)
def test_slices_and_shorter_runs_are_parts_of_one_run(method, batch):
    problem, options = (random_bowl(2), np.ones(2), 1e-3), {"method": method, "batch": batch}
    whole = descend(*problem, 2100, **options)
    run = descend(*problem, 2100, **options, seconds=0)
    assert run.paused and 0 < run.progress < 1
    while run.paused:
        run = descend(*problem, 2100, **options, seconds=0, resume=pickle.loads(pickle.dumps(run)))
    assert_array_equal(run.path, whole.path)
    assert_allclose(descend(*problem, 1111, **options).path, whole.path[:1112], rtol=1e-12)


@given(st.integers(0, 999), st.sampled_from(LOSSES), st.sampled_from([None, 1, 2, 50]))
def test_the_safe_step_never_diverges(seed, loss, batch):
    bowl = random_bowl(3, loss, seed % 3 * 100.0, seed)
    run = descend(bowl, np.ones(3), bowl.safe_step(batch), 300, batch=batch, seed=seed)
    assert not run.diverged
    assert bowl.value(run.weights) < run.losses[0]


@pytest.mark.parametrize("step", [1e4, 1e100, 1e308])
@pytest.mark.parametrize("batch", [None, 1])
@pytest.mark.parametrize("method", METHODS)
def test_a_blown_run_is_cut_while_it_is_finite(method, batch, step):
    run = descend(TWO, ZERO, step, 5000, method=method, batch=batch)
    assert run.diverged and not run.paused
    assert np.isfinite([run.path[:, 0], run.losses, run.average[:, 0]]).all()
    assert (run.losses[:-1] <= 1e6 * run.losses[0]).all()


def test_a_decaying_step_may_start_beyond_the_limit():
    run = descend(TWO, ZERO, 0.3, 200, decay=True)
    assert not run.diverged
    assert_allclose(run.weights, [1.6])


def test_resting_at_the_optimum_is_not_divergence():
    run = descend(Bowl.of(TWO.design, np.zeros(2)), ZERO, 50.0, 1000, batch=1)
    assert (run.diverged, len(run.path), run.path.any()) == (False, 1001, False)
    exact = Bowl.of(TWO.design, np.array([0.3, 0.6]))
    assert not descend(exact, np.array([0.3 + 1e-12]), 0.01, 500, method="adam").diverged


def test_no_steps():
    assert descend(TWO, np.ones(1), 0.1, 0, batch=1).weights.tolist() == [1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": np.zeros(2)}, "start"),
        ({"step": -1}, "negative"),
        ({"method": "newton"}, "method"),
        ({"batch": 0}, "batch"),
    ],
)
def test_bad_settings_are_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        descend(TWO, **{"start": ZERO, "step": 0.1, "steps": 3} | change)
