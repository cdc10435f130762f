"""Record the README's animation from the real window: python -m assets.record"""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.samples import generate
from explorer.ui.app import application, keep_settings_in
from explorer.ui.paint import pictures
from tests.ui.driver import Driver, wait_for

_POINTER = [(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)]


def film(user: Driver, way: np.ndarray, frames: list) -> None:
    """Drag a point along the way, taking a frame at each place."""
    wait_for(lambda: user.window.sidebar.form.formula.lines)
    user.press(way[0])
    for at in way:
        user.move(at)
        image = user.window.grab().toImage()
        tip = QPointF(user.canvas.mapTo(user.window, user.pixel(at)))
        with QPainter(image) as painter:  # a grab leaves the mouse pointer out
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.white, 1.5))
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon([tip + QPointF(*corner) for corner in _POINTER])
        frames.append(pictures.gif_frame(image))
    user.release(way[-1])


def loop(start: np.ndarray, reach: tuple[float, float]) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 20)[:, None]
    across = np.array([reach[1], -reach[0]]) / 5
    return start + (1 - np.cos(turn)) / 2 * reach + np.sin(turn) * across


def main() -> None:
    application()
    frames: list = []
    with tempfile.TemporaryDirectory() as folder:
        keep_settings_in(Path(folder))
        user = Driver(Path(folder))
        moons, line = generate("moons", 70, 0.3), generate("line", 10, 0.3)
        user.load(moons, "svm", panels=["surface"], kernel="gaussian", c=30, sigma2=0.9)
        film(user, loop(moons.xy[moons.xy[:, 1].argmin()], (1.2, 3.6)), frames)
        for lab, settings in (("descent", {"start": (-1.2, -0.6)}), ("projection", {})):
            user.load(line, lab, **settings)
            film(user, loop(line.xy[line.xy[:, 0].argmax()], (-0.8, -3.0)), frames)
        user.close()
    Path(__file__).with_name("demo.gif").write_bytes(pictures.gif(frames, 110))


if __name__ == "__main__":
    main()
