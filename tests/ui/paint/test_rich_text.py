import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from explorer.ui.paint.rich_text import TextStyle, rich_text
from explorer.ui.theme import Theme
from explorer.worker.typeset import typeset_if_valid

STYLE = TextStyle(24)


def ink_of(text, width=400, style=STYLE):
    """Which pixels are painted, with a margin of 50 all round."""
    laid_out = rich_text(text, style, width, Theme())
    image = QImage(width + 100, round(laid_out.height) + 100, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        laid_out.paint(painter, QPointF(50, 50))
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) > 0


@pytest.mark.parametrize("before", ["", "So ", "😀😀 so "])
def test_a_formula_is_typeset_in_a_gap_of_its_own(qapp, before):
    text = rich_text(before + r"$\frac{1}{n}$", STYLE, 400, Theme())
    words = rich_text(before + "\u00a0", STYLE, 400, Theme())
    assert words.width < text.width < words.width + STYLE.size
    columns = np.flatnonzero(ink_of(before + r"$\frac{1}{n}$").any(axis=0))
    assert words.width < columns[-1] - 50 <= text.width


@pytest.mark.parametrize("centred", [False, True])
def test_all_is_painted_within_the_width_and_height(qapp, centred):
    long_sum = "+".join(["x_i^2"] * 30)
    text = rf"A sum $\dfrac{{a}}{{b}}$ that wraps, {'unbroken' * 9} ${long_sum}$" + "\nand ends."
    ink = ink_of(text, style=TextStyle(24, centred=centred))
    assert ink.sum() == ink[49:-49, 49:-49].sum() > 0


@pytest.mark.parametrize("latex", [r"\frac{1", r"\nosuch x", "&", r"\hspace{99999em}x", "x" * 601])
def test_bad_latex_is_shown_as_it_was_typed(qapp, latex):
    assert typeset_if_valid(latex) is None
    assert np.array_equal(ink_of(f"${latex}$"), ink_of(rf"\${latex}\$"))


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}{" * 40 + "x" + "}" * 40,
        r"\begin{matrix}" * 20 + "x" + r"\end{matrix}" * 20,
        r"\left(\rule{1em}{999in}\right)",
        r"\overbrace{\hspace{999999999em}}",
    ],
)
def test_latex_that_would_take_hours_is_refused(latex):
    assert typeset_if_valid(latex) is None


def test_a_deeply_nested_formula_of_a_textbook_is_typeset():
    assert typeset_if_valid(
        r"\sqrt{\frac{1}{n} \sum_{i=1}^{n} \left( y^{(i)} - \frac{1}{1 + \exp\left("
        r"-\frac{\|x^{(i)} - \mu_{j}\|^{2}}{2\sigma^{2}}\right)} \right)^{2}}"
    )


def test_html_stays_text(qapp):
    widths = [rich_text(text, STYLE, 400, Theme()).width for text in ("<b>a</b>", "a")]
    assert widths[0] > 4 * widths[1]


def test_a_negation_is_set_closer_than_a_subtraction(qapp):
    texts = ("$y = -1$", "$y = 1$", "$y - 1$", "$y 1$")
    widths = [rich_text(text, STYLE, 400, Theme()).width for text in texts]
    negative, positive, difference, product = widths
    assert negative - positive < 0.7 * (difference - product)


def test_an_exported_formula_is_no_bolder_than_on_screen(qapp, tmp_path):
    text = r"$X^T w = \frac{1}{n}$"
    on_screen = ink_of(text)
    height, width = on_screen.shape
    drawing = QSvgGenerator()
    drawing.setFileName(str(tmp_path / "formula.svg"))
    drawing.setViewBox(QRect(0, 0, width, height))
    with QPainter(drawing) as painter:
        rich_text(text, STYLE, 400, Theme()).paint(painter, QPointF(50, 50))
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(drawing.fileName()).render(painter)
    exported = np.frombuffer(image.constBits(), np.uint32) > 0
    assert exported.sum() == pytest.approx(on_screen.sum(), rel=0.05)
