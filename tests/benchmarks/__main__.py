"""Times Fit Explorer beside its peers. The window's parts need a screen of 1600×900 or more."""

import argparse
import os
import platform
import secrets
import subprocess
import sys
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

from tests.benchmarks.row import HEADINGS

# Each part's heading, module and function.
PARTS = {
    "solver": ("The SVM solver", "solver", "rows"),
    "models": ("The other models, from Python", "models", "rows"),
    "logistic": ("A first logistic fit", "models", "logistic_rows"),
    "validation": ("Cross-validation", "validation", "rows"),
    "command": ("The command line", "command_line", "rows"),
    "homework": ("Marking and handouts", "command_line", "homework_rows"),
    "tables": ("Reading tables", "tables", "rows"),
    "mouse": ("Mouse to pixels", "mouse", "rows"),
    "drags": ("Dragging a point", "frames", "drag_rows"),
    "views": ("Dragging a point beside each view", "frames", "view_rows"),
    "training": ("Runs, comparisons and the lift", "frames", "training_rows"),
    "gestures": ("Other gestures", "frames", "gesture_rows"),
    "stage": ("A lesson on the stage", "teaching", "stage_rows"),
    "stalls": ("The longest block of the window's thread", "stalls", "rows"),
    "lessons": ("The longest block in lessons", "teaching", "stall_rows"),
    "takeover": ("An edit taking over from a running fit", "takeover", "rows"),
    "launch": ("Launch and rest", "launch", "rows"),
    "endurance": ("A long session", "endurance", "rows"),
}
_PACKAGES = ["numpy", "PySide6-Essentials", "pyqtgraph", "scikit-learn"]


def processor_name():
    cpu_info = Path("/proc/cpuinfo")
    if cpu_info.exists():
        for line in cpu_info.read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(": ")[2]
    return platform.processor()


def hardware():
    versions = ", ".join(f"{package} {version(package)}" for package in _PACKAGES)
    return (
        f"{processor_name()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}. "
        f"Python {platform.python_version()}, {versions}."
    )


def run_part(part, options):
    """Prints the part's table, and returns whether every answer agreed."""
    title, module, function = PARTS[part]
    if part != "solver":  # as in the app; the solver's part leaves its peers every core
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
    rows = getattr(import_module(f"tests.benchmarks.{module}"), function)
    print(f"### {title}\n")
    if options.markdown:
        print(f"| {' | '.join(HEADINGS)} |\n|---|--:|---|--:|---|---|")
    all_agree = True
    # The solver's long form takes minutes, and has a command of its own.
    for row in rows(options.seed, quick=options.quick or part == "solver"):
        print(f"| {' | '.join(row.cells)} |" if options.markdown else row, flush=True)
        all_agree &= row.agrees
    print(flush=True)
    return all_agree


def run_part_in_subprocess(part, seed, options):
    """So that no part inherits another's imports, threads or memory. Returns whether it passed."""
    command = [sys.executable, "-m", __package__, part, "--in-process", f"--seed={seed}"]
    if options.quick:
        command.append("--quick")
    if options.markdown:
        command.append("--markdown")
    return subprocess.call(command) == 0


def parse_options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="fewer sizes and repeats")
    parser.add_argument("--markdown", action="store_true", help="print Markdown tables")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    seeds = parser.add_mutually_exclusive_group()
    seeds.add_argument("--seed", type=int, default=0)
    seeds.add_argument("--fresh", action="store_true", help="draw a new seed")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}")
    return options


def main():
    options = parse_options()
    if options.in_process:
        return 0 if run_part(options.parts[0], options) else 1
    seed = secrets.randbelow(10**6) if options.fresh else options.seed
    start = time.monotonic()
    parts = options.parts or PARTS
    failed = [part for part in parts if not run_part_in_subprocess(part, seed, options)]
    seconds = time.monotonic() - start
    load = psutil.getloadavg()[1]
    print(hardware())
    print(f"Seed {seed}. The run took {seconds:.0f} s, at a load average of {load:.1f}.")
    return f"These parts failed or disagreed: {', '.join(failed)}." if failed else 0


sys.exit(main())
