import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import rbf_kernel

from explorer.maths.numerics.lattice import PRODUCT_REACH, Lattice
from explorer.maths.numerics.lattice_product import LatticeProduct


def product(points, sigma2):
    return LatticeProduct(Lattice.around(points, sigma2, padding=PRODUCT_REACH), points)


@pytest.mark.parametrize("sigma2", [0.01, 0.3, 1e4])
@pytest.mark.parametrize("stretch", [(1, 1), (1, 0), (0.01, 1)])
def test_it_is_the_plain_product_after_any_edit(sigma2, stretch):
    random = np.random.default_rng(0)
    points = random.normal(size=(4000, 2)) * stretch
    moved = points.copy()
    moved[7] = points[8]
    widened = np.vstack([points, points.min(axis=0) - 1])
    for edited in (points, moved, moved[1:], widened, points[::-1]):
        weights = random.normal(size=len(edited))
        expected = rbf_kernel(edited[:60], edited, gamma=0.5 / sigma2) @ weights
        assert_allclose(product(edited, sigma2)(weights)[:60], expected, rtol=0, atol=1e-10)


def test_tiles_that_are_kept_change_no_digit():
    random = np.random.default_rng(1)
    points = random.normal(size=(4000, 2))
    weights = random.normal(size=4000)
    earlier = product(points, 0.3)
    points[7] += 0.01
    reusing = product(points, 0.3)
    product(points, 0.31)  # which takes the place of those tiles
    assert_array_equal(reusing(weights), product(points, 0.3)(weights))
    kept = [old is new for (_, old), (_, new) in zip(earlier._tiles, reusing._tiles, strict=True)]
    assert kept.count(False) == 1 < len(kept)
