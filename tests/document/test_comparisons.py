"""A comparison as part of a document: saved, undone, carried by steps and interpolated."""

import json
from dataclasses import replace

import pytest

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.document import Document
from explorer.document.history import History
from explorer.document.interpolation import Interpolation
from explorer.document.lesson import Lesson, Step
from explorer.document.scene import Scene
from explorer.files import scenes

PLAIN = Scene(lab_name="descent").with_points(Points.of([(1, 2), (2, 3)]))
COMPARED = PLAIN.with_compared("step", [0.01, 0.1, None], 1)


def values(scene):
    return scene.comparison.values(scene.lab)


def reopened(document):
    return scenes.decode(scenes.encode(document))


def test_it_is_saved_with_each_step():
    chosen = COMPARED.with_view(side_by_side={"canvas": True})
    lesson = Lesson("Rates", (Step(PLAIN), Step(chosen), Step(chosen), Step(PLAIN)))
    document = Document(chosen, lesson, 3)
    assert reopened(document) == document


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"setting": "method", "others": [1]}, "no numeric setting"),
        ({"setting": "step", "others": []}, "from 1 to 3"),
        ({"setting": "step", "others": [1, 2, 3, 4]}, "from 1 to 3"),
        ({"setting": "step", "others": [-1]}, "step must be"),
        ({"setting": "step", "others": [[1]]}, "step must be"),
        ({"setting": "step", "others": [1], "selected": 2}, "from 0 to 1"),
    ],
)
def test_a_bad_one_in_a_file_is_refused(entry, message):
    file = {"format": "fit-explorer scene", "version": 2, "comparisons": {"descent": entry}}
    with pytest.raises(InputError, match=message):
        scenes.decode(json.dumps(file).encode())


def test_steps_bring_and_end_one_and_otherwise_keep_the_users():
    lesson = Lesson("Rates", (Step(PLAIN), Step(PLAIN), Step(COMPARED), Step(PLAIN)))
    document = Document(PLAIN.with_compared("steps", [5, 50], 0), lesson).at_step(1)
    assert values(document.scene) == [5, 50]
    document = document.at_step(2)
    assert values(document.scene) == [0.01, 0.1, None]
    assert document.at_step(3).scene.comparison is None


def test_compared_values_glide_along_their_slider():
    start = PLAIN.with_compared("step", [0.01, 0.1], 0)
    interpolation = Interpolation(start, PLAIN.with_compared("step", [0.04, 0.9], 0), {})
    assert not interpolation.has_cut
    assert values(interpolation.scene_at(0.5)) == pytest.approx([0.02, 0.3])
    assert Interpolation(start, start.with_comparison(None), {}).has_cut


def test_it_waits_while_its_setting_does_not_apply():
    scene = PLAIN.with_settings({"method": "sgd"}).with_compared("batch", [1, 10], 0)
    waiting = scene.with_settings({"method": "gd"})
    assert waiting.comparison is None
    assert values(waiting.with_settings({"method": "sgd"})) == [1, 10]


def test_it_takes_over_from_a_race_between_methods():
    scene = PLAIN.with_settings({"rivals": "all"}).with_compared("step", [0.01, 0.1], 0)
    assert scene.lab.rivals == "none"
    assert scene.comparison


@pytest.mark.parametrize("edited", [COMPARED, PLAIN.with_layer("residuals", True)])
def test_undo_and_redo_return_to_the_lab_of_the_edit(edited):
    history = History(Document(PLAIN))
    history.preview(Document(edited))
    history.commit()
    for move, expected in ((history.undo, PLAIN), (history.redo, edited)):
        history.document = Document(replace(history.document.scene, lab_name="svm"))
        move()
        assert history.document.scene == expected


def test_a_reopened_scene_still_follows_the_kernel_with_its_side_view():
    scene = Scene(lab_name="svm")
    lesson = Lesson("Views", (Step(scene.with_panels("map")), Step(scene)))
    for document in (Document(scene), Document(scene, lesson, 0)):
        assert reopened(document).scene.with_settings({"kernel": "gaussian"}).panels == ("kernel",)
    assert reopened(Document(scene, lesson)).lesson.steps[1].scene.view.panels == {}


def test_points_that_cannot_move_fade_in_where_they_are():
    end = Scene().with_points(Points.of([(40, 190), (50, 220)]))
    interpolation = Interpolation(Scene(), end, {})
    assert interpolation.has_cut
    assert interpolation.scene_at(0.0).bounds == end.bounds
