"""The system libraries that Qt needs on Linux. run.py uses this too, so it needs no packages."""

import ctypes
import os
import sys

from explorer.limits import InputError

# Library -> the Debian package that holds it.
_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def missing_packages(window: bool) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    needed = _DRAWING | _WINDOW if window else _DRAWING
    return [package for library, package in needed.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_qt_libraries(window: bool) -> None:
    """Qt would abort without saying which library it lacks, or that there is no display."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_x11 = window and platform in ("", "xcb") and sys.platform.startswith("linux")
    if missing := missing_packages(on_x11 and bool(os.environ.get("DISPLAY"))):
        raise InputError(
            "Qt needs system libraries that are missing. On Debian or Ubuntu, run:\n"
            f"  sudo apt install {' '.join(missing)}"
        )
    if on_x11 and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise InputError("There is no display for a window. `fit` and `render` work without one.")
