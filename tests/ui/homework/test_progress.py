"""Progress through a course of two small lessons."""

import pytest

from explorer import lessons
from explorer.files import scenes
from explorer.ui.homework.progress import forget_progress, progress_of
from tests.assignment import FIVE, STEPS, lesson_of


@pytest.fixture(autouse=True)
def small_course(tmp_path):
    documents = {
        "first": lesson_of({"points": FIVE}, STEPS[1], STEPS[2], title="First"),
        "second": lesson_of({"points": FIVE}, title="Second"),
    }
    lessons.course().clear()
    for name, document in documents.items():
        scenes.save(tmp_path / name, document)
        lessons.course()[name] = lessons.Entry(name, lessons.CHAPTERS[0], tmp_path / name)
    yield
    lessons.course.cache_clear()


def start(user):
    user.window.documents.open("first")
    user.settle()


def test_progress_and_work_outlast_the_lesson(user):
    assert progress_of("first") is None
    start(user)
    user.keys("PgDown")
    user.push(user.window.answer_panel.options.buttons[0])
    progress = progress_of("first")
    assert (progress.steps_seen, progress.tasks_done, progress.finished) == (2, 1, False)
    assert not user.session.unsaved
    user.keys("PgDown")
    user.session.edit(user.session.scene.with_settings({"start": (0.1, 1.0)}))
    user.settle()
    assert progress_of("first").finished

    user.keys("PgDown")
    assert user.session.document.lesson_title == "Second"
    user.keys("PgUp")
    assert user.session.scene.lab.start == (0.1, 1.0)
    user.session.mark_saved()
    start(user)
    assert user.session.document.at_step(1).response == 0

    forget_progress()
    assert progress_of("first") is None
    start(user)
    assert not user.session.document.attempts


def test_a_lecture_records_nothing(user):
    user.session.set_theme(large=True)
    start(user)
    user.keys("PgDown", "PgDown")
    assert progress_of("first") is None
