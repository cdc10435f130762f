"""Where a build reads and writes, and what its products are called."""

import platform
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build" / "standalone"
DIST = ROOT / "dist"
ICON = ROOT / "explorer" / "ui" / "icon.svg"

NAME = "fit-explorer"
TITLE = "Fit Explorer"
VERSION = runpy.run_path(str(ROOT / "explorer" / "__init__.py"))["__version__"]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
RELEASE = f"{NAME}-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
APP = DIST / (f"{TITLE}.app" if SYSTEM == "macos" else NAME)
MINIMUM_MACOS = "14.0"  # what the wheels of Qt 6.12 need

# Within the app. Windows needs two programs: one that prints, and one that opens no console.
COMMAND, WINDOW = {
    "linux": (NAME, NAME),
    "windows": (f"{NAME}.exe", f"{TITLE}.exe"),
    "macos": (f"Contents/MacOS/{NAME}",) * 2,
}[SYSTEM]


class BuildError(Exception):
    """A failure whose message says all that the builder needs."""
