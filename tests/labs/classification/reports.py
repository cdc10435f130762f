"""What the tests of classifiers' reports share."""

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.labs import LABS

SHOWN = frozenset({"best", "shading", "advice", "probe"})


def report_of(fit, **context):
    return fit.lab.draw(fit, DrawContext(layers=SHOWN, **context))


def message(name, points, **values):
    return report_of(LABS[name](**values).fit(points)).message


def buried():
    """A, B and C are mixed on the left, and C is the largest of them. D is alone on the right."""
    random = np.random.default_rng(0)
    sites = random.uniform([-4, -3], [0, 3], (8, 2))
    left = np.tile(sites, (9, 1))
    right = random.uniform([2, -3], [4, 3], (8, 2))
    return Points.of(np.vstack([left, right]), np.repeat([0, 1, 2, 3], [16, 24, 32, 8]))
