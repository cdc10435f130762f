import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.maths.validation import confusion, stratified_folds


@given(st.lists(st.integers(0, 3), max_size=50), st.integers(1, 6), st.integers(0, 9))
def test_folds_are_even_overall_and_in_each_class(classes, count, seed):
    classes = np.array(classes, dtype=int)
    folds = stratified_folds(classes, count, seed)
    for part in [folds, *(folds[classes == name] for name in range(4))]:
        sizes = np.bincount(part, minlength=count)
        assert len(sizes) == count and np.ptp(sizes) <= 1


def test_the_seed_decides_the_folds():
    first, again, other = (stratified_folds(np.arange(30) % 2, 5, s).tolist() for s in (0, 0, 1))
    assert first == again != other


def test_confusion_has_a_row_for_each_actual_class():
    table = confusion(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1]), 3)
    assert table.tolist() == [[1, 1, 0], [0, 2, 0], [0, 0, 0]]
