"""Starting and ending the program: the import path, output, Ctrl+C and the system's libraries."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from explorer.core import qt_libraries
from explorer.core.errors import InputError

ROOT = Path(__file__).parents[2]
FIT = ["fit", "regression", "two.csv"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "two.csv").write_text("x,y\n1,2\n2,3\n")
    return tmp_path


def start(words, folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    return subprocess.Popen(
        [sys.executable, "-m", "explorer", *words],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": ""} | variables,
        stdout=stdout,
        stderr=stderr,
        encoding="utf-8",
    )


def plant_modules(folder):
    for name in ("random", "argparse", "numpy", "json", "hashlib", "ctypes", "msvcrt"):
        (folder / f"{name}.py").write_text(f"raise SystemExit('ran {name}.py')")


def test_no_module_is_imported_from_the_users_folder(folder):
    plant_modules(folder)
    process = start(FIT, folder)
    output, errors = process.communicate()
    assert (process.returncode, errors) == (0, "")
    assert "Status" in output


@pytest.mark.parametrize("place", [".", "elsewhere"])
def test_run_py_imports_nothing_from_the_users_folder(folder, place):
    """Its set-up is skipped, and this Python stands in for that of .venv."""
    clone = folder / place
    shutil.copytree(ROOT / "explorer", clone / "explorer")
    script = (ROOT / "run.py").read_text("utf-8")
    skip = f"PYTHON = {sys.executable!r}\ninstall_project = str\nif __name__ =="
    (clone / "run.py").write_text(script.replace("if __name__ ==", skip), "utf-8")
    plant_modules(folder)
    done = subprocess.run(
        [sys.executable, clone / "run.py", *FIT],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Status" in done.stdout


def test_redirected_output_is_utf_8_whatever_the_code_page(folder):
    output, _ = start(FIT, folder, PYTHONIOENCODING="cp1252").communicate()
    assert "Σ" in output


@on_linux
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("words", [FIT, [*FIT, "--json"], ["lessons"]])
def test_a_full_disk_is_one_line_and_a_failure(folder, words, unbuffered):
    with Path("/dev/full").open("w") as full:
        process = start(words, folder, stdout=full, PYTHONUNBUFFERED=unbuffered)
    _, errors = process.communicate()
    assert process.returncode == 2
    assert errors == "fit-explorer: The output is incomplete: No space left on device.\n"


@on_linux
@pytest.mark.parametrize("words", [["--version"], ["fit", "--help"], ["fit", "svm", "absent.csv"]])
def test_the_exit_code_holds_when_not_even_the_message_fits(folder, words):
    with Path("/dev/full").open("w") as full:
        assert start(words, folder, stdout=full, stderr=full).wait() == 2


@on_linux
@pytest.mark.parametrize("words", [["fit", "svm", "slow"], ["render", "slow", "-o", "a.png"]])
def test_ctrl_c_is_one_line(folder, words):
    os.mkfifo(folder / "slow")
    # A job in the background inherits an ignored SIGINT, unless its parent handles the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start(words, folder)
    signal.signal(signal.SIGINT, previous)
    with (folder / "slow").open("w"):  # returns once the command is reading
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, "fit-explorer: Interrupted.\n")


@on_linux
@pytest.mark.parametrize(
    ("variables", "absent", "asked_for"),
    [
        ("WAYLAND_DISPLAY=w DISPLAY=:0", "xcb-cursor", None),
        ("WAYLAND_DISPLAY=w DISPLAY=:0", "wayland-cursor", None),
        ("WAYLAND_DISPLAY=w DISPLAY=:0", "-cursor", "libwayland-cursor0"),
        ("WAYLAND_DISPLAY=w", "wayland-cursor", "libwayland-cursor0"),
        ("DISPLAY=:0", "-cursor", "libxcb-cursor0"),
        ("WAYLAND_DISPLAY=w DISPLAY=:0 QT_QPA_PLATFORM=xcb", "xcb-cursor", "libxcb-cursor0"),
        ("WAYLAND_DISPLAY=w DISPLAY=:0 QT_QPA_PLATFORM=wayland;xcb", "xcb-cursor", None),
        ("QT_QPA_PLATFORM=offscreen", "-cursor", None),
    ],
)
def test_a_window_needs_the_libraries_of_one_platform(monkeypatch, variables, absent, asked_for):
    monkeypatch.setattr(os, "environ", dict(pair.split("=") for pair in variables.split()))
    monkeypatch.setattr(qt_libraries, "_loads", lambda library: absent not in library)
    assert qt_libraries.missing_for_window() == ([asked_for] if asked_for else [])
    if asked_for:
        with pytest.raises(InputError, match=f"apt install {asked_for}$"):
            qt_libraries.require_qt_libraries(window=True)
    else:
        qt_libraries.require_qt_libraries(window=True)


@on_linux
def test_ctrl_c_ends_the_command_even_where_a_library_swallows_exceptions():
    code = """
import signal
from explorer.cli import lessons, main

def run(words):
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        return 0

lessons.run = run
signal.signal(signal.SIGINT, signal.default_int_handler)
main(["lessons"])
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "fit-explorer: Interrupted.\n")


def test_fitting_a_table_imports_only_its_own_lab(tmp_path):
    (table := tmp_path / "line.csv").write_text("x,y\n0,1\n1,3\n2,4\n")
    code = f"""
import sys
from explorer.cli import main

main(["fit", "regression", {str(table)!r}])
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    modules = set(done.stdout.decode().split())
    assert "explorer.labs.regression" in modules
    assert not modules & {"explorer.labs.classification", "explorer.files.scenes", "PySide6"}
