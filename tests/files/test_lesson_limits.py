"""A lesson's file opens at each limit, and is refused in a few words just past it."""

import json
from dataclasses import replace

import pytest

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files import scenes


def decode(*steps, **lesson):
    lesson |= {"title": "Limits", "steps": steps}
    file = {"format": scenes.FORMAT, "version": 2, "lesson": lesson}
    return scenes.decode(json.dumps(file).encode())


@pytest.mark.parametrize(
    ("limit", "step_of"),
    [
        (4000, lambda count: {"caption": "é" * count}),
        (12, lambda count: {"derivation": ["A line."] * count}),
        (12, lambda count: {"formula": ["x"] * count}),
        (10, lambda count: {"why": [{"text": "So."}] * count}),
        (10, lambda count: {"challenge": ["sse < 1"] * count}),
        (8, lambda count: {"ask": {"kind": "choice", "options": [{"text": "This"}] * count}}),
        (100, lambda count: {"play": list(range(count))}),
        (200, lambda count: {"readouts": ["sse"] * count}),
        (200, lambda count: {"lock": {"settings": ["degree"] * count}}),
    ],
)
def test_a_step_at_a_limit_opens_and_saves(limit, step_of):
    document = decode(step_of(limit))
    (saved,) = scenes.decode(scenes.encode(document)).lesson.steps
    assert replace(saved, scene=document.step.scene) == document.step
    with pytest.raises(InputError, match=rf"<= {limit} - at `\$.lesson.steps\[0\]"):
        decode(step_of(limit + 1))


def test_generated_points_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_POINTS", 100)
    step = {"points": {"shape": {"name": "moons", "size": 50}}}
    assert decode(step, step).points_held == 100
    with pytest.raises(InputError, match="100 points"):
        decode(step, step, {"points": {"shape": {"name": "moons", "size": 1}}})


def test_a_message_quotes_only_a_little_of_the_file():
    with pytest.raises(InputError, match=r"unknown field .* at `\$.lesson.steps") as error:
        decode({"x" * 100_000: 1})
    assert len(str(error.value)) < 500


def test_a_step_has_one_attempt():
    with pytest.raises(InputError, match="two attempts"):
        decode({}, attempts=[{"step": 0, "number": 1}, {"step": 0, "number": 2}])


def test_words_have_no_order():
    with pytest.raises(InputError, match="must be a number"):
        decode({"challenge": [{"key": "step", "compare": "<", "value": "step_limit"}]})
