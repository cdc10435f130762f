"""Small lessons for the tests of the stage."""

import json

from explorer.files import scenes

DESCENT = {
    "lab": "descent",
    "points": {"rows": [[1, 2], [2, 3]]},
    "settings": {"descent": {"intercept": False, "loss": "sum", "step": 0.02, "steps": 8}},
    "view": {"ranges": {"canvas": [-1, 4, -1, 5]}},
    "controls": ["step"],
    "readouts": ["iterate"],
}


def with_step_size(size):
    return {"settings": {"descent": {"step": size}}}


def give(user, *steps, presenting=True):
    """Opens a lesson of these steps. The first is a descent on two points, unless it says not."""
    lesson = {"title": "A lesson", "steps": [DESCENT | steps[0], *steps[1:]]}
    file = {"format": "fit-explorer scene", "version": 2, "lesson": lesson}
    if presenting:
        user.session.set_theme(large=True)
        user.window.menuBar().hide()
    user.session.load(scenes.decode(json.dumps(file).encode()))
    user.settle()


def places(user):
    """Where the parts of the slide are."""
    window = user.window
    words = window.lesson_bar.words
    parts = [window, window.plot_area, window.side_column, window.footer, words.question]
    parts += [words.answer, window.playback, *window.footer.strip.widgets]
    return [(part.mapTo(window, part.rect().topLeft()), part.size()) for part in parts]
