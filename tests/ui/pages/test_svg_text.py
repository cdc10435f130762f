"""A line of text is one element of an SVG file, so that another font leaves no gaps in it."""

from xml.etree import ElementTree

import pytest

from explorer.files import scenes
from explorer.ui.pages.page import Page
from explorer.ui.pages.pictures import encode_still
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine


def texts_in_svg(lesson_path, caption):
    old = "After the walk, w = {iterate}."
    document = scenes.decode(lesson_path.read_bytes().replace(old.encode(), caption.encode()))
    page = Page.of(document, Theme())
    report = page.report(lambda scene, context: Engine().report(scene, context)[0])
    root = ElementTree.fromstring(encode_still(page, report, ".svg"))
    return [element.text for element in root.findall(".//{*}text")]


@pytest.mark.parametrize(
    "caption", ["Add θ₀ to it, and widen σ², at rate η.", "If a < b & c > d, then λ wins."]
)
def test_greek_letters_do_not_cut_a_line(qapp, lesson_path, caption):
    assert caption in texts_in_svg(lesson_path, caption)


def test_the_text_after_a_formula_keeps_its_own_place(qapp, lesson_path):
    texts = [text.strip() for text in texts_in_svg(lesson_path, "Take η as $x + y$ and σ too.")]
    assert {"Take η as", "and σ too."} <= set(texts)


def test_right_to_left_text_keeps_its_own_place(qapp, lesson_path):
    texts = texts_in_svg(lesson_path, "Before שלום after")
    assert not any("Before" in text and "after" in text for text in texts)
