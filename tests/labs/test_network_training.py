"""The network trained by descent."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.document.scene import Scene
from explorer.files.results import python_script
from explorer.labs.logistic import Logistic
from explorer.labs.network import Network
from explorer.maths.network_model import initial_parameters
from explorer.samples import generate

METHODS = ["gd", "sgd", "momentum", "adam"]
RINGS = generate("rings", 80)


def textbook_objective(reported, points, unit, ridge):
    """From weights in the order that `path` has them."""
    x = (points.xy - points.xy.mean(axis=0)) / points.xy.std(axis=0)
    c, v, first = np.split(reported, [1, 1 + len(reported) // 4])
    b, w = np.hsplit(first.reshape(-1, 3), [1])
    scores = c + v @ unit(b + w @ x.T)
    loss = np.logaddexp(0, -(2 * points.classes - 1) * scores).sum()
    return loss + ridge / 2 * (v @ v + (w**2).sum())


@pytest.mark.parametrize(
    ("activation", "unit"), [("tanh", np.tanh), ("relu", lambda z: z.clip(min=0))]
)
def test_each_step_goes_down_the_gradient_from_the_seeded_start(activation, unit):
    lab = Network(method="gd", step=0.01, steps=3, ridge=0.5, hidden=3, activation=activation)
    path = np.array(lab.json_result(lab.fit(RINGS))["path"])
    assert sorted(path[0]) == sorted(initial_parameters(3, 2, 0, activation))
    for before, after in pairwise(path):
        rises = [
            textbook_objective(before + nudge, RINGS, unit, 0.5)
            - textbook_objective(before - nudge, RINGS, unit, 0.5)
            for nudge in 1e-6 * np.eye(len(before))
        ]
        assert_allclose(after, before - 0.01 * np.array(rises) / 2e-6, atol=1e-8)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", ["rings", "moons", "xor", "spirals"])
def test_on_auto_a_run_arrives_near_the_exact_fit(shape, method, activation):
    points = generate(shape, 200)
    exact = Network(activation=activation).fit(points)
    fit = Network(method=method, activation=activation).fit(points)
    at_chance = len(points) * np.log(2)
    assert fit.model.objective - exact.model.objective < 0.06 * at_chance
    assert fit.accuracy >= exact.accuracy - 0.03


def test_the_diagram_shows_the_weights_at_the_playhead():
    scene = Scene(lab_name="network").with_points(RINGS).with_panels("diagram")
    scene = scene.with_settings({"method": "adam", "steps": 40})
    fit = scene.lab.fit(RINGS)
    path = scene.lab.json_result(fit)["path"]
    for step in (40, 0, 17):
        context = scene.with_view(playhead=step).draw_context()
        diagram = scene.lab.draw(fit, context).figures["diagram"].marks[0]
        assert_allclose(diagram.output.weights, path[step][1:7])
        assert_allclose(diagram.hidden[0].weights, path[step][8:10])


def run_script(fit):
    found = {}
    exec(python_script(fit), found)
    assert_allclose(found["decision"], fit.scores, atol=1e-6)
    return found


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("method", METHODS)
def test_the_script_takes_the_same_steps(method, activation):
    lab = Network(method=method, activation=activation, step=0.003, steps=150)
    assert "train" in run_script(lab.fit(generate("rings", 90, classes=3)))


def test_the_script_of_a_chaotic_run_holds_its_weights():
    fit = Network(method="gd", step=0.2, steps=1000).fit(generate("spirals", 200))
    assert "train" not in run_script(fit)


def test_every_start_takes_logistic_regression_to_one_loss_and_a_network_to_several():
    points = generate("spirals", 200)

    def final_losses(lab):
        fits = [lab.changed(seed=seed).fit(points) for seed in range(4)]
        assert len({fit.run.runs[0].path[0].tobytes() for fit in fits}) == 4
        for fit in fits:  # each has come to rest
            run = fit.run.runs[0]
            assert np.abs(run.objective.gradient(run.path[-1])).max() < 0.01
        return [fit.model.objective for fit in fits]

    run = {"method": "momentum", "step": 0.002, "steps": 4000}
    assert np.ptp(final_losses(Logistic(start="random", **run))) < 1e-6
    assert np.ptp(final_losses(Network(hidden=3, ridge=0.3, **run))) > 1
