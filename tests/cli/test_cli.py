import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from explorer.cli import main
from explorer.core import limits, qt_libraries
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.document.scene import Scene
from explorer.files import results, scenes
from explorer.labs import LABS
from explorer.lessons import course
from explorer.ui.pages.animations import sweep
from explorer.ui.pages.page import Page
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine

TWO = "x,y\n1,2\n2,3\n"
SIX = "a,b,kind\n2,2,yes\n3,3,yes\n2,4,yes\n0,0,no\n-1,0,no\n0,-2,no\n"


@pytest.fixture
def fit(tmp_path, capsys):
    def run(lab, content, *options):
        (path := tmp_path / "input").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        code = main(["fit", lab, str(path), *options, "--json"])
        out, error = capsys.readouterr()
        return code, json.loads(out, parse_constant=pytest.fail) if out else error

    return run


def command(*words, **environment):
    call = [sys.executable, "-m", "explorer", *map(str, words)]
    return subprocess.run(
        call, capture_output=True, text=True, env=os.environ | environment, check=False
    )


def test_a_table_is_fitted_and_left_out_rows_are_counted(fit):
    code, answer = fit("regression", TWO + "3,NA\n", "--no-intercept")
    assert (code, answer["n"], answer["skipped"], answer["rank"]) == (0, 2, 1, 1)
    assert [*answer["weights"], answer["sse"]] == pytest.approx([1.6, 0.2])


def test_the_output_names_the_columns_and_the_positive_class(fit, tmp_path, capsys):
    assert fit("regression", "1,2\n2,3\n")[1]["columns"] == {"x": "1", "y": "2", "label": None}
    assert fit("svm", SIX)[1]["columns"] == {"x": "a", "y": "b", "label": "kind"}
    main(["fit", "svm", str(tmp_path / "input")])
    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert {"Column for x a", "Column for y b", "Column for label kind"} <= lines
    assert "Positive class yes" in lines


def test_a_start_may_be_negative_and_a_batch_makes_it_sgd(fit):
    _, answer = fit("descent", TWO, "--start", "-1,-.5", "--batch", "1", "--steps", "4", "--scale")
    assert answer["path"][0] == pytest.approx([-1, -0.5])
    assert answer["weights"] == pytest.approx(np.mean(answer["path"][1:], axis=0))


def test_weights_are_in_the_users_units_when_scaled(fit):
    _, answer = fit("svm", SIX, "--label", "KIND", "--c", "100", "--scale")
    xy = np.array([[1, 2, 2], [1, 3, 3], [1, 2, 4], [1, 0, 0], [1, -1, 0], [1, 0, -2]])
    assert xy @ answer["weights"] == pytest.approx(answer["decision"])
    assert answer["classes"] == ["no", "yes"]


def test_a_scene_brings_its_settings_and_options_override_them(fit):
    scene = Scene(Points.of([(1, 2), (2, 3)])).with_settings({"intercept": False})
    data = scenes.encode(Document(scene))
    assert fit("projection", data)[1]["weights"] == pytest.approx([1.6])
    assert fit("projection", data, "--intercept")[1]["weights"] == pytest.approx([1, 1])


def test_trouble_exits_1_with_a_message(fit):
    code, answer = fit("descent", TWO, "--step", "1e90", "--steps", "50")
    assert (code, answer["status"]) == (1, "diverged")
    assert answer["message"]


@pytest.mark.parametrize(
    ("lab", "content", "options", "cause"),
    [
        ("regression", "", [], "empty"),
        ("regression", TWO, ["--x", "z"], "z"),
        ("regression", TWO, ["--degree", "21"], "20"),
        ("regression", TWO, ["--ridge", "nan"], "ridge"),
        ("descent", TWO, ["--start", "1,2,3"], "2 numbers"),
        ("descent", TWO, ["--steps", "100001"], "100,000"),
        ("svm", SIX, ["--kernel", "rbf"], "gaussian"),
        ("svm", SIX, ["--c", "0"], "--c must be"),
        ("descent", SIX, ["--adam-scale", "3"], "--adam-scale must be"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(fit, lab, content, options, cause):
    code, error = fit(lab, content, *options)
    assert code == 2
    assert cause in error


@pytest.mark.parametrize(
    ("lab", "options", "limit"),
    [
        ("regression", [], limits.POINTS),
        ("regression", ["--model", "kernel"], limits.DENSE_KERNEL_POINTS),
        ("svm", ["--kernel", "landmarks"], limits.DENSE_KERNEL_POINTS),
        ("svm", ["--kernel", "gaussian"], limits.KERNEL_SVM_POINTS),
    ],
)
def test_each_limit_on_points_is_exact(fit, lab, options, limit):
    rows = [f"{i % 2 * 9 + i % 7},{i % 5},{i % 2}\n" for i in range(limit + 1)]
    code, answer = fit(lab, "".join(rows[:-1]), *options)
    assert (code, answer["n"]) == (0, limit)
    code, error = fit(lab, "".join(rows), *options)
    assert code == 2
    assert f"{limit:,}" in error


def test_the_limit_on_classes_is_exact(fit):
    rows = [f"{i},{i * i},k{i}\n" for i in range(limits.CLASSES + 1)]
    assert len(fit("svm", "".join(rows[:-1]))[1]["classes"]) == limits.CLASSES
    assert fit("svm", "".join(rows), "--label", "3")[0] == 2


def test_fit_imports_no_qt_and_prints_on_an_ascii_console(tmp_path):
    (path := tmp_path / "six.csv").write_text(SIX)
    run = command(
        "fit", "svm", path, "--c", 100, PYTHONIOENCODING="ascii", PYTHONPROFILEIMPORTTIME="1"
    )
    assert "(0.5, 0.5)" in run.stdout
    assert "numpy" in run.stderr
    assert "PySide" not in run.stderr


def test_lessons_lists_one_a_line_with_its_name_first(capsys):
    assert main(["lessons"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(course())


@pytest.mark.usefixtures("qapp")
def test_render_keeps_users_text_as_text_and_hides_an_answer(tmp_path):
    nasty = '<script>&"x"</script>'
    scene = Scene().with_points(Points.of([(1, 2), (2, 3)], x_name=nasty))
    lesson = Lesson("t", (Step(scene, nasty, "Which?", "It is {fitted}"),))
    (source := tmp_path / "a.fitscene").write_bytes(scenes.encode(Document(scene, lesson)))

    def texts(*options):
        assert main(["render", str(source), "-o", str(tmp_path / "a.svg"), *options]) == 0
        drawing = ElementTree.parse(tmp_path / "a.svg").getroot()
        assert not any(element.tag.endswith("script") for element in drawing.iter())
        return " ".join(drawing.itertext())

    assert nasty in texts()
    assert "1 + x" not in texts()
    assert "1 + x" in texts("--reveal")


@pytest.mark.usefixtures("qapp")
def test_render_animates_a_sweep_and_refuses_what_it_cannot_draw(tmp_path, capsys):
    out = str(tmp_path / "a.gif")
    assert main(["render", "curves", "-o", out, "--sweep", "degree"]) == 0
    with Image.open(out) as sweep:
        assert sweep.n_frames == 13
    for wrong in (["-o", out, "--sweep", "nothing"], ["-o", "a.bmp"], ["-o", out, "--step", "99"]):
        assert main(["render", "curves", *wrong]) == 2
        assert capsys.readouterr().err


def test_a_script_holds_users_text_only_as_strings():
    name = "\"\"\"\nraise SystemExit\n'''\\"
    points = Points.of([(1, 2), (2, 3)], x_name=name, class_names=(name, "b"))
    exec(results.python_script(Scene().lab.fit(points)), found := {})
    assert found["columns"][0] == name


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack them")
def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(qt_libraries._DRAWING, "libnowhere.so.0", "libnowhere0")
    with pytest.raises(InputError, match="apt install libnowhere0"):
        qt_libraries.require_qt_libraries(window=False)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_said_instead_of_aborting():
    run = command(QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    assert run.returncode == 2
    assert "no display" in run.stderr


def test_exported_points_keep_their_test_marks(fit):
    points = Points.of([(1, 2), (2, 3), (9, -9)], test=[False, False, True])
    _, answer = fit("regression", results.points_csv(points))
    assert (answer["n"], answer["weights"]) == (2, pytest.approx([1, 1]))


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("revealed", [False, True])
def test_a_sweep_shows_no_numbers_while_the_answer_is_hidden(revealed):
    scene = Scene().with_points(Points.of([(1, 2), (2, 3)]))
    report, _ = Engine().report(scene, scene.draw_context())
    page = Page(scene, Theme(), Step(scene, "", "Which?", "It is {fitted}"), revealed)
    for frame in sweep(page, report, "degree").pages:
        assert bool(frame.step.on_show(report.readouts, frame.revealed)) is revealed


def test_a_scene_may_show_layers_that_belong_to_a_rival_method(tmp_path, capsys):
    scene = Scene(lab_name="descent").with_points(Points.of([(1, 2), (2, 3)]))
    scenes.save(path := tmp_path / "race.fitscene", Document(scene.with_layer("jitter", True)))
    assert main(["fit", "descent", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["weights"] == pytest.approx([1, 1], rel=1e-3)


def test_a_classifier_gives_its_path(fit):
    code, answer = fit("svm", SIX, "--method", "gd", "--step", "0.02", "--steps", "1")
    assert (code, answer["step"], answer["steps"]) == (0, 0.02, 1)
    assert np.array(answer["path"]) == pytest.approx(np.array([[0, 0, 0], [0, 0.16, 0.22]]))
    assert answer["weights"] == answer["path"][-1]


def test_a_lab_without_a_target_refuses_a_label(fit, monkeypatch):
    settings = dict(LABS["regression"].settings())
    del settings["target"]
    monkeypatch.setattr(LABS["regression"], "settings", classmethod(lambda cls: settings))
    code, error = fit("regression", "a,b,z\n1,2,3\n2,1,5\n", "--label", "z")
    assert code == 2
    assert "leave out --label" in error
