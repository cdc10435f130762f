from dataclasses import replace

from explorer.core.report import Readout, Report
from explorer.document.captions import Case
from explorer.document.conditions import Condition
from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.document.steady_texts import texts_so_far
from explorer.document.step_texts import StepTexts

SCENE = Scene()
FITTED = Report(readouts=[Readout("sse", "Error", 2.0, "2")])
BEFORE = StepTexts(caption="Before.", question="Before?")


def case(text, *conditions):
    return Case(text, tuple(map(Condition.parse, conditions)))


def texts(caption, report, shown=BEFORE):
    return texts_so_far(Step(SCENE, caption, "Why?"), SCENE, report, shown, 4)


def test_what_the_scene_alone_decides_is_said_at_once():
    caption = (case("No.", "degree = 5", "sse > 1"), case("Degree {degree}.", "as_written"))
    assert texts(caption, None).caption == "Degree 1."
    assert texts((case("No.", "degree = 5"),), None).example_changed


def test_a_case_waits_for_a_finished_fit():
    caption = (case("Large.", "sse > 1"), case("Small."))
    assert texts(caption, None).caption == "Before."
    assert texts(caption, replace(FITTED, progress=0.5)).caption == "Before."
    assert texts(caption, Report()).caption == "Before."
    assert texts(caption, FITTED).caption == "Large."


def test_a_quote_waits_for_its_number_and_the_question_for_the_caption():
    assert texts("It is {sse}.", None, StepTexts()) == StepTexts()
    assert texts("It is {sse}.", None) == StepTexts("Before.", "Why?")
    assert texts("It is {sse}.", replace(FITTED, progress=0.5)).caption == "It is 2."
