"""A page as PNG, SVG or PDF, and a series of pages as an animated GIF."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.core.errors import InputError
from explorer.core.report import ControlHint, Report
from explorer.core.settings import Number
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.page import SLIDE, Page

if TYPE_CHECKING:  # Pillow is imported only for a GIF, so that the window starts sooner
    from PIL import Image

STILL_SUFFIXES = (".png", ".svg", ".pdf")

_NARROW_FONTS = b"Arial,Liberation Sans,Nimbus Sans,"
_PNG_SCALE = 1.5  # 1920 × 1080
_PIXELS_PER_INCH = 96
_POINTS_PER_INCH = 72

# These trade a GIF's smoothness and sharpness against its size.
_MAX_FRAMES = 40
_GIF_SCALE = 0.75
# A GIF lasts about this long, within the limits on each frame, and rests before it repeats.
_GIF_MS = 5000
_MIN_FRAME_MS = 100
_MAX_FRAME_MS = 600
_LAST_FRAME_MS = 1500
_HALF_PALETTE = 127
_PALETTE_SAMPLE_STRIDE = 7  # a sample of the pixels shows which colours are common, and sooner


# Still pictures.


def image_of(page: Page, report: Report, scale: float = _PNG_SCALE) -> QImage:
    image = QImage((SLIDE.size() * scale).toSize(), QImage.Format.Format_RGB32)
    _paint(page, report, image, scale)
    return image


def encode_still(page: Page, report: Report, suffix: str) -> bytes:
    """The contents of a file with one of the STILL_SUFFIXES."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image_of(page, report).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        _write_svg(page, report, buffer)
    else:
        _write_pdf(page, report, buffer)
    contents = bytes(buffer.data().data())
    if suffix == ".svg":
        # A viewer without Inter needs a font that is no wider, or the text would overrun.
        return contents.replace(b'family="Inter,', b'family="Inter,' + _NARROW_FONTS)
    return contents


def _write_svg(page: Page, report: Report, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first version that can clip
    generator.setOutputDevice(buffer)
    generator.setViewBox(SLIDE)
    generator.setTitle("Fit Explorer")
    generator.setDescription(page.scene.lab.help)
    _paint(page, report, generator)


def _write_pdf(page: Page, report: Report, buffer: QBuffer) -> None:
    size_in_points = QSizeF(SLIDE.size() * (_POINTS_PER_INCH / _PIXELS_PER_INCH))
    writer = QPdfWriter(buffer)
    writer.setResolution(_PIXELS_PER_INCH)
    writer.setPageSize(QPageSize(size_in_points, QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    _paint(page, report, writer)


def _paint(page: Page, report: Report, device: QPaintDevice, scale: float = 1.0) -> None:
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        page.paint(painter, report)


# The pages of an animation.


def sweepable_settings(scene: Scene) -> dict[str, Number[float]]:
    """The settings that an animation can sweep, by name."""
    return {
        name: setting
        for name, setting in scene.lab.settings().items()
        if type(setting) is Number and setting.when(scene.lab) and _is_worth_a_sweep(setting, scene)
    }


def _is_worth_a_sweep(setting: Number[float], scene: Scene) -> bool:
    """A setting that serves one view is not, unless it animates that view and the view is open."""
    if setting.stages:
        return any(name in scene.panels for name in setting.needs)
    return not setting.needs


def animation_pages(page: Page, report: Report, sweep: str = "") -> list[Page]:
    """The setting named by `sweep` across its slider, or else the descent step by step."""
    if sweep:
        return _sweep_pages(page, report, sweep)
    return _descent_pages(page, report)


def _descent_pages(page: Page, report: Report) -> list[Page]:
    """Half the frames show the first steps one by one, and the rest speed up to the end."""
    if not report.steps:
        raise InputError("Only a descent plays by itself. Choose a setting to sweep.")
    half = _MAX_FRAMES // 2
    early_steps = np.arange(min(report.steps, half) + 1)
    later_steps = np.geomspace(early_steps[-1], report.steps, half).round()
    return [
        replace(page, scene=page.scene.with_view(playhead=int(step)))
        for step in np.union1d(early_steps, later_steps)
    ]


def _sweep_pages(page: Page, report: Report, name: str) -> list[Page]:
    settings = sweepable_settings(page.scene)
    if name not in settings:
        raise InputError(f"The settings to sweep here are: {', '.join(settings)}.")
    setting = settings[name]
    hint = report.hints.get(name, ControlHint())
    step = page.effective_step
    # The answer stays while it is hidden, since that is what keeps the numbers off the page.
    answer = step.answer if step.hides(page.revealed) else ""
    step = replace(step, caption=f"{setting.label} = {{{name}}}", question="", answer=answer)
    scene = page.scene.with_settings(hint.keeps)
    return [
        replace(page, scene=scene.with_settings({name: value}), step=step)
        for value in _sweep_values(setting, hint).tolist()
    ]


def _sweep_values(setting: Number[float], hint: ControlHint) -> Floats:
    first, last = setting.slider_ends(hint.spans)
    if setting.log:
        values = np.geomspace(first, last, _MAX_FRAMES)
    else:
        values = np.linspace(first, last, _MAX_FRAMES)
    if setting.whole:
        values = values.round()
    return np.unique(values).clip(setting.low, setting.high)


# GIF files.


def gif_frame_of(page: Page, report: Report) -> "Image.Image":
    """The page as one frame of a GIF."""
    return gif_frame(image_of(page, report, _GIF_SCALE))


def gif_frame(image: QImage) -> "Image.Image":
    """A 32-bit image, with each pixel changed to the nearest colour in a palette of its own."""
    from PIL import Image

    pixels = np.frombuffer(image.constBits(), np.uint32)
    colours, colour_of_pixel = np.unique(pixels, return_inverse=True)
    # Half the palette goes to the common colours, or the shading would band. Half is spread over
    # all of them, or a thin line would lose its hue.
    common = _half_palette(pixels[::_PALETTE_SAMPLE_STRIDE], Image.Quantize.MEDIANCUT)
    spread = _half_palette(colours, Image.Quantize.MAXCOVERAGE)
    palette = np.concatenate([common, spread])

    rgb = colours.view(np.uint8).reshape(-1, 4)[:, 2::-1]  # Qt's bytes are blue, green, red, alpha
    # ‖colour − entry‖², less the ‖colour‖² that all entries share.
    distances = (palette**2).sum(axis=1) - 2 * (rgb @ palette.T)
    nearest_entries = distances.argmin(axis=1).astype(np.uint8)
    frame = Image.fromarray(nearest_entries[colour_of_pixel].reshape(image.height(), -1))
    frame.putpalette(palette.astype(np.uint8).tobytes())
    return frame


def _half_palette(pixels: Indices, method: "Image.Quantize") -> Floats:
    """(n, 3) red, green and blue that stand for these 32-bit pixels."""
    from PIL import Image

    strip = Image.frombytes("RGB", (len(pixels), 1), pixels.tobytes(), "raw", "BGRX")
    channels = strip.quantize(_HALF_PALETTE, method).getpalette() or []
    return np.array(channels, dtype=float).reshape(-1, 3)


def encode_gif(frames: Sequence["Image.Image"], milliseconds: int = 0) -> bytes:
    """A looping GIF. Each frame lasts `milliseconds`, or else a time that suits their count."""
    frame_ms = milliseconds or int(np.clip(_GIF_MS // len(frames), _MIN_FRAME_MS, _MAX_FRAME_MS))
    durations = [frame_ms] * (len(frames) - 1) + [_LAST_FRAME_MS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
