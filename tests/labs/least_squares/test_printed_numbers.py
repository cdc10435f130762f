"""What the least-squares labs print is true: formulas, errors and weights."""

import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve
from explorer.core.points import Points
from tests.labs.least_squares.helpers import marks_of, numbers, report_of, scene_of

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
MILLISECONDS = 1.7e12 + 1000.0 * np.arange(12)
DELAYS = np.array([3, 4, 3, 5, 4, 3, 4, 4, 5, 3, 4, 3])
YEARS = np.arange(1990.0, 2021)


def curve(x, y):
    return Points.of(np.column_stack([x, y]))


def calculate(formula, inputs):
    """The formula as a calculator would read it, in exact arithmetic."""
    text = formula.replace("−", "-").replace(",", "").replace("×", "*")
    text = text.replace("x₁", "u").replace("x₂", "v").replace("x", "u")
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda power: f"**({power[0].translate(RAISED)})", text)
    text = re.sub(r"(?<=[\d)uv]) ?(?=[(uv])", "*", text)
    code = compile(re.sub(r"[\d.]+", r"F('\g<0>')", text), "formula", "eval")
    rows = [dict(zip("uv", map(Fraction, row), strict=False)) for row in inputs.tolist()]
    return np.array([float(eval(code, {"F": Fraction}, row)) for row in rows])


@pytest.mark.parametrize("seed", range(150))
def test_the_formula_reproduces_the_curve(seed):
    random = np.random.default_rng(seed)
    spread = 10.0 ** random.integers(-6, 7, 2)
    unit = random.normal(size=(25, 2))
    if seed % 5 == 0:
        unit[:, 1] += 20 * unit[:, 0]
    xy = (unit + random.choice([0, 3, -200, 1e6], 2)) * spread
    scene = scene_of(
        "regression",
        Points.of(xy, values=np.sin(unit[:, 0]) + unit[:, 1]),
        target=["height", "value"][seed % 2],
        degree=int(random.integers(1, 5 if seed % 2 else 10)),
        intercept=bool(random.random() < 0.8),
        scale=bool(random.random() < 0.5),
        ridge=random.choice([0, 0, 0.1]),
    )
    fit = scene.lab.fit(scene.points)
    typed = calculate(numbers(scene)["fitted"], fit.problem.user_inputs)
    assert typed == approx(fit.model.predicted, rel=0, abs=1e-4 * np.ptp(fit.problem.targets))


def test_a_curve_on_timestamps_is_centred():
    seconds = 1614676800.0 + 600 * np.arange(4)
    scene = scene_of("regression", curve(seconds, [19.2, 19.08, 18.95, 18.7]), degree=2)
    formula = numbers(scene)["fitted"]
    assert "(x − 1,614,677,700)²" in formula
    assert calculate(formula, seconds[:, None]) == approx(
        [19.1945, 19.0965, 18.9335, 18.7055], abs=1e-4
    )


def test_a_long_formula_points_to_the_table_that_holds_all_of_it():
    scene = scene_of("regression", curve(YEARS, np.sin(YEARS / 4)), panels="terms", degree=6)
    report = report_of(scene)
    (fitted,) = (entry for entry in report.readouts if entry.key == "fitted")
    assert fitted.text == "7 terms: see “Every weight”"
    rows = report.figures["terms"].tables[0][0].cells[1:]
    table = " + ".join(f"{weight}×{name}" for name, weight in rows)
    assert calculate(table, YEARS[:, None]) == approx(calculate(fitted.value, YEARS[:, None]))


@pytest.mark.parametrize("lab", ["regression", "projection"])
def test_a_small_error_beside_large_targets_is_shown(lab):
    scene = scene_of(lab, curve(MILLISECONDS, MILLISECONDS + DELAYS))
    assert numbers(scene)["sse"] == approx(6.24825, rel=1e-6)


def test_my_small_errors_beside_large_targets_are_shown():
    points = curve(MILLISECONDS, MILLISECONDS + DELAYS)
    found = numbers(scene_of("projection", points, "best mine", start=[3.5, 1]))
    assert found["my_sse"] == approx(7)
    assert found["my_sum"] == approx(-3)
    assert found["my_r_dot_f"][0] == approx(3)
    assert found["residual"][3] == approx(1.24, abs=0.02)
    descent = scene_of("descent", points, start=[3.5, 1], steps=0, scale=False)
    assert numbers(descent)["loss"] == approx(7 / 12, rel=1e-2)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize(
    "x, y, degree, formula",
    [
        ([1557104400, 1557709200], [7.2, 7.2], 1, "7.2"),
        (MILLISECONDS[:3], [1.1, 1.4, 1.1], 1, "1.2"),
        (MILLISECONDS, MILLISECONDS + 3, 1, "3 + x"),
        (YEARS, 0.1 * YEARS, 6, "0.1x"),
        (YEARS / 10, YEARS / 10 - 199, 3, "−199 + x"),
        (np.linspace(-1, 3, 40), np.linspace(-1, 3, 40) ** 2, 12, "x²"),
    ],
)
def test_rounding_is_neither_a_weight_nor_an_error(x, y, degree, formula, scale):
    found = numbers(scene_of("regression", curve(x, y), degree=degree, scale=scale))
    assert found["fitted"] == formula
    assert np.count_nonzero(found["weights"]) == len(formula.split(" + "))
    assert found["sse"] == (approx(0.06) if formula == "1.2" else 0)


@pytest.mark.parametrize("scale", [False, True])
def test_shortest_says_in_which_units(scale):
    points = Points.of([(1, 100), (2, 200), (3, 300)], values=[2, 3, 5])
    scene = scene_of(
        "regression", points, panels="weights", target="value", intercept=False, scale=scale
    )
    first, second = numbers(scene)["weights"]
    assert second / first == approx(0.01 if scale else 100)
    assert ("in scaled units" in report_of(scene).message) == scale
    assert ("in scaled units" in marks_of(scene, "weights", Curve, "muted")[0].legend) == scale


def test_the_line_through_the_first_point_has_no_more_digits_than_any_other():
    x, y = -3.884210526, -2.319742489
    formula = numbers(scene_of("regression", curve([x], [y])))["fitted"]
    assert max(map(len, re.findall(r"\.(\d+)", formula))) <= 5
    assert calculate(formula, np.array([[x]])) == approx([y], rel=1e-4)
