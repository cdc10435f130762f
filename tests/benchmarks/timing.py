"""Wall-clock times, in milliseconds."""

import statistics
import time
from typing import Any, NamedTuple


class Timing(NamedTuple):
    ms: float
    result: Any  # of the last call


def ms_since(start):
    return 1000 * (time.perf_counter() - start)


def timed(work, repeats=1):
    """The median time of several calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(ms_since(start))
    return Timing(statistics.median(times), result)


def side_by_side(ours, peer, repeats=1):
    """A median Timing for each. They take turns, so that a busy moment falls on both alike."""
    rounds = [(timed(ours), timed(peer)) for _ in range(repeats)]
    return [
        Timing(statistics.median(timing.ms for timing in timings), timings[-1].result)
        for timings in zip(*rounds, strict=True)
    ]
