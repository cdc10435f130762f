from tests.ui.driver import type_into


def test_captions_follow_a_drag_and_one_key_resets(user, open_lesson):
    open_lesson("intercept")
    before, points = user.window.lesson_bar.words.text, user.session.points
    user.drag(points.xy[1], points.xy[1] - [0, 1])
    assert user.window.lesson_bar.words.text != before
    user.keys("R")
    assert user.window.lesson_bar.words.text == before


def test_a_challenge_is_checked_live(user, open_lesson):
    open_lesson("descent-check")
    while not user.session.step.challenge:
        user.keys("PgDown")
    assert "not yet" in user.window.lesson_bar.challenge_label.text()
    type_into(user.control("step").number_control.edit, repr(user.value("step_limit") / 2))
    user.settle()
    assert "Solved" in user.window.lesson_bar.challenge_label.text()


def test_a_step_quotes_no_numbers_from_another_lab(user, open_lesson):
    open_lesson("steps")
    user.keys("Ctrl+1")
    assert "Descent lab" in user.window.lesson_bar.words.text
    assert "sse" in user.on_show()
    user.keys("PgDown")
    assert user.session.scene.lab_name == "descent"


def test_a_challenge_cannot_be_read_off_a_ghost(user, open_lesson):
    open_lesson("regression-check")
    while not user.session.step.challenge:
        user.keys("PgDown")
    user.keys("G")
    assert not user.session.scene.ghosts
