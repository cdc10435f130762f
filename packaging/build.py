"""Build, pack and smoke-test the standalone app for this system. Needs Python 3.11 or newer."""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pack
import smoke
from layout import APP, DIST, HERE, ROOT, SYSTEM, WORK, BuildError

LINUX_FOLDER_BYTES = 200 * 2**20
LINUX_ARCHIVE_BYTES = 60 * 10**6


def require_tools(installer: bool) -> None:
    if SYSTEM == "windows" and installer:
        pack.makensis()
    if SYSTEM != "linux":
        return
    sys.path.append(str(ROOT))
    from explorer.core.qt_libraries import missing_packages

    tools = {"objdump": "binutils", "xz": "xz-utils"}
    if "DISPLAY" not in os.environ:
        tools |= {"xvfb-run": "xvfb", "xauth": "xauth"}
    missing = [package for tool, package in tools.items() if not shutil.which(tool)]
    if missing := missing + missing_packages("xcb", "wayland"):
        raise BuildError(
            "The build needs system packages. On Debian or Ubuntu, run:\n"
            f"  sudo apt install {' '.join(missing)}"
        )


def environment() -> Path:
    """A Python with the app's pinned libraries and no others, so that nothing else is bundled."""
    folder = WORK / "venv"
    venv.create(folder, clear=True, with_pip=True, symlinks=SYSTEM != "windows")
    python = folder / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["package"]
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile", "-c", "constraints.txt"]
    subprocess.run([*install, *wanted], cwd=ROOT, check=True)
    return python


def freeze(python: Path) -> None:
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    places = ["--workpath", WORK, "--distpath", DIST]
    command = [python, "-m", "PyInstaller", *options, *places, HERE / "fit-explorer.spec"]
    subprocess.run(command, cwd=ROOT, check=True)


def check_sizes(packs: list[Path]) -> None:
    folder = sum(path.lstat().st_size for path in APP.rglob("*"))
    print(f"{APP}: {folder / 2**20:.0f} MiB")
    for path in packs:
        print(f"{path}: {path.stat().st_size / 10**6:.1f} MB")
    if SYSTEM == "linux" and (
        folder > LINUX_FOLDER_BYTES or packs[0].stat().st_size > LINUX_ARCHIVE_BYTES
    ):
        raise BuildError(
            f"The folder may take {LINUX_FOLDER_BYTES // 2**20} MiB at most, "
            f"and the archive {LINUX_ARCHIVE_BYTES // 10**6} MB."
        )


def build(installer: bool) -> None:
    require_tools(installer)
    print("Installing the pinned libraries", flush=True)
    python = environment()
    print("Freezing", flush=True)
    freeze(python)
    print("Packing", flush=True)
    packs = [pack.archive()]
    if SYSTEM == "windows" and installer:
        packs.append(pack.windows_installer())
    check_sizes(packs)
    print("Smoke test", flush=True)
    smoke.test_archive(packs[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--no-installer", action="store_true", help="on Windows, make only the zip, without NSIS"
    )
    try:
        build(installer=not parser.parse_args().no_installer)
    except (BuildError, subprocess.SubprocessError) as error:
        sys.exit(f"The build failed. {error}")
