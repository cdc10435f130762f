"""Scene files."""

import gc
import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.worker.engine import Engine

FORMAT_1 = (Path(__file__).parent / "released" / "format-1.fitscene").read_bytes()


HEAD = {"format": scenes.FORMAT, "version": 1}


reals = st.floats(-1e100, 1e100)


def places(value, path=()):
    yield path
    entries = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, entry in entries:
        yield from places(entry, (*path, key))


PLACES = list(places(json.loads(FORMAT_1)))[1:]


leaves = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "auto", "svm", "self", 0, 1, 2])
)


junk = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["svm", "c", "self"]), inner)
    ),
)


def test_a_scene_in_format_1_opens_whole():
    document = scenes.decode(FORMAT_1)
    scene = document.scene
    readouts = {r.key: r.value for r in Engine().report(scene, scene.draw_context())[0].readouts}
    assert readouts["theta"] == pytest.approx([0.5, 0.5])
    assert (scene.points.class_names, scene.points.test.sum()) == (("no", "yes"), 1)
    assert (scene.ghosts[0].lab.c, scene.labs["descent"].seed) == (0.1, 7)
    assert (scene.panels, scene.view.probe) == (("surface",), (1, 2))
    assert [step.scene.lab.c for step in document.lesson.steps] == [0.1, 100]
    assert (document.step_index, document.step.challenge[0].key) == (1, "margin")


@given(st.lists(st.tuples(reals, reals, reals), max_size=5), st.text(), st.text(min_size=1))
def test_numbers_and_names_come_back_exactly(rows, name, kind):
    table = np.reshape(rows, (-1, 3))
    points = Points.of(table[:, :2], 1, table[:, 2], x_name=name * 300, class_names=("],[", kind))
    scene = Scene().with_points(points)
    assert scenes.decode(scenes.encode(Document(scene))).scene.work == scene.work


def test_a_decoded_scene_survives_a_garbage_collection():
    document = scenes.decode(FORMAT_1)
    gc.collect()  # some unions of types make msgspec crash here
    assert document.scene.view.camera == (30, 20)


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    saved = b"\xef\xbb\xbf" + FORMAT_1.replace(b"\n", b"\r\n")
    assert scenes.is_scene(saved)
    assert scenes.decode(saved).work == scenes.decode(FORMAT_1).work


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer"),
        ({"format": "other"}, "not a Fit Explorer scene"),
        ({"lab": "forest"}, "forest"),
        ({"colour": 1}, "colour"),
        ({"settings": {"svm": {"c": -1}}}, "c must be a number"),
        ({"settings": {"svm": {"cost": 1}}}, "cost"),
        ({"settings": {"regression": {"degree": 21}}}, "0 to 20"),
        ({"settings": {"descent": {"steps": 100_001}}}, "100,000"),
        ({"view": {"ranges": {"canvas": [1, 1, 0, 1]}}}, "range"),
        ({"view": {"panels": {"svm": ["rn"]}}}, "rn"),
        ({"points": {"rows": [[0, 1e101]]}}, "finite"),
        ({"points": {"rows": [[0, 0, 12]]}}, "rows"),
        ({"points": {"rows": [[0, 0]] * (limits.POINTS + 1)}}, "200,000"),
        ({"points": {"rows": [[0, 0]] * limits.DOCUMENT_POINTS}}, "1,000,000"),
    ],
)
def test_a_bad_scene_is_refused_by_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        scenes.decode(json.dumps(HEAD | change).encode())


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 300)))
@given(st.sampled_from(PLACES), junk)
def test_any_value_anywhere_gives_a_scene_that_draws_and_saves_or_a_refusal(path, value):
    holder = file = json.loads(FORMAT_1)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    try:
        document = scenes.decode(json.dumps(file).encode())
    except InputError as refusal:
        assert str(refusal).endswith(".")
        return
    assert Engine().report(document.scene, document.scene.draw_context())[0].figures
    assert scenes.decode(scenes.encode(document)).scene.work == document.scene.work


@given(st.integers(1, len(FORMAT_1) - 3))
def test_a_scene_cut_anywhere_is_refused(length):
    with pytest.raises(InputError, match="cut short"):
        scenes.decode(FORMAT_1[:length])


def test_equal_sets_of_points_are_written_once_and_a_ghost_keeps_its_step():
    scene = Scene(lab_name="descent").with_points(Points.of([(1, 2), (2, 3)]))
    scene = scene.with_view(playhead=1).with_ghost().with_ghost()
    data = scenes.encode(Document(scene))
    file = json.loads(data)
    assert len(file["points"]["rows"]) == 2
    assert [ghost["points"] for ghost in file["ghosts"]] == [0, 0]
    assert scenes.decode(data).scene.ghosts == scene.ghosts


@pytest.mark.parametrize(
    ("points", "cause"),
    [(0, "no set"), ({"packed": "AAAA"}, "26 bytes"), ({"packed": "/" * 104}, "classes")],
)
def test_bad_shared_or_packed_points_are_refused(points, cause):
    with pytest.raises(InputError, match=cause):
        scenes.decode(json.dumps(HEAD | {"version": 2, "points": points}).encode())


def test_a_range_of_numpy_scalars_is_saved():
    bounds = Bounds(*np.array([0.0, 1.0, 0.25, 0.5]))  # as pyqtgraph gives on a logarithmic axis
    scene = Scene(lab_name="descent").with_view(ranges={"work": bounds})
    assert scenes.decode(scenes.encode(Document(scene))).scene.view.ranges["work"] == bounds
