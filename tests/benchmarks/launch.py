"""Starting up, and what the app costs while nothing happens."""

import contextlib
import statistics
import tempfile
import time

import psutil

from tests.benchmarks import children
from tests.benchmarks.rows import Row

_IDLE_SECONDS = 3


def family(process):
    return [process, *process.children(recursive=True)]


def megabytes(processes):
    """Resident memory. Libraries that the processes share count once for each."""
    return sum(process.memory_info().rss for process in processes) / 1e6


@contextlib.contextmanager
def launched(folder, which):
    """Gives the milliseconds until the window was usable, and its process."""
    began = time.perf_counter()
    with children.start(folder, "-m", "tests.benchmarks.launched", which) as child:
        try:
            if child.stdout.readline().strip() != "usable":
                raise RuntimeError(f"The {which} window did not open.")
            yield 1000 * (time.perf_counter() - began), psutil.Process(child.pid)
        finally:
            child.kill()  # the worker goes when its pipe closes


def rows(seed, quick):
    times = {"app": [], "bare": []}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for which in [*times] * (4 if quick else 8):
            with launched(folder, which) as (took, _):
                times[which].append(took)
                time.sleep(0.2)
        # The first launch of each wrote its bytecode.
        ours, peer = (statistics.median(found[1:]) for found in times.values())
        yield Row("launch to a usable window", ours, peer, "ms", "bare plot", 1.5, False)
        with launched(folder, "app") as (_, process):
            time.sleep(2.5)
            both = family(process)
            yield Row(
                "memory at start, all processes", megabytes(both), 250, "MB", "limit", 1, False
            )
            before = sum(sum(each.cpu_times()[:2]) for each in both)
            time.sleep(_IDLE_SECONDS)
            used = 1000 * (sum(sum(each.cpu_times()[:2]) for each in both) - before)
            name = f"processor time in {_IDLE_SECONDS} idle seconds"
            yield Row(name, used, 10, "ms", "one clock tick", 1, False)
