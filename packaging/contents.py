"""What the bundle leaves out. Entries are PyInstaller's: (place in the bundle, source, kind)."""

import re
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("_ssl", "curses", "readline", "setuptools", "sqlite3", "ssl", "tkinter"),
    *(f"PIL.{name}" for name in ("_avif", "_imagingcms", "_imagingft", "_imagingtk", "_webp")),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "UiTools")),
]
_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\."
    r"|iconengines/|styles/|imageformats/(lib)?qsvg\."
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/"
)
# Every system has these, and an older copy would break its newer libraries.
_THE_SYSTEMS_OWN = re.compile(r"libstdc\+\+\.so|libgcc_s\.so|ucrtbase\.dll|api-ms-win-")


def _plugin(place: str) -> str:
    return PurePath(place).as_posix().partition("/plugins/")[2]


def wanted(entries: Iterable[Entry]) -> list[Entry]:
    return [
        (place, source, kind)
        for place, source, kind in entries
        if (not _plugin(place) or _PLUGINS.match(_plugin(place)))
        and not _THE_SYSTEMS_OWN.match(place)
        and not place.endswith(".qm")
        and not {"peegee", "sboms"} & set(PurePath(place).parts)
    ]


def linked(binaries: list[Entry], imports: Callable[[str], Iterable[str]]) -> list[Entry]:
    """Python, its modules, Qt's plug-ins, and only those libraries that they load."""
    waiting = [
        (place, source, kind)
        for place, source, kind in binaries
        if kind == "EXTENSION" or _plugin(place) or re.match(r"(lib)?python3", place)
    ]
    kept = set()
    while waiting:
        if (entry := waiting.pop()) not in kept:
            kept.add(entry)
            names = {PurePath(name).name.lower() for name in imports(entry[1])}
            waiting += [other for other in binaries if PurePath(other[0]).name.lower() in names]
    return [entry for entry in binaries if entry in kept]


def without_broken_links(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    places = {place for place, _, _ in entries + others}
    return [entry for entry in entries if entry[2] != "SYMLINK" or entry[1] in places]


def stripped(entry: Entry, folder: Path) -> Entry:
    """Python and its modules without debugging symbols. `strip` can break a wheel's libraries."""
    place, source, kind = entry
    if not (kind == "EXTENSION" or place.startswith("libpython")):
        return entry
    copy = folder / place
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-debug", "-o", copy, source], check=True)
    worthwhile = copy.stat().st_size < 0.9 * Path(source).stat().st_size
    return (place, str(copy), kind) if worthwhile else entry
