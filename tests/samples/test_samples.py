import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

from explorer.core.errors import InputError
from explorer.samples import DATASETS, SHAPES, generate

LABELLED = [name for name, shape in SHAPES.items() if shape.labelled]


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_seeded_in_view_and_fills_every_label(name):
    points = generate(name)
    assert points == generate(name) != generate(name, seed=1)
    assert len(points) == 60
    assert 2 < np.abs(points.xy).max() < 4.5
    assert np.bincount(points.classes).min() >= 20
    assert set(points.classes) == {0, 1}
    assert points.values.std() > 0.5
    assert np.mean(np.abs(generate(name, 2000, noise=1).xy) < 4) > 0.9


@pytest.mark.parametrize("name", LABELLED)
def test_classes_are_apart_without_noise_and_overlap_with_it(name):
    def accuracy(noise):
        points = generate(name, 600, noise, test_share=0.5)
        model = KNeighborsClassifier(1).fit(points.training.xy, points.training.classes)
        return model.score(points.testing.xy, points.testing.classes)

    assert accuracy(0) == 1
    assert accuracy(0.2) > 0.95 > accuracy(1)


@given(st.sampled_from(LABELLED), st.integers(1, 200), st.floats(0, 1), st.integers(2, 12))
def test_each_class_gives_its_share_of_test_points(name, size, share, classes):
    points = generate(name, size, test_share=share, classes=classes)
    assert points.test.sum() == round(share * size)
    assert len(set(points.classes)) == min(size, classes if SHAPES[name].many_classes else 2)
    for label in set(points.classes):
        flags = points.test[points.classes == label]
        assert abs(flags.sum() - len(flags) * points.test.mean()) <= 1


@pytest.mark.parametrize("name", ["line", "curve"])
def test_a_new_seed_redraws_only_the_noise(name):
    first, second = (generate(name, test_share=0.3, seed=seed) for seed in (1, 2))
    assert np.array_equal(first.xy[:, 0], second.xy[:, 0])
    assert np.array_equal(first.test, second.test)
    assert (first.xy[:, 1] != second.xy[:, 1]).all()


def test_without_noise_the_line_and_the_plane_are_exact():
    line, plane = generate("line", noise=0), generate("plane", noise=0)
    assert abs(np.corrcoef(line.xy.T)[0, 1]) == pytest.approx(1)
    assert np.linalg.matrix_rank(np.column_stack([np.ones(60), plane.xy, plane.values])) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "cube"}, "no shape"),
        ({"size": 0}, "size"),
        ({"size": 10**9}, "200,000"),
        ({"noise": float("nan")}, "noise"),
        ({"test_share": 1.5}, "test share"),
        ({"classes": 13}, "classes"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        generate(**{"name": "blobs"} | arguments)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_their_statistics(number):
    x, y = DATASETS[f"anscombe-{number}"].load().xy.T
    assert (len(x), x.mean(), x.var(ddof=1)) == (11, 9, 11)
    assert y.sum() == pytest.approx(82.5 if number == 3 else 82.51)
    assert y.var(ddof=1) == pytest.approx(4.125, abs=0.003)
    assert np.corrcoef(x, y)[0, 1] == pytest.approx(0.816, abs=0.001)
    assert np.polyfit(x, y, 1) == pytest.approx([0.5, 3], abs=0.003)


def test_iris_matches_scikit_learn():
    points, iris = DATASETS["iris"].load(), load_iris()
    assert np.array_equal(points.xy, iris.data[:, 2:])
    assert np.array_equal(points.classes, iris.target)
    assert points.class_names == tuple(iris.target_names)


def test_penguins_have_species_and_body_mass():
    points = DATASETS["penguins"].load()
    counts = dict(zip(points.class_names, np.bincount(points.classes), strict=True))
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert points.xy.mean(axis=0) == pytest.approx([43.92, 200.92], abs=0.01)
    assert points.values.mean() == pytest.approx(4201.75, abs=0.01)
    assert points.value_name == "body mass (g)"


def test_cars_give_the_textbooks_line():
    """An Introduction to Statistical Learning fits mpg to horsepower for the same 392 cars."""
    horsepower, mpg = DATASETS["cars"].load().xy.T
    assert len(mpg) == 392
    assert np.polyfit(horsepower, mpg, 1) == pytest.approx([-0.157845, 39.935861], abs=1e-6)
