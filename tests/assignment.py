"""A five-step assignment, and students who do it. Each secret in it has a word of its own."""

import json
from dataclasses import replace

from explorer.document.document import Document
from explorer.files import scenes
from explorer.homework.hand_out import student_copy

# By hand: the slope is 1 and the intercept 0.1, so the line is at 7.1 where x = 7.
FIVE = {"rows": [[1, 1.5], [2, 1.5], [3, 3.5], [4, 3.5], [5, 5.5]]}
STEPS = [
    {
        "points": FIVE,
        "view": {"layers": {"regression": []}, "ranges": {"canvas": [0, 8, 0, 9]}},
        "question": "What is the slope?",
        "ask": {"kind": "number", "value": "weights[1]", "within": 0.0625},
        "derivation": ["SECRET derivation"],
        "answer": "SECRET answer",
        "why": "SECRET why",
        "notes": "SECRET notes",
    },
    {
        "question": "Raise the last point. The line",
        "ask": {
            "kind": "choice",
            "options": [
                {"text": "stays", "feedback": "SECRET: every point pulls."},
                {"text": "tilts up", "right": True, "feedback": "SECRET: it has leverage."},
            ],
        },
    },
    {
        "view": {"layers": {"regression": ["mine"]}},
        "caption": [{"when": ["my_ratio < 1.4375"], "text": "SECRET praise"}, {"text": "Fit it."}],
        "challenge": ["my_ratio <= 1.1"],
        "lock": {"points": True, "settings": "all", "free": ["start"], "lab": True},
    },
    {
        "view": {"layers": {"regression": []}},
        "question": "Where is the line at x = 7?",
        "ask": {
            "kind": "position",
            "x": {"value": 7, "within": 0.4375},
            "y": {"value": "probe", "within": 0.4375},
        },
        "lock": {"points": True},
    },
    {
        "question": "Why square the errors?",
        "answer": "SECRET model answer",
        "reveal": {"points": {"rows": [[1, 1], [2, 987654]]}},
    },
]


def lesson_of(*steps, title="Lines", **fields) -> Document:
    entry = {"title": title, "steps": steps, **fields}
    file = {"format": scenes.FORMAT, "version": 2, "lesson": entry}
    return scenes.decode(json.dumps(file).encode())


def assignment() -> Document:
    return lesson_of(*STEPS)


def with_settings(document, **settings):
    return replace(document, scene=document.scene.with_settings(settings))


def with_points(document, points):
    return replace(document, scene=document.scene.with_edit(points))


def done_by(name, slope=1.0, choice=1, line=(0.1, 1.0), place=(7.1, 7.0), text="Signs cancel."):
    document = replace(student_copy(assignment().lesson), student=name).with_response(slope)
    document = document.at_step(1).with_response(choice).at_step(2)
    document = with_settings(document, start=line) if line else document
    return document.at_step(3).with_response(place).at_step(4).with_response(text)
