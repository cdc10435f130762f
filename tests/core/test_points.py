"""Checked points."""

import numpy as np
import pytest

from explorer.core.errors import InputError
from explorer.core.points import Points


@pytest.mark.parametrize("shape", [(10, 4), (4,), (2, 2, 2), (3, 1)])
def test_points_need_exactly_two_coordinates(shape):
    with pytest.raises(InputError, match="shape"):
        Points.of(np.zeros(shape))
