import json

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from explorer.core.errors import InputError
from explorer.files import scenes


def read(**entry):
    file = {"format": "fit-explorer scene", "version": 2, "points": {"dataset": entry}}
    return scenes.decode(json.dumps(file).encode()).scene.points


def test_columns_are_chosen_by_name():
    points = read(name="wines", x="proline", value="flavanoids", label="second or other")
    wines = load_wine()
    assert np.array_equal(points.xy, wines.data[:, [12, 10]])
    assert np.array_equal(points.values, wines.data[:, 6])
    assert np.array_equal(points.classes, wines.target == 1)
    assert (points.x_name, points.y_name, points.link) == ("proline", "hue", None)


def test_classes_are_kept_in_the_order_given():
    points = read(name="iris", classes=["virginica", "versicolor"])
    iris = load_iris()
    assert points.class_names == ("virginica", "versicolor")
    assert np.array_equal(points.xy, iris.data[50:, 2:])
    assert np.array_equal(points.classes, iris.target[50:] == 1)


def test_without_y_there_is_one_feature():
    points = read(name="tumours", y=None)
    tumours = load_breast_cancer()
    assert points.one_feature
    assert points.class_names == ("benign", "malignant")
    assert np.array_equal(points.xy, np.c_[tumours.data[:, 0], tumours.target == 0])


def test_the_seed_decides_the_sample_and_the_test_points():
    entry = {"name": "cars", "size": 40, "test_share": 0.25}
    points = read(**entry, seed=1)
    assert (len(points), len(points.testing)) == (40, 10)
    assert points == read(**entry, seed=1)
    assert not np.array_equal(points.xy, read(**entry, seed=2).xy)
    assert set(map(tuple, points.xy)) <= set(map(tuple, read(name="cars").xy))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"name": "ships"}, "no data set"),
        ({"name": "cars", "x": "speed"}, "The columns are horsepower"),
        ({"name": "cars", "classes": ["Mars"]}, "The classes are Europe"),
        ({"name": "cars", "label": "horsepower"}, "column of words"),
        ({"name": "anscombe-1", "y": None}, "needs a label"),
    ],
)
def test_a_mistake_is_named(entry, message):
    with pytest.raises(InputError, match=message):
        read(**entry)
