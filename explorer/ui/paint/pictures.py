"""A page as PNG, SVG or PDF, and a row of pages as an animated GIF."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.core.errors import InputError
from explorer.core.report import Report
from explorer.core.settings import Number
from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.ui.paint.page import SLIDE, Page

STILL_SUFFIXES = (".png", ".svg", ".pdf")
_FRAMES = 40
_GIF_SCALE = 0.75


def _paint(page: Page, report: Report, device: QPaintDevice, scale: float = 1.0) -> None:
    painter = QPainter(device)
    try:
        painter.scale(scale, scale)
        page.paint(painter, report)
    finally:
        painter.end()


def image_of(page: Page, report: Report, scale: float = 1.5) -> QImage:
    image = QImage((SLIDE.size() * scale).toSize(), QImage.Format.Format_RGB32)
    _paint(page, report, image, scale)
    return image


def still(page: Page, report: Report, suffix: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image_of(page, report).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first version that can clip
        drawing.setOutputDevice(buffer)
        drawing.setViewBox(SLIDE)
        drawing.setTitle("Fit Explorer")
        drawing.setDescription(page.scene.lab.help)
        _paint(page, report, drawing)
        # A viewer without Inter needs a font that is no wider, or the text would overrun.
        return bytes(buffer.data().data()).replace(b'family="Inter,', b'family="Inter,Arial,')
    else:
        paper = QPdfWriter(buffer)
        paper.setResolution(96)
        paper.setPageSize(QPageSize(QSizeF(SLIDE.size() * 0.75), QPageSize.Unit.Point))
        paper.setPageMargins(QMarginsF())
        _paint(page, report, paper)
    return bytes(buffer.data().data())


def sweepable(scene: Scene) -> dict[str, Number[Any]]:
    settings = scene.lab.settings().items()
    return {k: s for k, s in settings if type(s) is Number and s.when(scene.lab) and not s.needs}


def animation(page: Page, report: Report, sweep: str = "") -> list[Page]:
    """The descent step by step, or one setting across its slider."""
    scene = page.scene
    if not sweep:
        if not report.steps:
            raise InputError("Only a descent plays by itself. Choose a setting to sweep.")
        early = np.arange(min(report.steps, _FRAMES // 2) + 1)
        steps = np.union1d(early, np.geomspace(early[-1], report.steps, _FRAMES // 2).round())
        return [replace(page, scene=scene.with_view(playhead=int(step))) for step in steps]
    if sweep not in sweepable(scene):
        raise InputError(f"The settings to sweep here are: {', '.join(sweepable(scene))}.")
    setting, hint = sweepable(scene)[sweep], report.hints.get(sweep)
    ends = setting.slider_ends(hint.spans if hint else ())
    values = (np.geomspace if setting.log else np.linspace)(*ends, _FRAMES)
    values = np.unique(values.round() if setting.whole else values).clip(setting.low, setting.high)
    step = page.step or Step(scene)
    # The answer stays while it is hidden, since that is what keeps the numbers off the page.
    answer = step.answer * step.hides(page.revealed)
    step = replace(step, caption=f"{setting.label} = {{{sweep}}}", question="", answer=answer)
    scene = scene.with_settings(hint.keeps if hint else {})
    return [
        replace(page, scene=scene.with_settings({sweep: value}), step=step)
        for value in values.tolist()
    ]


def gif_frame(image: QImage) -> Any:
    """Half the palette goes to the common colours, or the shading would band, and half is spread
    over all of them, or a thin line would lose its hue.
    """
    from PIL import Image

    pixels = np.frombuffer(image.constBits(), np.uint32)
    used, places = np.unique(pixels, return_inverse=True)
    halves = ((pixels[::7], Image.Quantize.MEDIANCUT), (used, Image.Quantize.MAXCOVERAGE))
    strips = (Image.frombytes("RGB", (len(p), 1), p.tobytes(), "raw", "BGRX") for p, _ in halves)
    found = (s.quantize(127, how).getpalette() for s, (_, how) in zip(strips, halves, strict=True))
    palette = np.concatenate([np.reshape(half or [], (-1, 3)) for half in found]).astype(float)
    colours = used.view(np.uint8).reshape(-1, 4)[:, 2::-1]
    nearest = ((palette**2).sum(axis=1) - 2 * (colours @ palette.T)).argmin(axis=1)
    frame = Image.fromarray(nearest.astype(np.uint8)[places].reshape(image.height(), -1))
    frame.putpalette(palette.astype(np.uint8).tobytes())
    return frame


def frame_of(page: Page, report: Report) -> Any:
    return gif_frame(image_of(page, report, _GIF_SCALE))


def gif(frames: Sequence[Any], milliseconds: int = 0) -> bytes:
    pause = milliseconds or int(np.clip(5000 // len(frames), 100, 600))
    out, waits = io.BytesIO(), [pause] * (len(frames) - 1) + [1500]
    frames[0].save(out, "GIF", save_all=True, append_images=frames[1:], duration=waits, loop=0)
    return out.getvalue()
