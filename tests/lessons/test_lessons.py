from dataclasses import replace

import pytest

from explorer.files import scenes
from explorer.lessons import course


def test_the_course_has_chapters_that_each_end_in_questions_and_a_challenge():
    entries = list(course().values())
    assert len({entry.title for entry in entries}) == len(entries)
    for chapter in {entry.chapter for entry in entries}:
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
        assert replace(step, scene=None, reveal=None) == replace(saved, scene=None, reveal=None)
