"""Set up Fit Explorer in .venv and run it. Needs only Python 3.11 or later.

python run.py [ARGUMENTS]     the same as `fit-explorer [ARGUMENTS]`
python run.py test [OPTIONS]  run the tests
python run.py benchmark       run the benchmark
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from explorer.system import missing_packages

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each task's extra requirements have its name, and this is the module that does it.
TASKS = {"test": "pytest", "benchmark": "tests.benchmarks"}


def install_system_libraries(window: bool) -> None:
    if not (missing := missing_packages(window)):
        return
    needs = f"Qt needs system libraries that are missing. Debian calls them: {' '.join(missing)}"
    if not shutil.which("apt-get"):
        sys.exit(f"{needs}\nInstall them with your package manager, then run this again.")
    print(needs)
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
    print("Setting up .venv, which takes a minute the first time.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", project]
    subprocess.run([str(PYTHON), *install], cwd=ROOT, check=True)
    stamp.touch()


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Fit Explorer needs Python 3.11 or later.")
    task = words[0] if words and words[0] in TASKS else ""
    try:
        install_system_libraries(window=task != "test")
        install_project(task)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed at: {' '.join(map(str, error.cmd))}")
    command = [TASKS[task], *words[1:]] if task else ["explorer", *words]
    return subprocess.call([str(PYTHON), "-m", *command], cwd=ROOT if task else None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
