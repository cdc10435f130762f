"""The step's words."""

import pytest
from PySide6.QtWidgets import QScrollArea

from explorer.document.captions import EXAMPLE_CHANGED
from explorer.ui.teaching.side_column import WHY_WITHHELD
from tests.ui.driver import type_into
from tests.ui.teaching.stage import give, places, with_step_size


def type_step_size(user, text):
    type_into(user.control("step").number_control.edit, text)
    user.settle()


def record_words(user):
    seen = []
    words = user.window.lesson_bar.words
    for signal in (user.session.texts_changed, user.session.report_changed):
        signal.connect(lambda: seen.append(words.text))
    return seen


def test_a_caption_follows_a_drag_with_four_digits_and_one_key_restores_it(user):
    give(user, {"caption": "The weight is {iterate}."}, presenting=False)
    words = user.window.lesson_bar.words
    assert words.text == "The weight is 1.332."  # 1.6 × (1 − 0.8⁸)
    user.press((2, 3))
    user.move((2, 1))
    assert words.text not in ("", "The weight is 1.332.")
    user.release((2, 1))
    user.keys("R")
    assert words.text == "The weight is 1.332."


def test_no_words_come_from_a_scene_on_the_way(user):
    def claim(size):
        return [{"when": [f"step = {size}", "iterate > 1"], "text": "At {step}, w is {iterate}."}]

    second = with_step_size(0.05) | {"caption": claim(0.05), "controls": []}
    answered = {"question": "And?", "answer": claim(0.1), "reveal": with_step_size(0.1)}
    give(user, {"caption": claim(0.02)}, second, {"controls": []} | answered)
    seen = record_words(user)
    step_sizes = set()
    user.session.scene_changed.connect(lambda: step_sizes.add(user.session.scene.lab.step))
    user.keys(*["PgDown"] * 3, *["PgUp"] * 3)
    assert len(step_sizes) > 6
    assert set(seen) - {""} == {
        "At 0.02, w is 1.332.",
        "At 0.05, w is 1.594.",
        "And?",
        "And? At 0.1, w is 1.6.",
    }


def test_a_walk_passes_steps_that_have_no_words_in_silence(user):
    caption = [{"when": [f"playhead = {step}"], "text": f"At {step}."} for step in (0, 8)]
    give(user, {"caption": caption, "view": {"playhead": 0}, "play": [8]})
    seen = record_words(user)
    user.keys("PgDown")
    assert set(seen) == {"At 0.", "At 8."}


def test_nothing_moves_with_the_numbers_the_case_or_the_answer(user):
    caption = [
        {"when": ["step < 0.1"], "text": "It creeps."},
        {"when": ["step < 1"], "text": "It overshoots, to {iterate}, and so on. " * 4},
    ]
    reveal = {"controls": ["step", "steps"], "readouts": ["iterate", "loss"], "formula": ["a=b"]}
    step = {"caption": caption, "question": "Why?", "answer": "So. " * 40, "reveal": reveal}
    give(user, step | {"derivation": [r"$\frac{a}{b}$", "Two."]})
    start = places(user)
    type_step_size(user, "0.9")
    assert "overshoots" in user.window.lesson_bar.words.text
    assert places(user) == start
    for _ in range(3):
        user.keys("PgDown")
        assert places(user) == start
    assert user.control("steps").isVisible()
    type_step_size(user, "2")
    assert user.window.lesson_bar.words.text == EXAMPLE_CHANGED
    assert places(user) == start
    user.keys("R")
    assert user.window.lesson_bar.words.text.startswith("It creeps. Why? So.")


def test_a_long_caption_hides_neither_the_answer_nor_the_figure(user):
    give(user, {"caption": "Long. " * 300, "question": "Why?", "answer": "Because."})
    user.keys("PgDown")
    words = user.window.lesson_bar.words
    assert words.answer.text == "Because."
    assert not words.answer.overflow
    assert words.answer.visibleRegion().boundingRect() == words.answer.rect()
    assert user.window.plot_area.height() > user.window.height() / 2


def test_lines_come_one_at_a_time_and_the_reasons_wait_for_the_answer(user):
    give(user, {"derivation": ["$a$", "$b$"], "answer": "Yes.", "why": "It must."})
    column = user.window.side_column
    user.keys("W")
    for shown in (["", ""], ["$a$", ""], ["$a$", "$b$"]):
        assert [line.text for line in column.lines] == shown
        assert column.why.text.endswith(WHY_WITHHELD)
        user.keys("PgDown")
    assert column.why.text.endswith("It must.")
    user.keys("W")
    assert not column.why.text


def test_a_challenge_is_checked_live(user):
    give(user, {"caption": "Arrive.", "challenge": ["iterate = 1.6"]})
    assert "not yet" in user.window.lesson_bar.challenge_label.text()
    type_step_size(user, "0.1")
    assert "Solved" in user.window.lesson_bar.challenge_label.text()


def test_a_challenge_cannot_be_read_off_a_ghost(user):
    give(user, {"caption": "Arrive.", "challenge": ["iterate = 1.6"]})
    user.keys("G")
    assert not user.session.scene.ghosts


def test_a_step_quotes_no_numbers_from_another_lab(user):
    give(user, {"caption": "{iterate}"}, {"caption": "Next."}, presenting=False)
    user.keys("Ctrl+1")
    assert "Descent lab" in user.window.lesson_bar.words.text
    assert "sse" in user.on_show()
    user.keys("PgDown")
    assert user.session.scene.lab_name == "descent"


def test_a_warning_takes_the_titles_place_but_never_spoils_the_question(user):
    give(user, {"question": "Will it arrive?", "answer": "It depends."})
    title_line = user.window.lesson_bar.title_line
    plot = user.canvas.transform.rect
    type_step_size(user, "0.3")
    assert not title_line.message
    user.keys("PgDown")
    assert "diverged" in title_line.message
    assert user.canvas.transform.rect.bottom() == plot.bottom()


@pytest.mark.parametrize("presenting", [False, True])
def test_long_options_scroll_and_leave_the_window_its_size(user, presenting):
    size = user.window.size()
    options = [{"text": "A long option. " * 100, "right": index == 0} for index in range(8)]
    step = {"question": "Which? " * 200, "ask": {"kind": "choice", "options": options}}
    give(user, step, presenting=presenting)
    assert user.window.size() == size
    last_option = user.window.answer_panel.options.buttons[-1]
    assert last_option.visibleRegion().isEmpty()
    scroll_bar = user.window.lesson_bar.findChild(QScrollArea).verticalScrollBar()
    scroll_bar.setValue(last_option.geometry().top())
    assert not last_option.visibleRegion().isEmpty()
