"""The kernel model's automatic ridge."""

import numpy as np
import pytest

from explorer.core.figures import Arrow, Dots
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.labs.regression import Regression
from tests.labs.least_squares.helpers import FALLING, marks_of, numbers, scene_of, shown


def noisy_wave(count, noise, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 6, count)
    return Points.of(np.column_stack([x, np.sin(x) + random.normal(0, noise, count)]))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("count, error", [(25, 0.3), (200, 0.1), (2000, 0.04)])
def test_the_default_kernel_fit_finds_the_trend(count, error, seed):
    points = noisy_wave(count, 0.3, seed)
    fit = Regression(model="kernel").fit(points)
    x = np.linspace(points.xy[:, 0].min(), points.xy[:, 0].max(), 200)
    assert np.sqrt(np.mean((fit.model.predict(x[:, None]) - np.sin(x)) ** 2)) < error


@pytest.mark.parametrize("count, sigma2", [(60, 1), (1000, 1), (1000, 1e-4)])
def test_the_automatic_ridge_follows_the_noise_and_holds_in_a_drag(count, sigma2):
    lab = Regression(model="kernel", sigma2=sigma2)
    quiet = lab.fit(noisy_wave(count, 0.01))
    noisy = noisy_wave(count, 0.5)
    assert lab.fit(noisy).ridge > 100 * quiet.ridge
    assert lab.fit(noisy, quiet, dragging=True).ridge == quiet.ridge


def test_the_ridge_in_use_is_shown():
    assert shown(scene_of("regression", FALLING, model="kernel", ridge=0))["ridge"] == "10⁻¹⁰"
    assert shown(scene_of("regression", FALLING, model="kernel", ridge=2))["ridge"] == "2"
    assert numbers(scene_of("regression", FALLING))["ridge"] == 0


@pytest.mark.parametrize("scale", [False, True])
def test_the_kernel_opens_beside_its_own_view_with_sigma_on_the_canvas(scale):
    points = Points.of([(0, 1), (10, 3), (14, 2), (30, 5)])
    scene = Scene(points=points).with_settings({"model": "kernel", "sigma2": 4, "scale": scale})
    unit = points.xy[:, 0].std() if scale else 1
    assert scene.panels == ("kernel",)
    (dots,) = marks_of(scene, "kernel", Dots, hover=1)
    distances = np.array([10, 0, 4, 20]) / unit
    assert dots.positions == pytest.approx(
        np.column_stack([distances, np.exp(-(distances**2) / 8)])
    )
    (arrow,) = marks_of(scene, "canvas", Arrow, hover=1)
    assert arrow.positions == pytest.approx(np.array([[10, 3], [10 + 2 * unit, 3]]))
