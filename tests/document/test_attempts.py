"""Each step's own work and answer, and what its lock allows."""

from dataclasses import replace

import pytest

from explorer.core.errors import InputError
from explorer.document.asks import ChoiceAsk, Expected, NumberAsk, PositionAsk, TextAsk
from explorer.document.document import Document
from explorer.document.step_texts import is_solved
from explorer.files import scenes
from explorer.worker.engine import Engine
from tests.assignment import lesson_of
from tests.assignment import with_settings as edited

TWO = {"rows": [[1, 2], [2, 3]]}
OTHER = {"rows": [[0, 0], [1, 5], [2, 1]]}


def lesson(*steps, **fields) -> Document:
    first = {"points": TWO} | steps[0]
    return lesson_of(first, *steps[1:], **fields)


def moved(document, y=9.0):
    points = document.scene.points.changed([0], xy=(1.0, y))
    return replace(document, scene=document.scene.with_edit(points))


def reopened(document):
    return scenes.decode(scenes.encode(document.for_saving()))


def solved(document):
    scene = document.scene
    report, _ = Engine().report(scene, scene.draw_context())
    return is_solved(document.step_on_show, scene, report)


def test_work_returns_with_its_step_after_paging_and_saving():
    document = moved(lesson({}, {"points": OTHER}, {"points": TWO}))
    document = edited(document.at_step(1), degree=2).at_step(2)
    document = reopened(document)
    assert document.scene == document.step.scene
    assert document.at_step(1).scene.lab.degree == 2
    assert document.at_step(1).at_step(0).scene.points.xy[0, 1] == 9


def test_edits_carry_into_a_step_until_it_has_work_of_its_own():
    second = moved(lesson({}, {})).at_step(1)
    assert second.scene.points.xy[0, 1] == 9
    second = moved(second.at_step(0), 7).at_step(1)
    assert second.scene.points.xy[0, 1] == 7
    first = moved(second, 5).at_step(0)
    assert first.scene.points.xy[0, 1] == 7
    assert moved(first, 4).at_step(1).scene.points.xy[0, 1] == 5


def test_nothing_carries_into_homework_or_a_question_with_a_right_answer():
    for document in (
        lesson({}, {}, handed_out=True),
        lesson({}, {"ask": {"kind": "number", "value": 1}}),
    ):
        second = moved(document).at_step(1)
        assert second.scene == second.step.scene


def test_only_what_a_lock_leaves_free_carries():
    lock = {"points": True, "settings": "all", "free": ["ridge"]}
    second = edited(moved(lesson({}, {"lock": lock})), degree=3, ridge=2).at_step(1)
    assert second.scene.points == second.step.scene.points
    assert (second.scene.lab.degree, second.scene.lab.ridge) == (1, 2)


def test_reset_restores_the_step_and_then_the_lecture_but_keeps_other_tasks():
    document = moved(lesson({}, {"challenge": ["sse < 1"]}, {"ask": {"kind": "text"}}))
    document = edited(document.at_step(1), degree=2).at_step(2).with_response("No idea")
    document = document.reset()
    assert (document.step_index, document.response) == (2, None)
    assert document.scene == document.step.scene
    document = document.reset()
    assert document.step_index == 0
    assert document.scene == document.step.scene
    assert document.at_step(1).scene.lab.degree == 2


def test_reset_keeps_an_answer_to_homework():
    document = moved(lesson({"ask": {"kind": "number"}}, handed_out=True)).with_response(2.0)
    assert document.reset().response == 2
    assert document.reset().reset().response == 2


def test_an_answer_that_shows_the_solution_does_not_solve_the_challenge():
    reveal = {"settings": {"regression": {"degree": 2}}}
    document = lesson({"points": OTHER, "challenge": ["sse < 0.01"], "reveal": reveal})
    assert solved(edited(document, degree=2))
    shown = edited(document, ridge=1).at_step(0, 1)
    assert not solved(edited(shown, ridge=0))
    assert reopened(shown).all_attempts()[0].scene.lab.degree == 1
    assert edited(shown, ridge=5).at_step(0).scene.lab.ridge == 1


def test_attempts_follow_their_steps_when_the_lesson_is_edited():
    document = lesson({"ask": {"kind": "text"}}, {"points": OTHER}).with_response("Mine")
    document = moved(document).at_step(1)
    swapped = replace(document.lesson, steps=document.lesson.steps[::-1])
    second = document.with_lesson(swapped, 0).at_step(1)
    assert (second.response, second.scene.points.xy[0, 1]) == ("Mine", 9)


def test_every_kind_of_question_and_response_is_saved():
    options = [{"text": "Up", "right": True, "feedback": "It pulls."}, {"text": "Down"}]
    document = lesson(
        {"ask": {"kind": "number", "value": "weights[1]", "within": 0.1}},
        {"ask": {"kind": "choice", "options": options}, "lock": {"settings": ["degree"]}},
        {"ask": {"kind": "text"}, "lock": {"settings": "all", "lab": True}},
        {"ask": {"kind": "position", "y": {"value": 0, "within": 1}}},
    )
    responses = [0.0, 0, "Because", (1.0, 0.0)]
    for index, response in enumerate(responses):
        document = document.at_step(index).with_response(response)
    again = reopened(replace(document, student="Zoë"))
    assert again.lesson == document.lesson
    assert again.student == "Zoë"
    assert [again.at_step(index).response for index in range(4)] == responses
    asks = [step.ask for step in again.lesson.steps]
    assert asks[0] == NumberAsk(Expected("weights[1]", 0.1))
    assert isinstance(asks[1], ChoiceAsk)
    assert asks[2:] == [TextAsk(), PositionAsk(y=Expected(0, 1))]


def test_a_lock_refuses_just_what_it_names():
    document = lesson({"lock": {"points": True, "settings": ["degree"], "lab": True}})
    scene = document.scene
    refused = [moved(document).scene, scene.with_settings({"degree": 2}, "descent")]
    for after in (*refused, replace(scene, lab_name="svm")):
        with pytest.raises(InputError, match="This step"):
            document.step.lock.require_kept(scene, scene, after)
        document.step.lock.require_kept(scene, after, scene)
    document.step.lock.require_kept(scene, scene, edited(document, ridge=1).scene)


def test_a_misspelt_lock_and_an_attempt_at_no_step_are_refused():
    with pytest.raises(InputError, match="no setting called 'degre'"):
        lesson({"lock": {"settings": ["degre"]}})
    with pytest.raises(InputError, match="step 4"):
        lesson({}, attempts=[{"step": 3, "number": 1}])


def test_a_challenge_is_not_solved_against_its_lock():
    step = {"points": OTHER, "challenge": ["sse < 0.01"]}
    assert solved(edited(lesson(step), degree=2))
    assert not solved(edited(lesson(step | {"lock": {"settings": ["degree"]}}), degree=2))


def test_a_challenge_can_count_the_points_that_were_added_and_removed():
    document = lesson({"points": OTHER, "challenge": ["points_removed = 1", "points_added = 0"]})
    fewer = document.scene.with_edit(document.scene.points.without([1]))
    assert solved(replace(document, scene=fewer))
    assert not solved(moved(document))
