"""Two pieces of work timed turn about, so that a busy moment falls on both alike."""

import statistics
import time


def side_by_side(ours, peer, repeats):
    """For each, the median time in milliseconds and the last result."""
    times, results = ([], []), [None, None]
    for _ in range(repeats):
        for side, work in enumerate((ours, peer)):
            began = time.perf_counter()
            results[side] = work()
            times[side].append(1000 * (time.perf_counter() - began))
    return zip(map(statistics.median, times), results, strict=True)
