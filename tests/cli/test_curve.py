"""`fit-explorer curve`."""

import json

import numpy as np
import pytest
from pytest import approx

from explorer.cli import main

XS = np.linspace(-2, 2, 20)
YS = XS**2 + np.random.default_rng(1).normal(0, 0.2, 20)


@pytest.fixture
def curve(tmp_path, capsys):
    def run(*options, rows=20):
        path = tmp_path / "points.csv"
        np.savetxt(path, np.column_stack([XS, YS])[:rows], delimiter=",")
        code = main(["curve", "regression", str(path), *options])
        return code, capsys.readouterr()

    return run


def test_it_gives_each_values_scores_and_the_best(curve):
    code, output = curve("--over", "degree", "--values", "9,1,2", "--json")
    answer = json.loads(output.out)
    errors = [np.polyval(np.polyfit(XS, YS, degree), XS) - YS for degree in (9, 1, 2)]
    assert (code, answer["values"], answer["best"]) == (0, [9, 1, 2], 2)
    assert answer["training"] == approx(np.sqrt(np.mean(np.square(errors), axis=1)))
    assert answer["validation"][2] == min(answer["validation"])


def test_the_table_marks_the_best(curve):
    _, output = curve("--over", "degree", "--values", "1,2")
    assert [line.split()[0] for line in output.out.splitlines() if line.endswith("best")] == ["2"]


def test_a_learning_curve_ends_with_all_the_training_points(curve):
    _, output = curve("--over", "size", "--test-share", "0.25", "--json")
    assert json.loads(output.out)["values"] == list(range(2, 16))


def test_with_nothing_fitted_it_fails_without_a_best(curve):
    code, output = curve("--over", "degree", "--values", "0", "--no-intercept", "--json")
    answer = json.loads(output.out)
    assert (code, answer["validation"], answer["best"]) == (1, [None], None)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--over", "colour"], "one of degree, sigma2, ridge, size"),
        (["--over", "sigma2"], "no effect"),
        (["--over", "degree", "--values", "1,2.5"], "whole number"),
        (["--over", "degree", "--values", ""], "whole number"),
        (["--over", "ridge", "--values", "-1"], "from 0"),
        (["--over", "ridge", "--values", "auto"], "not auto"),
        (["--over", "size", "--values", "21"], "from 2 to 20"),
    ],
)
def test_a_bad_request_is_refused_in_words(curve, options, words):
    code, output = curve(*options)
    assert (code, output.out) == (2, "")
    assert words in output.err


def test_too_few_points_are_refused(curve):
    code, output = curve("--over", "degree", rows=4)
    assert code == 2
    assert "at least 5" in output.err
