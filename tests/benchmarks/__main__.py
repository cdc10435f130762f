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

from tests.benchmarks.rows import HEADINGS

# Each part's heading, module and function.
PARTS = {
    "solver": ("The SVM solver", "solver", "rows"),
    "models": ("The other models, from Python", "models", "rows"),
    "command": ("The command line", "command", "rows"),
    "tables": ("Reading tables", "tables", "rows"),
    "drags": ("Dragging a point", "live", "drags"),
    "gestures": ("Other gestures", "live", "gestures"),
    "stalls": ("The longest block of the window's thread", "stalls", "rows"),
    "launch": ("Launch and rest", "launch", "rows"),
    "endurance": ("A long sitting", "endurance", "rows"),
}


def hardware():
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    packages = "numpy", "PySide6-Essentials", "pyqtgraph", "scikit-learn"
    return (
        f"{next(names, platform.processor())}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}. "
        f"Python {platform.python_version()}, {', '.join(f'{p} {version(p)}' for p in packages)}."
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
    agreed = True
    # The solver's long form takes minutes, and has a command of its own.
    for row in rows(options.seed, options.quick or part == "solver"):
        print(f"| {' | '.join(row.cells)} |" if options.markdown else row, flush=True)
        agreed &= row.agrees
    print(flush=True)
    return agreed


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="fewer sizes and repeats")
    parser.add_argument("--markdown", action="store_true", help="print tables for the docs")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    seeds = parser.add_mutually_exclusive_group()
    seeds.add_argument("--seed", type=int, default=0)
    seeds.add_argument("--fresh", action="store_true", help="draw a new seed")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}")
    if options.here:
        return not run_part(options.parts[0], options)
    seed, began = secrets.randbelow(10**6) if options.fresh else options.seed, time.monotonic()
    flags = [f"--seed={seed}", *["--quick"] * options.quick, *["--markdown"] * options.markdown]
    # A process a part, so that none inherits another's imports, threads or memory.
    failed = [
        part
        for part in options.parts or PARTS
        if subprocess.call([sys.executable, "-m", __package__, part, "--here", *flags])
    ]
    took, load = time.monotonic() - began, psutil.getloadavg()[1]
    print(f"{hardware()}\nSeed {seed}. The run took {took:.0f} s, at a load average of {load:.1f}.")
    return f"These parts failed or disagreed: {', '.join(failed)}." if failed else 0


sys.exit(main())
