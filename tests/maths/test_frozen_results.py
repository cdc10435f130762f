import dataclasses
import pickle
from functools import partial

import numpy as np
import pytest

from explorer import maths
from explorer.maths.optimisers import METHODS

LINE = maths.Monomials(2, 1)


def points():
    inputs = np.random.default_rng(0).normal(size=(20, 2))
    return inputs, np.sign(inputs[:, 0] * inputs[:, 1])


RESULTS = {
    "least squares": lambda x, y: maths.fit_least_squares(x, y, LINE),
    "kernel regression": lambda x, y: maths.fit_kernel_regression(x, y, maths.Gaussian(1), 0.1),
    "memoriser": maths.memorise,
    "bowl": maths.Bowl.of,
    "run": lambda x, y: maths.descend(maths.Bowl.of(x, y), x[0], 0.1, 5),
    "valleys": lambda x, y: maths.descend_valleys(2, 0.01, 5),
    "picture": lambda x, y: maths.rn_picture(x, y, x[:, 0]),
    "logistic": lambda x, y: maths.fit_logistic(x, y, LINE),
    "network": maths.fit_network,
    "scaling": lambda x, y: maths.Scaling.of(x),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_read_only_and_the_arguments_stay_writeable(name):
    inputs, signs = points()
    result = RESULTS[name](inputs, signs)
    arrays = {key: value for key, value in vars(result).items() if isinstance(value, np.ndarray)}
    assert arrays
    for key, array in arrays.items():
        with pytest.raises(ValueError, match="read-only"):
            array[...] = 0
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, key, None)
    assert inputs.flags.writeable and signs.flags.writeable


@pytest.mark.parametrize("method", METHODS)
def test_resuming_a_run_leaves_it_as_it_was(method):
    descend = partial(
        maths.descend, maths.Bowl.of(*points()), np.ones(2), 0.01, 1100, method=method
    )
    paused = descend(seconds=0)
    before = pickle.dumps(paused)
    assert paused.paused and not descend(resume=paused).paused
    assert pickle.dumps(paused) == before


@pytest.mark.parametrize("fit", [partial(maths.fit_logistic, features=LINE), maths.fit_network])
@pytest.mark.parametrize("shift", [0, 0.1])
def test_a_start_is_left_as_it_was(fit, shift):
    inputs, signs = points()
    start = fit(inputs, signs, seconds=0)
    before = pickle.dumps(start)
    assert start.paused and not fit(inputs + shift, signs, start=start).paused
    assert pickle.dumps(start) == before
