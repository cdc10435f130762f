"""Two overlapping classes in several shapes, for the solvers' benchmarks."""

import numpy as np


def sample(shape, count, rng):
    """Standardised points and their signs. The cloud has thin tails and a noisy curved border."""
    signs = np.resize([1.0, -1.0], count)
    noise = rng.normal(size=(count, 2))
    angles = rng.uniform(0, np.pi if shape == "moons" else 2 * np.pi, count)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    points = {
        "moons": (circle - [0.5, 0.25]) * signs[:, None] + 0.3 * noise,
        "rings": circle * (1.5 + 0.5 * signs[:, None]) + 0.35 * noise,
        "blobs": 0.7 * signs[:, None] + noise,
        "cloud": noise,
    }[shape]
    if shape == "cloud":
        border = 0.8 * np.sin(2 * points[:, 0]) + rng.normal(0, 0.3, count)
        signs = np.where(points[:, 1] > border, 1.0, -1.0)
    return (points - points.mean(axis=0)) / points.std(axis=0), signs
