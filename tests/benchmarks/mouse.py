"""Mouse to pixels, from outside: an XTEST motion goes in, and Xvfb's memory is watched.

It starts an Xvfb of its own, on a free display unless BENCHMARK_DISPLAY names one, such as :7.
"""

import contextlib
import ctypes
import ctypes.util
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.bare_plot import WINDOW_SIZE
from tests.benchmarks.row import SpeedupRow
from tests.benchmarks.subprocesses import start_python
from tests.benchmarks.timing import ms_since

GOALS = {1000: 7, 10_000: 45}  # by the number of points
_MOVE_PIXELS = 12
_IGNORED_PIXELS = 60  # round the point, which follows the mouse before any fit does
_ROW_STEP = 4  # so that watching takes little of the processor
_POLL_SECONDS = 0.0003
_REST_SECONDS = 0.15  # between moves
_TIMEOUT_MS = 30_000


class Mouse:
    def __init__(self, display_name):
        self._xlib = ctypes.CDLL(ctypes.util.find_library("X11"))
        self._xtest = ctypes.CDLL(ctypes.util.find_library("Xtst"))
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(display_name.encode()))

    def move(self, x, y):
        self._xtest.XTestFakeMotionEvent(self._display, 0, x, y, 0)
        self._xlib.XFlush(self._display)

    def set_button(self, *, down):
        self._xtest.XTestFakeButtonEvent(self._display, 1, down, 0)
        self._xlib.XFlush(self._display)


@contextlib.contextmanager
def own_screen(folder):
    """Gives its mouse, and its pixels as a live array. Windows then open there."""
    width, height = WINDOW_SIZE
    command = ["Xvfb", *os.environ.get("BENCHMARK_DISPLAY", "").split(), "-displayfd", "1"]
    command += ["-screen", "0", f"{width}x{height}x24", "-fbdir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            os.environ["QT_QPA_PLATFORM"] = "xcb"
            mouse = Mouse(os.environ["DISPLAY"])
            path = Path(folder, "Xvfb_screen0")
            header_size = path.stat().st_size - 4 * width * height
            yield mouse, np.memmap(path, np.uint32, "r", header_size, (height, width))
        finally:
            server.terminate()


def _move_times(mouse, screen, target, moves):
    x, y = target["point"]
    left, top, right, bottom = target["plot"]
    watched_part = np.s_[top:bottom:_ROW_STEP, left:right]
    rows, columns = np.ogrid[watched_part]
    is_far = np.hypot(columns - x, rows - y) > _IGNORED_PIXELS
    watched = screen[watched_part]
    mouse.move(x, y)
    time.sleep(_REST_SECONDS)
    mouse.set_button(down=True)
    for move in range(moves):
        time.sleep(_REST_SECONDS)
        before = watched.copy()
        start = time.perf_counter()
        mouse.move(x, y + _MOVE_PIXELS * (-1) ** move)
        while not ((watched != before) & is_far).any():
            if ms_since(start) > _TIMEOUT_MS:
                raise TimeoutError("The fit never moved.")
            time.sleep(_POLL_SECONDS)
        yield ms_since(start)
    mouse.set_button(down=False)


def rows(seed, quick):
    if not shutil.which("Xvfb") or not ctypes.util.find_library("Xtst"):
        print("This part needs Xvfb and libXtst.")
        return
    with tempfile.TemporaryDirectory() as folder, own_screen(folder) as (mouse, screen):

        def median_ms(name, count, moves):
            module = "tests.benchmarks.mouse_target"
            with start_python(folder, "-m", module, name, count, seed) as child:
                try:
                    target = json.loads(child.stdout.readline())
                    _, *times = _move_times(mouse, screen, target, 1 + moves)
                    return statistics.median(times), target["name"]
                finally:
                    child.kill()

        for count, goal in GOALS.items():
            ours, _ = median_ms("app", count, moves=10 if quick else 30)
            peer, name = median_ms("stock", count, moves=3 if quick else 7)
            yield SpeedupRow(f"Gaussian SVM, {count:,} cloud", ours, peer, name, goal=goal)
