import numpy as np

from explorer.maths.memoriser import memorise


def test_no_training_error_and_nothing_learned():
    fit = memorise(np.arange(1.0, 6)[:, None], np.array([1.5, 1.5, 3.5, 3.5, 5.5]))
    tests = np.array([1.5, 2.5, 3.5, 4.5, 6])
    assert fit.sse == 0
    assert ((fit.predict(tests[:, None]) - tests) ** 2).sum() == 77


def test_repeated_inputs_get_their_mean():
    fit = memorise(np.array([[1.0, 2], [1, 3], [1, 2], [-0.0, 0]]), np.array([1.0, 7, 3, 4]))
    assert (fit.predicted.tolist(), fit.sse) == ([2, 7, 2, 4], 2)
    assert fit.predict(np.array([[1, 3], [3, 1], [0, 0], [1, 2.5]])).tolist() == [7, 0, 4, 0]


def test_an_empty_table_predicts_zero():
    assert memorise(np.zeros((0, 1)), np.zeros(0)).predict(np.ones((2, 1))).tolist() == [0, 0]
