def test_page_keys_work_whatever_has_focus_and_go_back_too(user, open_lesson):
    open_lesson("step-size")
    first = user.session.document
    number = user.control("step").number_control
    for widget in (
        number.edit,
        number.slider,
        user.window.playback.slider,
        user.window.top_bar.tabs,
    ):
        widget.setFocus()
        user.keys("PgDown")
        assert user.session.document != first or user.session.revealed
        user.keys("PgUp")
        assert (user.session.document.work, user.session.revealed) == (first.work, False)


def test_edits_survive_clicking_into_the_next_lesson(user, open_lesson):
    open_lesson("intercept")
    title = user.session.document.lesson.title
    user.keys("J")
    edited = user.session.points
    while user.session.document.lesson.title == title:
        user.keys("PgDown")
    assert user.session.unsaved
    while user.session.points != edited:
        user.keys("Ctrl+Z")
    assert user.session.document.lesson.title == title
