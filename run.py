"""Set up Fit Explorer in .venv and run it. Needs only Python 3.11 to 3.15.

python run.py [ARGUMENTS]     the same as `fit-explorer [ARGUMENTS]`
python run.py test [OPTIONS]  run the tests
python run.py benchmark       run the benchmark
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Fit Explorer needs Python 3.11 or later.")
# This folder is often the user's too, and Python would import a random.py from it.
if not sys.flags.safe_path:
    del sys.path[0]

import hashlib
import os
import shutil
import signal
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each task's extra requirements have its name, and this is the module that does it.
TASKS = {"test": "pytest", "benchmark": "tests.benchmarks"}
INTERRUPTED = 130  # what shells report for Ctrl+C


def missing_system_packages(window: bool) -> list[str]:
    sys.path.append(str(ROOT))
    from explorer.core import qt_libraries

    sys.path.pop()
    return qt_libraries.missing_for_window() if window else qt_libraries.missing_packages()


def install_system_libraries(window: bool) -> None:
    if not (missing := missing_system_packages(window)):
        return
    needs = f"Qt needs system libraries that are missing. Debian calls them: {' '.join(missing)}"
    if not shutil.which("apt-get"):
        sys.exit(f"{needs}\nInstall them with your package manager, then run this again.")
    print(needs, file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not (sys.stdin.isatty() and input("Install them with sudo? [y/N] ") in ("y", "Y")):
        sys.exit(f"To install them yourself: sudo apt install {' '.join(missing)}")
    subprocess.run([*sudo, "apt-get", "update", "-qq"], check=True)
    subprocess.run([*sudo, "apt-get", "install", "-y", "-qq", *missing], check=True)


def install_project(extra: str) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    # The last Qt for an older system declares only the Pythons of its day, but its wheels use the
    # stable ABI and run on later ones. Every other version is pinned, so nothing else changes.
    options = ["--quiet", "--ignore-requires-python", "-c", "constraints.txt"]
    install = [str(PYTHON), "-P", "-m", "pip", "install", *options, "-e", project]
    subprocess.run(install, cwd=ROOT, check=True)
    stamp.touch()


def hand_over(command: list[str]) -> int:
    """Run the command in this program's place, so that Ctrl+C and other signals are its own."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. Unlike SIG_IGN, a handler that does nothing is not inherited.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(words: list[str]) -> int:
    task = words[0] if words and words[0] in TASKS else ""
    try:
        install_system_libraries(window=task != "test")
        install_project(task)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed at: {' '.join(map(str, error.cmd))}")
    except OSError as error:
        sys.exit(f"Set-up failed: {error}")
    except (KeyboardInterrupt, EOFError):
        print("Set-up was interrupted. Run this again to finish it.", file=sys.stderr)
        return INTERRUPTED
    if task:
        os.chdir(ROOT)
        return hand_over([str(PYTHON), "-m", TASKS[task], *words[1:]])
    # -P keeps the user's folder off the import path.
    return hand_over([str(PYTHON), "-P", "-m", "explorer", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
