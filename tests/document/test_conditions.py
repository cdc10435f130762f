import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.errors import InputError
from explorer.document.conditions import Condition

FACTS = {"step": 0.1, "limit": 0.2, "w": [1.5, -2.0], "one": [3.0], "status": "ok", "on": True}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("step <= 0.1", True),
        ("step < 0.1", False),
        ("step > 0.0999999", False),
        ("step != 0.1", False),
        ("step = 0.12 within 0.03", True),
        ("step < limit", True),
        ("step = 0.5 * limit", True),
        ("step ≥ 0.6 × limit", False),
        ("w[1] = −2", True),
        ("w[2] != 0", False),
        ("w > 0", False),
        ("one = 3", True),
        ("status = ok", True),
        ("status != diverged", True),
        ("status != no-points", True),
        ("status > 0", False),
        ("on", True),
        ("on = false", False),
        ("missing != 1", False),
        ("step < missing", False),
    ],
)
def test_a_condition_compares_facts(text, holds):
    condition = Condition.parse(text)
    assert condition.holds(FACTS) is holds
    assert Condition.parse(str(condition)) == condition


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1 < 2",
        "a < b + 1",
        "__import__('os')",
        "a <",
        "a = 1e999",
        "a < 2e150",
        "a = 1 within 2e150",
        "a < b-1",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="not a condition"):
        Condition.parse(text)


@pytest.mark.parametrize("number", [1e150, -1e150, 1e-121])
def test_any_number_that_a_file_holds_can_be_written_as_text(number):
    assert Condition.parse(f"a < {number}") == Condition("a", "<", number)


def test_a_condition_has_at_most_200_characters():
    assert Condition.parse("a" * 200).key == "a" * 200
    with pytest.raises(InputError, match="at most 200 characters"):
        Condition.parse("a" * 201)


@given(st.floats(-1e9, 1e9), st.floats(-1e9, 1e9), st.floats(0, 10))
def test_just_one_of_less_equal_and_greater_holds(actual, value, within):
    outcomes = [Condition("k", compare, value, within).holds({"k": actual}) for compare in "<=>"]
    assert sum(outcomes) == 1
