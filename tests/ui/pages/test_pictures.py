import numpy as np
import pytest
from PIL import Image

from explorer.core.figures import Figure, Handle, Labels
from explorer.core.report import Report
from explorer.files import scenes
from explorer.ui.pages import animations
from explorer.ui.pages.page import Page
from explorer.ui.paint.still_report import for_picture
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine
from tests.released_lessons import released_step
from tests.ui.driver import naming


def report_of(scene, context=None):
    return Engine().report(scene, context or scene.draw_context())[0]


@pytest.fixture
def document(qapp, lesson_path):
    return scenes.decode(lesson_path.read_bytes())


def test_a_picture_takes_the_size_and_parts_that_were_chosen(user, lesson_path, tmp_path):
    def choose_size(dialog):
        for box, pixels in zip(dialog.boxes["picture-size"], (700, 900), strict=True):
            box.setValue(pixels)
        dialog.accept()

    user.window.documents.open(lesson_path)
    user.settle()
    with user.answering(choose_size):
        user.command("picture-size")
    pictures = set()
    for switch in ("captions", "handles", "captions"):
        with user.answering(naming(tmp_path / f"{len(pictures)}.png")):
            user.command("png")
        with Image.open(tmp_path / f"{len(pictures)}.png") as picture:
            assert picture.size == (700, 900)
            pictures.add(picture.tobytes())
        user.command(switch)
    assert len(pictures) == 3


def test_a_picture_gives_no_advice_about_the_mouse(document):
    note = "α = C. Hover over a point for its α.\nPositive is Drag act. Drag the ring.\nClick one."
    report = Report({"view": Figure(note=note)})
    assert for_picture(report, handles=True).figures["view"].note == "α = C.\nPositive is Drag act."
    for handles in (True, False):
        marks = for_picture(report_of(document.scene), handles=handles).figures["weights"].marks
        assert any(isinstance(mark, Handle) for mark in marks) is handles


def test_a_sweep_of_the_rate_shows_each_whole_run(document):
    page = Page.of(document, Theme())
    frame = animations.sweep(page, report_of(page.scene), "step").pages[20]
    iterate = next(each.value for each in report_of(frame.scene).readouts if each.key == "iterate")
    assert np.ravel(iterate) == pytest.approx([1.6 * (1 - (1 - 10 * frame.scene.lab.step) ** 3)])


def test_a_transition_glides_to_the_answer(document):
    page = Page.of(document, Theme())
    pages = animations.transition(page, report_of(page.scene), document).pages
    rates = [each.scene.lab.step for each in pages]
    assert (rates[0], rates[-1]) == (0.05, 0.1)
    assert (np.diff(rates) > 0).all()
    assert (pages[0].revealed, pages[-1].revealed) == (False, True)


def test_an_orbit_turns_evenly_all_the_way_round(document):
    page = Page.of(document.as_written(1), Theme())
    pages = animations.orbit(page, report_of(page.scene)).pages
    (view,) = pages[0].scene.view.poses
    azimuths = [each.scene.view.pose_of(view).angles[0] for each in pages]
    assert np.diff([*azimuths, azimuths[0]]) % 360 == pytest.approx(360 / len(pages))


@pytest.mark.parametrize(("digits", "text"), [(4, "loss = 0.626"), (6, "loss = 0.62637")])
def test_numbers_in_a_figure_have_the_themes_digits(qapp, digits, text):
    scene = released_step("trade-off", 1).scene.with_settings({"ridge": 1})
    report = Page(scene, Theme(digits=digits)).report(report_of)
    marks = [mark for figure in report.figures.values() for mark in figure.marks]
    assert text in [each for mark in marks if isinstance(mark, Labels) for each in mark.texts]
