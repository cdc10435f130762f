"""The frozen app as files to hand out."""

import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from layout import APP, DIST, HERE, ICON, NAME, RELEASE, SYSTEM, TITLE, VERSION, WORK, BuildError

LICENCES = WORK / "LICENCES.txt"


def archive() -> Path:
    return {"linux": _tarball, "windows": _zip, "macos": _disk_image}[SYSTEM]()


def add_linux_installer(app: Path) -> None:
    shutil.copy(HERE / "linux" / "install.sh", app)
    desktop = app / "_internal" / "desktop"
    shutil.copytree(HERE / "linux", desktop, ignore=shutil.ignore_patterns("install.sh"))
    shutil.copy(ICON, desktop / f"{NAME}.svg")


def _tarball() -> Path:
    shutil.copy(LICENCES, APP)
    add_linux_installer(APP)
    path = DIST / f"{RELEASE}.tar.xz"
    with tarfile.open(path, "w:xz") as tar:
        tar.add(APP, NAME, filter=_readable_by_all)
    return path


def _readable_by_all(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """The builder's account and umask mean nothing on another computer."""
    entry.uid = 0
    entry.gid = 0
    entry.uname = ""
    entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def _zip() -> Path:
    shutil.copy(LICENCES, APP)
    return Path(shutil.make_archive(str(DIST / RELEASE), "zip", DIST, NAME))


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis", path=f"{os.environ['PATH']}{os.pathsep}{usual}"):
        return found
    raise BuildError(
        "The installer needs NSIS. Run `winget install NSIS.NSIS`, or pass --no-installer."
    )


def windows_installer() -> Path:
    path = DIST / f"{RELEASE}-setup.exe"
    values = {"APP": APP, "ICON": WORK / "icon.ico", "VERSION": VERSION, "OUT": path}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis(), "-V2", "-WX", *defines, HERE / "installer.nsi"], check=True)
    return path


def _disk_image() -> Path:
    path = DIST / f"{RELEASE}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ditto", APP, Path(folder, APP.name)], check=True)
        shutil.copy(LICENCES, folder)
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-volname", TITLE, "-srcfolder", folder, "-format", "ULMO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, path], check=True)
    return path


def unpack(path: Path, folder: Path) -> None:
    if SYSTEM == "linux":
        subprocess.run(["tar", "-xf", path, "-C", folder], check=True)
    elif SYSTEM == "windows":
        shutil.unpack_archive(path, folder)
    else:
        volume = WORK / "volume"
        subprocess.run(["hdiutil", "attach", "-nobrowse", "-mountpoint", volume, path], check=True)
        try:
            subprocess.run(["ditto", volume / APP.name, folder / APP.name], check=True)
        finally:
            subprocess.run(["hdiutil", "detach", "-force", volume], check=True)
