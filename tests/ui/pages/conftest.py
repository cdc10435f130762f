import json

import pytest

STEPS = [
    {
        "lab": "descent",
        "points": {"rows": [[1, 2], [2, 3]]},
        "settings": {"descent": {"intercept": False, "loss": "sum", "step": 0.05, "steps": 3}},
        "view": {"playhead": 0},
        "caption": "After the walk, w = {iterate}.",
        "question": "And with twice the rate?",
        "derivation": [r"SECRET $1 - 2\eta a$"],
        "answer": "SECRET: w = {iterate}.",
        "why": "SECRET reasons.",
        "notes": "For the speaker.",
        "play": 2,
        "ask": {"kind": "choice", "options": [{"text": "Same"}, {"text": "Done", "right": True}]},
        "reveal": {"settings": {"descent": {"step": 0.1}}},
    },
    {"lab": "projection", "caption": "In three dimensions.", "points": {"dataset": "anscombe-1"}},
]


@pytest.fixture
def lesson_path(tmp_path):
    lesson = {"title": "Costs $5 and $x$", "steps": STEPS}
    path = tmp_path / "lesson.fitscene"
    path.write_text(json.dumps({"format": "fit-explorer scene", "version": 2, "lesson": lesson}))
    return path
