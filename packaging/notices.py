"""The bundle's licence notices. Each file is traced to its owner, and one with no notice fails."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from contents import Entry
from layout import HERE, ROOT, SYSTEM, WORK, BuildError
from pack import LICENCES

from explorer.ui.dialogs import about

Notices = dict[str, str]  # title -> text

TEXTS = HERE / "licences"
_QT_WHEELS = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
_QT_LIBRARY = re.compile(r"(lib)?(q|pyside|shiboken)", re.IGNORECASE)
# Python's licence for Windows holds Microsoft's terms for these.
_MICROSOFT_RUNTIME = re.compile(r"vcruntime|msvcp|concrt", re.IGNORECASE)
_APACHE_IS_ENOUGH = re.compile(r"([\w.-]+ +OR +)*Apache-2\.0( +OR +[\w.-]+)*")


def _text(name: str) -> str:
    return (TEXTS / f"{name}.txt").read_text("utf-8")


def _missing(what: object) -> BuildError:
    return BuildError(f"The bundle has no licence notice for {what}.")


def _python_notice() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*"):
            return f"{path.read_text('utf-8')}\n\n{_text('Python-incorporated')}"
    raise _missing("Python")


def _is_pythons(path: Path) -> bool:
    if path.name == "base_library.zip" or path.name.startswith("libpython"):
        return True
    # On Linux, Python's prefix may be /usr, which holds everyone's libraries.
    home = sysconfig.get_path("stdlib") if SYSTEM == "linux" else sys.base_prefix
    return path.is_relative_to(Path(home).resolve())


def _debian_copyright(library: Path) -> Path:
    if shutil.which("dpkg-query"):
        # dpkg may know /usr/lib/… as /lib/…
        query = ["dpkg-query", "-S", f"*{str(library).removeprefix('/usr')}"]
        package = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
        if package and (path := Path("/usr/share/doc", package, "copyright")).exists():
            return path
    raise _missing(f"{library}, which is not from Python, a wheel or a Debian package")


def _system_notice(libraries: list[Path]) -> str:
    names = "\n".join(sorted(f"  {path.name}" for path in libraries))
    parts = [f"These libraries come unchanged from the system that built the app:\n\n{names}"]
    for path in sorted({_debian_copyright(library) for library in libraries}):
        parts.append(f"== {path.parent.name} ==\n\n{path.read_text('utf-8')}")
    cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "\n".join(parts)))
    for path in map(Path, sorted(cited)):
        if path.exists():
            parts.append(f"== {path} ==\n\n{path.read_text('utf-8')}")
    return "\n\n".join(parts)


def crate_notice(crate: dict) -> str:
    """For one component of a CycloneDX bill of materials."""
    terms = " AND ".join(licence["expression"] for licence in crate.get("licenses", []))
    heading = f"== {crate['name']} {crate['version']} ({terms}) ==\n{crate.get('author', '')}"
    if (TEXTS / "crates" / f"{crate['name']}.txt").exists():
        return f"{heading.strip()}\n\n{_text('crates/' + crate['name'])}"
    if _APACHE_IS_ENOUGH.fullmatch(terms):
        return heading.strip()
    raise _missing(f"the Rust crate {crate['name']} ({terms}). Add it to {TEXTS / 'crates'}")


def _rust_notice(wheel: metadata.Distribution) -> str:
    bills = [path for path in wheel.files if path.match("sboms/*.cyclonedx.json")]
    if not bills:
        raise _missing(f"the Rust crates in {wheel.name}, whose wheel does not list them")
    crates = json.loads(bills[0].read_text("utf-8"))["components"]
    parts = [
        f"{wheel.name} holds Rust's standard library and the crates below. Those with no terms of\n"
        "their own here are used under the Apache License 2.0, which is at the end."
    ]
    parts += [crate_notice(crate) for crate in crates if crate.get("scope") != "excluded"]
    return "\n\n".join([*parts, _text("Apache-2.0")])


def _qt_notices(binaries: list[Path]) -> Notices:
    found = {"Code in Qt": _text("Qt-embedded")}
    for path in binaries:
        if path.name.startswith(("libicu", "icu")):
            found["ICU"] = _text("ICU")
        elif not (_QT_LIBRARY.match(path.name) or "plugins" in path.parts):
            raise _missing(f"{path.name}, which came with Qt")
    return found


def _wheel_notices(wheel: metadata.Distribution, files: list[Path], known: Notices) -> Notices:
    text = known.get(wheel.name) or about.licence_of(wheel)
    if not text:
        raise _missing(f"{wheel.name}, whose wheel has no licence file")
    found = {wheel.name: text}
    if "Generator: maturin" in (wheel.read_text("WHEEL") or ""):
        found[f"Crates in {wheel.name}"] = _rust_notice(wheel)
    loose = []
    for path in files:
        if path.parent.name.endswith((".libs", ".dylibs")):
            stem = re.match(r"(?:lib)?([a-z]*)", path.name.lower())[1]
            if stem not in text.lower():
                raise _missing(f"{path.name}, which came with {wheel.name}")
        elif about.LICENCE_FILE.search(path.name) and ".dist-info" not in str(path):
            loose.append(f"== {path.name} ==\n\n{path.read_text('utf-8')}")
    if loose:
        found[f"Data in {wheel.name}"] = "\n\n".join(loose)
    return found


def _owners() -> dict[Path, metadata.Distribution]:
    wheels = metadata.distributions(path=[sysconfig.get_path("purelib")])
    return {Path(path.locate()).resolve(): wheel for wheel in wheels for path in wheel.files or ()}


def needed(entries: list[Entry], known: Notices) -> Notices:
    """The notices that these files need, besides the known ones."""
    owners = _owners()
    by_wheel: dict[metadata.Distribution, list[Path]] = {}
    qt_binaries = []
    system_libraries = []
    for _, source, kind in entries:
        if kind == "SYMLINK" or source in (None, "-"):  # a link or a namespace package has no text
            continue
        path = Path(source).resolve()
        if path.suffix in (".otf", ".ttf") and not path.name.startswith(tuple(known)):
            raise _missing(f"the font {path.name}")
        if _MICROSOFT_RUNTIME.match(path.name):
            continue
        if wheel := owners.get(path):
            if not _QT_WHEELS.match(wheel.name):
                by_wheel.setdefault(wheel, []).append(path)
            elif kind == "BINARY":
                qt_binaries.append(path)
        elif not (_is_pythons(path) or {ROOT / "explorer", HERE} & set(path.parents)):
            system_libraries.append(path)

    found = {"Python": _python_notice()} | _qt_notices(qt_binaries)
    for wheel, files in by_wheel.items():
        found |= _wheel_notices(wheel, files, known)
    if system_libraries:
        found["System libraries"] = _system_notice(system_libraries)
    return {title: text for title, text in found.items() if title not in known}


def write(entries: list[Entry]) -> list[Entry]:
    """Write every notice into one file, and return as entries those that About lacks."""
    known = about.notices()
    added = needed(entries, known)
    sections = [f"{title}\n{'=' * 79}\n\n{text}" for title, text in (known | added).items()]
    LICENCES.write_text("\n\n\n".join(sections), "utf-8")
    files = []
    for title, text in added.items():
        path = WORK / f"{title}{about.SUFFIX}"
        path.write_text(text, "utf-8")
        files.append((str(Path("explorer/ui/licences", path.name)), str(path), "DATA"))
    return files
