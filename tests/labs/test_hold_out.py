import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.labs.common.hold_out import hold_out


def with_sizes(sizes):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    return Points.of(np.zeros((len(classes), 2)), classes)


@given(st.lists(st.integers(4, 90), min_size=1, max_size=5), st.integers(1, 50), st.integers(0, 9))
def test_each_class_gives_its_share(sizes, percent, seed):
    points = hold_out(with_sizes(sizes), percent / 100, "class", seed)
    total = math.ceil(percent * sum(sizes) / 100)
    assert points.test.sum() == total
    held = np.bincount(points.testing.classes, minlength=len(sizes))
    assert (np.abs(held - total * np.array(sizes) / sum(sizes)) < 1).all()


def test_the_seed_decides_the_split_whatever_was_held_out_before():
    points = with_sizes([30, 30])
    first, second = (hold_out(points, 0.3, "class", seed) for seed in (1, 2))
    assert first != second
    assert hold_out(second, 0.3, "class", 1) == first
    assert hold_out(first, 0, "class") == points


def test_every_class_keeps_a_training_point():
    assert set(hold_out(with_sizes([1, 2, 9]), 0.99, "class").training.classes) == {0, 1, 2}
    with pytest.raises(InputError, match="too few"):
        hold_out(with_sizes([1, 1]), 0.5, "class")
