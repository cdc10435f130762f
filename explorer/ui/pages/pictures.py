"""A page as PNG, SVG or PDF."""

from PySide6.QtCore import QBuffer, QMarginsF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.core.report import Report
from explorer.ui.pages.page import Page
from explorer.ui.pages.svg_text import for_other_fonts

STILL_SUFFIXES = (".png", ".svg", ".pdf")
PNG_SIZE = QSize(1920, 1080)
PIXELS_PER_INCH = 96

_POINTS_PER_INCH = 72


def image_of(page: Page, report: Report, scale: float) -> QImage:
    return sized_image(page, report, (page.rect.size() * scale).toSize())


def sized_image(page: Page, report: Report, size: QSize) -> QImage:
    """The page must have the same shape."""
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(page.theme.colour("paper"))
    _paint(page, report, image, size)
    return image


def encode_still(page: Page, report: Report, suffix: str, size: QSize | None = None) -> bytes:
    """The contents of a file with one of the STILL_SUFFIXES. The size is in pixels."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image = sized_image(page, report, size or PNG_SIZE)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        _write_svg(page, report, buffer, size)
    else:
        _write_pdf(page, report, buffer, size or page.rect.size().toSize())
    contents = bytes(buffer.data().data())
    if suffix == ".svg":
        return for_other_fonts(contents.decode()).encode()
    return contents


def _write_svg(page: Page, report: Report, buffer: QBuffer, size: QSize | None) -> None:
    """Without a size, it fills whatever holds it."""
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first version that can clip
    generator.setOutputDevice(buffer)
    generator.setViewBox(page.rect)
    if size:
        generator.setResolution(PIXELS_PER_INCH)
        generator.setSize(size)
    generator.setTitle("Fit Explorer")
    generator.setDescription(page.scene.lab.help)
    _paint(page, report, generator, page.rect.size().toSize())


def _write_pdf(page: Page, report: Report, buffer: QBuffer, size: QSize) -> None:
    size_in_points = QSizeF(size) * (_POINTS_PER_INCH / PIXELS_PER_INCH)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer = QPdfWriter(buffer)
    writer.setResolution(PIXELS_PER_INCH)
    writer.setPageSize(QPageSize(size_in_points, QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    _paint(page, report, writer, size)


def _paint(page: Page, report: Report, device: QPaintDevice, size: QSize) -> None:
    scale = size.width() / page.rect.width()
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        page.paint(painter, report)
