"""Pictures that name the model and its settings."""

from explorer.cli import main
from explorer.document.description import describe_model
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.samples import generate
from tests.ui.driver import naming

MOONS = generate("moons", 30)
SCENE = Scene(lab_name="svm").with_points(MOONS).with_settings({"kernel": "gaussian", "c": 37})


def test_an_automatic_value_is_given_and_a_compared_one_is_not():
    hints = SCENE.lab.draw(SCENE.lab.fit(MOONS), SCENE.draw_context()).hints
    text = describe_model(SCENE.with_settings({"scale": True}), hints)
    assert text.startswith("SVM")
    for words in ("Gaussian", "= 37", f"= {hints['sigma2'].values[0]:.4g} (auto)", "inputs: on"):
        assert words in text
    assert "= 37" not in describe_model(SCENE.with_compared("c", [37, 2], 0), hints)


def test_render_names_it_when_asked(tmp_path):
    scenes.save(source := tmp_path / "svm.fitscene", Document(SCENE))
    for options, is_named in (([], False), (["--name-model"], True)):
        assert main(["render", str(source), "-o", str(out := tmp_path / "a.svg"), *options]) == 0
        assert ("= 37" in out.read_text("utf-8")) == is_named


def test_the_window_names_it_when_asked(user, tmp_path):
    user.load(MOONS, "svm", c=37)
    user.command("name-model")
    with user.answering(naming(path := tmp_path / "a.svg")):
        user.command("svg")
    assert "= 37" in path.read_text("utf-8")
