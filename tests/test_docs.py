import re
from pathlib import Path

import pytest

from explorer.files import scenes
from tests import settings_page

ROOT = Path(__file__).parents[1]


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page()


def test_the_python_example_runs():
    exec(block("python.md", "python"), found := {})
    assert found["fit"].converged


def test_the_example_scene_opens():
    scene = scenes.decode(block("scene-format.md", "json").encode()).scene
    assert scene.lab.json_result(scene.lab.fit(scene.points))["weights"] == pytest.approx([1.6])


def test_every_link_leads_to_a_file():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
