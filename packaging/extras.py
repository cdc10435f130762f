"""Files that are made for the bundle: icons, and the licences that only it needs."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from contents import Entry
from layout import ICON, SYSTEM, WORK, BuildError
from pack import LICENCES


def icon() -> str:
    from PIL import Image
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(WORK / "icon.png"))
    path = WORK / ("icon.icns" if SYSTEM == "macos" else "icon.ico")
    Image.open(WORK / "icon.png").save(path)
    return str(path)


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*"):
            return path.read_text("utf-8")
    raise BuildError("This Python has no licence file, and the bundle must include it.")


def _debian_copyrights(libraries: list[Path]) -> list[str]:
    patterns = [f"*/{path.resolve().name}" for path in libraries]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    packages = sorted({line.split(":")[0] for line in owners.splitlines()})
    files = [Path("/usr/share/doc", package, "copyright") for package in packages]
    return [f"== {f.parent.name} ==\n\n{f.read_text('utf-8')}" for f in files if f.exists()]


def _system_licences(binaries: list[Entry]) -> str:
    libraries = [
        Path(source)
        for place, source, kind in binaries
        if kind == "BINARY" and "site-packages" not in source and "python" not in place.lower()
    ]
    names = "\n".join(sorted(f"  {path.name}" for path in libraries))
    parts = [f"These libraries come unchanged from the system that built the app:\n\n{names}"]
    if shutil.which("dpkg-query"):
        common = Path("/usr/share/common-licenses")
        parts += _debian_copyrights(libraries)
        parts += [(common / name).read_text("utf-8") for name in ("LGPL-2.1", "GPL-2")]
    return "\n\n".join(parts)


def licences(binaries: list[Entry]) -> list[Entry]:
    """Write every notice into one file, and return those that About does not have yet."""
    from explorer.ui.about import notices

    added = {"Python": _python_licence(), "System libraries": _system_licences(binaries)}
    sections = [f"{title}\n{'=' * 79}\n\n{text}" for title, text in (notices() | added).items()]
    LICENCES.write_text("\n\n\n".join(sections), "utf-8")
    entries = []
    for title, text in added.items():
        path = WORK / f"{title}-licence.txt"
        path.write_text(text, "utf-8")
        entries.append((str(Path("explorer/ui/licences", path.name)), str(path), "DATA"))
    return entries
