from dataclasses import replace

from explorer.lessons import course
from explorer.ui.teaching import navigation
from tests.ui.teaching.stage import give, with_step_size

WAITING = {"view": {"playhead": 0}}
ASKED = {"question": "What?", "answer": "This.", "ask": {"kind": "number", "value": 1}}


def on_screen(user):
    window = user.window
    lines = [line.text for line in window.side_column.lines]
    return user.session.scene, window.lesson_bar.words.text, lines, user.on_show()


def test_page_up_retraces_page_down(user):
    first = WAITING | {"caption": "At {iterate}.", "play": [1, 3], "derivation": ["One."]}
    answer = {"answer": "So.", "reveal": with_step_size(0.05) | {"play": 1}}
    second = with_step_size(0.1) | {"caption": "Then {iterate}.", "controls": []}
    give(user, first | answer, second)
    path = []
    while following := navigation.next_document(user.session):
        path.append(on_screen(user))
        user.keys("PgDown")
        assert user.session.document == following
    assert [scene.view.playhead for scene, *_ in path] == [0, 1, 3, 3, 0, 1, 0]
    assert user.session.scene.view.playhead is None
    while path:
        user.keys("PgUp")
        assert on_screen(user) == path.pop()
    assert not user.session.unsaved


def test_a_distant_stop_is_played_to(user):
    give(user, WAITING | {"play": [8]})
    seen = set()
    user.session.scene_changed.connect(lambda: seen.add(user.session.scene.view.playhead))
    user.keys("PgDown")
    assert seen > {0, 8}


def test_page_keys_work_whatever_has_the_focus(user):
    give(user, WAITING | {"play": 2}, presenting=False)
    number = user.control("step").number_control
    window = user.window
    for widget in (number.edit, number.slider, window.playback.slider, window.top_bar.tabs):
        widget.setFocus()
        user.keys("PgDown")
        assert user.session.scene.view.playhead == 1
        user.keys("PgUp")
        assert user.session.scene.view.playhead == 0


def test_a_student_can_skip_a_question_and_come_back_without_seeing_its_answer(user):
    give(user, ASKED, {"caption": "On."}, presenting=False)
    button = user.window.lesson_bar.next_button
    assert button.text() == "Skip"
    user.push(button)
    user.keys("PgUp")
    assert user.window.lesson_bar.words.text == "What?"


def test_page_down_shows_a_student_the_derivation_but_not_the_answer(user):
    give(user, ASKED | {"derivation": ["One."]}, {"caption": "On."}, presenting=False)
    user.keys("PgDown")
    assert (user.session.document.step_index, user.session.document.reveals) == (0, 1)
    assert navigation.next_document(user.session).step_index == 1
    user.keys("PgDown")
    assert user.window.lesson_bar.words.text == "On."


def test_an_author_reveals_an_answer_without_giving_one(user):
    give(user, ASKED, {"caption": "On."}, presenting=False)
    user.command("editor")
    assert user.window.lesson_bar.next_button.text() == "Reveal"
    user.keys("PgDown")
    assert user.session.revealed


def test_edits_survive_clicking_into_the_next_lesson(user, open_lesson):
    user.command("reduced-motion")
    open_lesson(next(iter(course())))
    title = user.session.document.lesson.title
    user.keys("J")
    edited = user.session.points
    while user.session.document.lesson.title == title:
        user.keys("PgDown")
    assert user.session.unsaved
    while user.session.points != edited:
        user.keys("Ctrl+Z")
    assert user.session.document.lesson.title == title


def test_one_click_too_many_comes_back_to_the_teachers_own_version(user):
    built_in = list(course().values())[1].load()
    first, *others = built_in.lesson.steps
    own = replace(built_in.lesson, steps=(replace(first, caption="My own words."), *others))
    user.session.load(replace(built_in, lesson=own))
    user.settle()
    user.keys("PgUp")
    assert user.session.document.lesson.title != own.title
    user.keys("PgDown")
    assert user.session.document.lesson == own
    assert not user.session.lesson_unsaved


def test_one_click_too_many_into_another_lesson_loses_no_work(user, open_lesson):
    user.command("reduced-motion")
    open_lesson(list(course())[1])
    title = user.session.document.lesson.title
    user.keys("J")
    edited = user.session.points
    assert edited != user.session.step.scene.points
    user.keys("PgUp")
    assert user.session.document.lesson.title != title
    user.keys("PgDown")
    assert user.session.document.lesson.title == title
    assert user.session.points == edited
