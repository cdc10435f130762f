"""The system libraries that Qt needs on Linux. run.py uses this too, so it needs no packages."""

import ctypes
import os
import sys

from explorer.core.errors import InputError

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
_X11 = {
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
_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
_PLATFORMS = {"xcb": _X11, "wayland": _WAYLAND}  # by the names of Qt's platform plug-ins


def missing_packages(*platforms: str) -> list[str]:
    """What Qt lacks to draw at all, and to open a window on each of these platforms."""
    if sys.platform != "linux":
        return []
    needed = dict(_DRAWING)
    for platform in platforms:
        needed |= _PLATFORMS.get(platform, {})
    return [package for library, package in needed.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _usable_platforms() -> list[str]:
    """The platforms that Qt will try, in its order, less those that have no display."""
    wanted = os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb"
    # Asked for by name, Wayland tries its default socket even if no variable names one.
    on_wayland = os.environ.get("WAYLAND_DISPLAY") or wanted == "wayland"
    has_display = {"wayland": on_wayland, "xcb": os.environ.get("DISPLAY")}
    names = [entry.partition(":")[0] for entry in wanted.split(";")]
    return [name for name in names if has_display.get(name, True)]


def missing_for_window() -> list[str]:
    """Nothing if any platform can start, and otherwise what Qt's first choice lacks."""
    lacking = []
    for platform in _usable_platforms():
        if not (missing := missing_packages(platform)):
            return []
        lacking.append(missing)
    return lacking[0] if lacking else missing_packages()


def require_qt_libraries(window: bool) -> None:
    """Qt would abort without saying which library it lacks, or that there is no display."""
    if missing := missing_for_window() if window else missing_packages():
        raise InputError(
            "Qt needs system libraries that are missing. On Debian or Ubuntu, run:\n"
            f"  sudo apt install {' '.join(missing)}"
        )
    if window and sys.platform == "linux" and not _usable_platforms():
        raise InputError("There is no display for a window. `fit` and `render` work without one.")
