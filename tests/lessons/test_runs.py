"""What holds for every lesson of the two chapters that walk a descent."""

from dataclasses import replace

import pytest

from explorer.document.captions import EXAMPLE_CHANGED
from tests.lessons.run_steps import Slide, document_of, lessons_of
from tests.lessons.variations import with_each_control

every_lesson = pytest.mark.parametrize("name", [*lessons_of("Descent"), *lessons_of("Training")])


def slide_of(document):
    return Slide(document.step_on_show, document.scene)


def stages(document):
    """Pairs of a step's index and its reveals: each step, and then its answer."""
    for index, step in enumerate(document.lesson.steps):
        yield index, 0
        if step.has_answer:
            yield index, step.reveal_count


def has_words(document):
    texts = slide_of(document).texts
    return EXAMPLE_CHANGED not in (texts.caption, texts.answer if document.revealed else "")


@every_lesson
def test_every_stop_of_a_walk_is_in_the_run_and_has_words(name):
    start = document_of(name)
    for stage in stages(start):
        document = start.as_written(*stage)
        for stop in document.step_on_show.stops:
            assert slide_of(document).at(stop).facts["playhead"] == stop, stage
            walked = replace(document, scene=document.scene.with_view(playhead=stop))
            assert has_words(walked), (stage, stop)


@every_lesson
def test_a_control_used_in_one_step_leaves_the_later_steps_their_words(name):
    start = document_of(name)
    order = list(stages(start))
    for place, stage in enumerate(order):
        written = start.as_written(*stage)
        step = written.step_on_show
        if "mine" in step.scene.layers and step.scene.view.maximised != "valleys":
            step = replace(step, controls=(*step.controls, "start"))  # its ring is a control too
        changes = list(with_each_control(step, slide_of(written).report))
        for change, scene in changes[::2]:
            document = replace(written, scene=scene)
            for later in order[place:]:
                document = document.at_step(*later)
                if document.scene.has_work_of(document.step_on_show.scene):
                    break
                assert has_words(document), (stage, change, later)
