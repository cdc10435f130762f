import numpy as np
import pytest

from explorer.maths.resampling import estimate_clusters, estimate_trend
from explorer.samples import generate


def test_five_points_by_a_line_give_that_line_and_its_standard_error():
    x = np.arange(1.0, 6)
    found = estimate_trend(x[:, None], np.array([1.5, 1.5, 3.5, 3.5, 5.5]))
    assert found.trend == pytest.approx(x + 0.1)
    assert found.noise == pytest.approx(np.sqrt(1.2 / 3))


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_points_without_noise_keep_their_curve_and_get_some(count):
    x = np.linspace(-2, 3, count)
    found = estimate_trend(x[:, None], x**2)
    assert found.trend == pytest.approx(x**2)
    assert found.noise > 0.1


@pytest.mark.parametrize("shape", ["moons", "rings", "xor"])
def test_a_fresh_sample_of_classes_keeps_their_shape_and_spread(shape):
    points = generate(shape, 600, noise=0.1)
    fresh = estimate_clusters(points.xy, points.classes).sample(np.random.default_rng(1))
    nearest = np.linalg.norm(fresh[:, None] - points.xy, axis=2).argmin(axis=1)
    assert np.mean(points.classes[nearest] == points.classes) > 0.95
    assert fresh.std(axis=0) == pytest.approx(points.xy.std(axis=0), rel=0.05)
