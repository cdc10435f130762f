"""Record the README's animation from the real window: python -m assets.record [FILE]"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from explorer.maths.numerics.arrays import Floats
from explorer.samples import generate
from explorer.ui.app import application, keep_settings_in
from explorer.ui.pages.gif import encode_gif, gif_frame
from tests.ui.driver import Driver, wait_for

_POINTER_OUTLINE = [(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)]
_FRAMES_PER_DRAG = 16
_REST_MS = 1500
_FRAME_MS = 130


def draw_pointer(image: QImage, tip: QPointF) -> None:
    """A grab of the window leaves the mouse pointer out."""
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.white, 1.5))
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon([tip + QPointF(*corner) for corner in _POINTER_OUTLINE])


def ellipse(start: Floats, axis: tuple[float, float]) -> Floats:
    """A narrow loop from `start` to `start + axis` and back, of shape (frames, 2)."""
    angles = np.linspace(0, 2 * np.pi, _FRAMES_PER_DRAG)[:, None]
    sideways = np.array([axis[1], -axis[0]]) / 5
    return start + (1 - np.cos(angles)) / 2 * axis + np.sin(angles) * sideways


def record_drag(user: Driver, path: Floats) -> Iterator[QImage]:
    wait_for(lambda: user.window.sidebar.form.formula.lines)
    user.press(path[0])
    for position in path:
        user.move(position)
        image = user.window.grab().toImage()
        draw_pointer(image, QPointF(user.canvas.mapTo(user.window, user.pixel(position))))
        yield image
    user.release(path[-1])


def record_run(user: Driver) -> Iterator[QImage]:
    """The early steps change most, so they get most of the frames."""
    wait_for(lambda: user.window.sidebar.form.formula.lines)
    for step in np.geomspace(1, user.session.report.steps, _FRAMES_PER_DRAG):
        user.window.playback.go_to(round(step))
        user.settle()
        yield user.window.grab().toImage()


def record_tour(user: Driver) -> Iterator[QImage]:
    moons = generate("moons", 70, noise=0.3)
    lowest = moons.xy[moons.xy[:, 1].argmin()]
    user.load(moons, "svm", panels=["lift"], kernel="gaussian", c=30, sigma2=0.3, scale=True)
    yield from record_drag(user, ellipse(lowest, (1.2, 3.6)))

    user.load(generate("rings", 120, noise=0.3), "network", method="adam")
    yield from record_run(user)

    line = generate("line", 10, noise=0.3, classes=1)
    rightmost = line.xy[line.xy[:, 0].argmax()]
    path = ellipse(rightmost, (-0.8, -3.0))
    user.load(line, "descent", start=(-1.2, -0.6))
    user.window.playback.go_to(user.session.report.steps)
    yield from record_drag(user, path)
    user.load(line, "projection")
    yield from record_drag(user, path)


def main() -> None:
    output = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("demo.gif")
    application()
    with tempfile.TemporaryDirectory() as folder:
        keep_settings_in(Path(folder))
        user = Driver(Path(folder))
        frames = [gif_frame(image) for image in record_tour(user)]
        user.close()
    output.write_bytes(encode_gif(frames, [_FRAME_MS] * (len(frames) - 1) + [_REST_MS]))


if __name__ == "__main__":
    main()
