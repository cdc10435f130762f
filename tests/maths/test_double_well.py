import pytest
from numpy.testing import assert_allclose

from explorer.maths.double_well import TwoValleys, descend_valleys, two_valleys


@pytest.mark.parametrize(("start", "end"), [(2, 1.13090), (-2, -1.30084)])
def test_a_start_stays_in_its_own_valley(start, end):
    run = descend_valleys(start, 0.01, 500)
    assert not run.diverged
    assert_allclose(run.path[-1], [end], atol=5e-6)


def test_valley_steps():
    assert (two_valleys(2.0), TwoValleys().gradient(2.0)) == (6, 21)
    assert_allclose(descend_valleys(0, 0.5, 2, True).path[:, 0], [0, -0.5, -0.5 - 1.75 / 2**0.5])
    run = descend_valleys(2, 1, 1000)
    assert run.diverged and run.path[:, 0].tolist() == [2, -19, 27302]
