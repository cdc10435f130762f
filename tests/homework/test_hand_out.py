import pytest

from explorer.core.errors import InputError
from explorer.document.asks import TextAsk
from explorer.files import scenes
from explorer.homework.hand_out import student_copy, student_file
from tests.assignment import FIVE, assignment, lesson_of


def test_no_secret_is_anywhere_in_the_file():
    teachers = scenes.encode(assignment())
    students = student_file(assignment().lesson)
    secrets = [b"SECRET", b"0.0625", b"0.4375", b"1.4375", b"weights[1]", b'"right"', b"987654"]
    for secret in secrets:
        assert secret in teachers
        assert secret not in students


def test_the_copy_keeps_the_questions_and_locks_and_has_nothing_to_reveal():
    steps = scenes.decode(student_file(assignment().lesson)).lesson.steps
    assert [option.text for option in steps[1].ask.options] == ["stays", "tilts up"]
    assert steps[2].caption == "Fit it."
    assert steps[2].lock == assignment().lesson.steps[2].lock
    assert steps[4].ask == TextAsk()
    assert not any(step.reveal_count for step in steps)
    assert steps[0].readouts == ()


@pytest.mark.parametrize(
    ("challenge", "is_hidden"),
    [
        (["my_ratio <= 1.1", "status = ok"], False),
        (["weights[1] = 1.25 within 0.1"], True),
        (["sse >= 1.2", "sse <= 1.3"], True),
        (["degree >= 4"], True),
    ],
)
def test_a_challenge_stays_only_if_it_is_a_goal_and_no_answer(challenge, is_hidden):
    copy = student_file(lesson_of({"points": FIVE, "challenge": challenge}).lesson)
    step = scenes.decode(copy).step
    assert step.has_challenge
    assert bool(step.challenge) != is_hidden


def test_a_right_answer_that_does_not_exist_is_found_before_handing_out():
    step = {"points": FIVE, "ask": {"kind": "number", "value": "margin"}}
    with pytest.raises(InputError, match=r"Step 2.*margin"):
        student_copy(lesson_of({}, step).lesson)
