import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core import formatting


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.0272727, "1.02727"),
        (0.0572727, "0.05727"),
        (-35.0, "−35"),
        (-0.0, "0"),
        (0.9999999, "1"),
        (89597.9095, "89,597.9"),
        (1e18, "10¹⁸"),
        (-2.5e-7, "−2.5×10⁻⁷"),
        (math.inf, "∞"),
        (math.nan, "–"),
    ],
)
def test_numbers_read_as_in_a_textbook(value, text):
    assert formatting.number(value) == text


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([12_850_921, 11_131_339, 1_719_582], ["1.285×10⁷", "1.113×10⁷", "1.72×10⁶"]),
        ([20_000_003, 20_000_000, 3], ["2×10⁷", "2×10⁷", "3"]),
        ([50_000, 30_000, 20_000], ["50,000", "30,000", "20,000"]),
        ([math.inf, math.nan, 1e8], ["∞", "–", "10⁸"]),
    ],
)
def test_long_numbers_side_by_side_share_a_notation(values, texts):
    assert formatting.comparable_numbers(values, 5) == texts


@given(st.floats(1e-3, 1e6), st.sampled_from([1, -1]))
def test_a_written_number_is_near_its_value(size, sign):
    read = float(formatting.number(sign * size).replace("−", "-").replace(",", ""))
    assert read == pytest.approx(sign * size, rel=6e-3)


def test_an_imperfect_fit_is_never_100_percent():
    assert [formatting.percent(share) for share in (0.99999, 1)] == ["99.9%", "100%"]


def test_polynomials_drop_zero_terms_and_unit_weights():
    assert formatting.polynomial([-1, 0, 1, -2.5], ["1", "x", "x²", "x³"]) == "−1 + x² − 2.5x³"


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (1.0272727, 1, "1.02727"),
        (1.0272727, 1e-8, "1.0272727"),
        (-1.2345678e-7, 1e-13, "−1.234568×10⁻⁷"),
        (-1e-7, 0, "−10⁻⁷"),
        (1700000005003.75, 0.1, "1,700,000,005,003.8"),
    ],
)
def test_a_number_takes_the_digits_that_it_needs(value, error, text):
    assert formatting.number_within(value, error) == text
