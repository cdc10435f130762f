"""Starting up, and what the app costs while nothing happens."""

import contextlib
import statistics
import tempfile
import time

import psutil

from tests.benchmarks.row import Row
from tests.benchmarks.subprocesses import start_python
from tests.benchmarks.timing import ms_since

_START_UP_SECONDS = 2.5  # for the work that follows the first frame to end
_IDLE_SECONDS = 3


def with_children(process):
    return [process, *process.children(recursive=True)]


def megabytes(processes):
    """Resident memory. Libraries that the processes share count once for each."""
    return sum(process.memory_info().rss for process in processes) / 1e6


def processor_ms(processes):
    times = [process.cpu_times() for process in processes]
    return 1000 * sum(each.user + each.system for each in times)


@contextlib.contextmanager
def launch(folder, target):
    """Gives the milliseconds until the window was usable, and its process."""
    start = time.perf_counter()
    with start_python(folder, "-m", "tests.benchmarks.launch_target", target) as child:
        try:
            if child.stdout.readline().strip() != "usable":
                raise RuntimeError(f"The {target} window did not open.")
            yield ms_since(start), psutil.Process(child.pid)
        finally:
            child.kill()  # the worker goes when its pipe closes


def _launch_row(folder, repeats):
    times = {"app": [], "bare": []}
    for _ in range(1 + repeats):  # the first launch of each only writes its bytecode
        for target in times:
            with launch(folder, target) as (ms, _):
                times[target].append(ms)
                time.sleep(0.2)
    ours = statistics.median(times["app"][1:])
    peer = statistics.median(times["bare"][1:])
    return Row("launch to a usable window", ours, peer, "bare plot", goal=1.2)


def _idle_rows(folder):
    with launch(folder, "app") as (_, process):
        time.sleep(_START_UP_SECONDS)
        processes = with_children(process)
        memory = megabytes(processes)
        yield Row("memory at start, all processes", memory, 250, "limit", unit="MB", goal=1)
        before = processor_ms(processes)
        time.sleep(_IDLE_SECONDS)
        name = f"processor time in {_IDLE_SECONDS} idle seconds"
        yield Row(name, processor_ms(processes) - before, 10, "one clock tick", goal=1)


def rows(seed, quick):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield _launch_row(folder, repeats=3 if quick else 7)
        yield from _idle_rows(folder)
