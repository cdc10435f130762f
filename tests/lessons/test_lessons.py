from collections import Counter

import pytest

from explorer.core.report import Readout
from explorer.document.lesson import Challenge, fill_placeholders
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.lessons import CHAPTERS, course


def test_the_course_has_five_chapters_that_each_end_in_questions_and_a_challenge():
    entries = list(course().values())
    assert list(Counter(entry.chapter for entry in entries).values()) == [11, 8, 11, 11, 10]
    assert len({entry.title for entry in entries}) == len(entries)
    for chapter in CHAPTERS:
        steps = [entry for entry in entries if entry.chapter == chapter][-1].load().lesson.steps
        assert sum(bool(step.question and step.answer) for step in steps) >= 3
        assert steps[-1].challenge


@pytest.mark.parametrize("name", course())
def test_a_lesson_offers_only_real_controls_and_survives_saving(name):
    document = course()[name].load()
    again = scenes.decode(scenes.encode(document))
    for step, saved in zip(document.lesson.steps, again.lesson.steps, strict=True):
        assert set(step.controls) <= {*step.scene.lab.settings(), *step.scene.lab.layers}
        assert (step.scene.work, step.scene.draw_context()) == (
            saved.scene.work,
            saved.scene.draw_context(),
        )
        assert (step.words(True), step.challenge) == (saved.words(True), saved.challenge)


def test_a_caption_quotes_numbers_and_evaluates_nothing():
    text = "{sse} at degree {degree}; {missing} {sse.__class__} {0!r}"
    filled = fill_placeholders(text, Scene(), [Readout("sse", "", 0.2, "0.2")])
    assert filled == "0.2 at degree 1; – {sse.__class__} {0!r}"


@pytest.mark.parametrize(
    ("compare", "value", "met"),
    [
        ("<=", 1.0, True),
        ("<=", 1.2, False),
        (">=", 0.8, False),
        ("=", [1.05], True),
        ("=", "one", False),
    ],
)
def test_a_challenge_compares_one_readout(compare, value, met):
    assert Challenge("k", compare, 1, within=0.1).met([Readout("k", "", value, "")]) is met
