import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.document.captions import EXAMPLE_CHANGED, Span, escaped, filled, spans_of
from explorer.document.step_texts import texts_of
from explorer.files import scenes
from explorer.worker.engine import Engine

TWO = {"rows": [[1, 2], [2, 3]]}
DESCENT = {"intercept": False, "loss": "sum", "step": 0.2, "steps": 8}


def lesson_of(*steps, version=2):
    lesson = {"title": "T", "steps": steps}
    file = {"format": "fit-explorer scene", "version": version, "lesson": lesson}
    return scenes.decode(json.dumps(file).encode())


def report_of(scene):
    return Engine().report(scene, scene.draw_context())[0]


def texts(document, scene=None):
    scene = scene or document.scene
    return texts_of(document.step_on_show, scene, report_of(scene))


def test_a_text_quotes_numbers_and_evaluates_nothing():
    caption = r"{sse} at {degree}; {weights[1]} {missing} {sse.__class__} $\frac{1}{n}$"
    document = lesson_of({"points": {"rows": [[0, 0], [1, 3], [2, 0]]}, "caption": caption})
    assert texts(document).caption == r"6 at 1; 0 – {sse.__class__} $\frac{1}{n}$"


def test_prices_are_not_formulas():
    assert spans_of("$5 or $10") == [Span("$5 or $10")]
    assert spans_of(r"$x$ is \$1") == [Span("x", is_formula=True), Span(" is $1")]


@given(st.text(alphabet="$\\x 1", min_size=1))
def test_escaped_text_and_quotes_stay_plain(plain):
    assert spans_of(escaped(plain)) == [Span(plain)]
    assert spans_of(filled("{name}", {"name": plain})) == [Span(plain)]


def test_the_text_of_format_1_stays_plain():
    document = lesson_of({"caption": r"$x$ and \$"}, version=1)
    again = scenes.decode(scenes.encode(document))
    assert spans_of(texts(again).caption) == [Span(r"$x$ and \$")]


def test_format_1_quotes_no_entry_of_a_list():
    step = {"points": {"rows": [[0, 0], [1, 3]]}, "caption": "{weights[0]} for {n}"}
    caption = texts(lesson_of(step, version=1)).caption
    assert caption.replace("\u2060", "") == "{weights[0]} for 2"


@pytest.mark.parametrize(("text", "quote"), [("$w=${key}", "1.6"), ("{key}$w=$", "a\\")])
def test_a_quote_may_touch_a_formula(text, quote):
    spans = spans_of(filled(text, {"key": quote}))
    assert [span.text for span in spans if span.is_formula] == ["w="]
    assert [span.text.strip("\u2060") for span in spans if not span.is_formula] == [quote]


def test_a_case_that_quotes_a_missing_number_does_not_hold():
    step = {"points": {"rows": [[0, 0], [1, 3], [2, 0]]}}
    on_test_points = {"text": "The test error is {test_sse}."}
    assert texts(lesson_of(step | {"caption": [on_test_points]})).example_changed
    cases = [on_test_points, {"text": "The error is {sse}."}]
    assert texts(lesson_of(step | {"caption": cases})).caption == "The error is 6."


def test_the_first_case_that_holds_is_shown():
    caption = [
        {"when": ["step < step_limit"], "text": "It arrives."},
        {"when": ["status = diverged", "same_points"], "text": "It diverges."},
    ]
    document = lesson_of(
        {"lab": "descent", "points": TWO, "settings": {"descent": DESCENT}, "caption": caption}
    )
    assert texts(document).caption == EXAMPLE_CHANGED
    assert texts(document, document.scene.with_settings({"step": 0.1})).caption == "It arrives."
    assert texts(document, document.scene.with_settings({"step": 9})).caption == "It diverges."
    assert scenes.decode(scenes.encode(document)).step.caption == document.step.caption


def test_an_answer_changes_the_scene_and_keeps_the_users_edits():
    reveal = {"settings": {"regression": {"degree": 3}}, "readouts": ["sse"]}
    asked = lesson_of({"points": TWO, "derivation": ["$a$"], "reveal": reveal}, {"caption": "Next"})
    edited = replace(asked, scene=asked.scene.with_settings({"intercept": False}))
    assert edited.at_step(0, reveals=1).scene is edited.scene

    answered = scenes.decode(scenes.encode(edited.at_step(0, reveals=2)))
    assert answered.revealed
    assert answered.step_on_show.readouts == ("sse",)
    assert (answered.scene.lab.degree, answered.scene.lab.intercept) == (3, False)
    assert answered.at_step(0).scene.lab.degree == 1
    assert answered.at_step(1).scene.lab.degree == 3


def test_a_tied_setting_follows_its_readout_until_it_is_set():
    ties = {"descent": {"step": {"key": "step_limit", "factor": 0.5}}}
    first = {"lab": "descent", "points": TWO, "settings": {"descent": DESCENT}, "ties": ties}
    document = lesson_of(first, {"points": {"rows": [[1, 2], [3, 3]]}})
    steps = scenes.decode(scenes.encode(document)).lesson.steps
    for step, eta in zip(steps, [0.1, 0.05], strict=True):
        report = report_of(step.scene)
        assert report.tied_values == {"step": pytest.approx(eta)}
        assert report_of(step.scene.with_tied_values(report.tied_values)).tied_values == {}
    assert report_of(document.scene.with_settings({"step": 0.01})).tied_values == {}
