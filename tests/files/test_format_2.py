"""A file with every field of format 2 keeps its contents and its answers, which are by hand."""

from pathlib import Path

import pytest

from explorer.document.asks import ChoiceAsk, Expected, NumberAsk, Option, TextAsk
from explorer.document.locks import Lock
from explorer.document.scene import Tie
from explorer.document.step_texts import StepTexts, facts_of, texts_of
from explorer.files import scenes
from explorer.homework.judging import fitted, right_values
from explorer.homework.marking import Marker

PATH = Path(__file__).parent / "released" / "format-2.fitscene"


@pytest.fixture(params=["as released", "saved again"])
def document(request):
    released = scenes.decode(PATH.read_bytes())
    return released if request.param == "as released" else scenes.decode(scenes.encode(released))


def test_the_scene_its_table_and_its_view(document):
    scene = document.scene
    points = scene.points
    assert points.training.xy.tolist() == [[2, 2], [3, 3], [2, 4], [0, 0], [-1, 0], [0, -2]]
    assert (points.class_names, points.x_name, len(points.testing)) == (("no", "yes"), "width", 1)
    assert (points.locked, points.edited.sum(), points.link.deleted.sum()) == (True, 1, 1)
    assert points.link.choice.filters == {3: (0,)}
    assert facts_of(document.step, *fitted(scene, []))["theta"] == pytest.approx([0.5, 0.5])
    assert (scene.ghosts[0].lab.c, scene.ghosts[0].points) == (0.1, points)
    assert list(scene.comparison.values(scene.lab)) == [0.1, 1, 100]
    view = scene.view
    assert (view.camera, view.camera_zoom, view.probe) == ((30, 20), 1.5, (1, 2))
    assert (scene.layers, scene.panels) == (("best", "margins"), ("surface",))
    assert (view.maximised, view.panes) == ("surface", {"svm": (0.6, 1)})
    assert (view.equal_axes, view.side_by_side) == ({"canvas": True}, {"canvas": False})


def test_a_steps_words_and_what_its_answer_shows(document):
    step = document.lesson.steps[0]
    assert texts_of(step, *fitted(step.scene, [])) == StepTexts(
        caption=r"It costs \$5, and $\sum r^2$ is 0.2.",
        question="Which $w$ is best?",
        answer="It is 1.6.",
        why="The slope is zero there.",
        derivation=("$10w - 16 = 0$",),
        notes="Wait for hands.",
    )
    shown = [(each.controls, each.readouts, each.formula) for each in (step, step.answered())]
    assert shown == [(("degree",), (), ()), ((), ("sse",), ("w = 8/5",))]
    assert (step.scene.layers, step.answered().scene.layers) == ((), ("best",))


def test_a_tied_walk(document):
    step = document.lesson.steps[1]
    assert step.scene.tied == {"step": Tie("step_limit", 0.25)}
    assert (step.play, step.reveal.play) == ((1, 2), 3)
    assert texts_of(step, *fitted(step.scene, [])).caption == "A small step."
    assert [each.value for each in right_values(step)] == pytest.approx([2, 2.8])


def test_questions_locks_and_each_source_of_points(document):
    steps = document.lesson.steps
    assert steps[0].ask == NumberAsk(Expected("weights[0]", 0.05))
    options = (Option("Yes", feedback="The moons interlock."), Option("No", right=True))
    assert (steps[3].ask, steps[4].ask) == (ChoiceAsk(options), TextAsk())
    assert steps[0].lock == Lock(points=True, settings=("intercept",), lab=True)
    assert steps[2].lock == Lock(points=True, settings="all", free=("start",))
    assert steps[6].hidden_challenge
    assert [len(step.scene.points) for step in steps] == [2, 2, 2, 20, 40, 342, 7]
    assert steps[4].scene.points.class_names == ("Adelie", "Gentoo")


def test_the_attempts_and_their_marks(document):
    assert (document.student, document.step_index) == ("Zoë", 6)
    assert document.at_step(2, reveals=1).scene.lab.start == (0.5,)
    marks = Marker.of(document.lesson).mark(PATH).marks
    assert [mark.text for mark in marks[:5]] == [
        "✓ 1.62",
        "✓ (2.1, 2.75)",
        "✓ solved",
        "✗ Yes",
        "Two clouds",
    ]
