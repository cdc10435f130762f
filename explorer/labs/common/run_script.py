"""The loop of any descent, for "Copy as Python"."""

from explorer.labs.common.methods import Method, UpdateRule
from explorer.maths.descent import Run


def loop_script(rule: UpdateRule, run: Run, rate: float, gradient: str, *, averages: bool) -> str:
    """It starts from `w`, and leaves the answer there and the iterates in `path`.

    `gradient` is indented source that sets `g`. For SGD, it has the batch in `rows`.
    """
    decay = " / np.sqrt(t)" if rule.decay else ""
    answer = "w = np.mean(path[1:] or path, axis=0)  # SGD's answer is its average\n"
    return (
        "m, v = 0, 0\n"
        "path = [w]\n"
        f"for t in range(1, {len(run.path) - 1} + 1):\n"
        f"    rate = {rate!r}{decay}\n"
        f"{_batch_script(run)}"
        f"{gradient}"
        f"{_update_script(rule.method, rule.momentum)}"
        "    path.append(w)\n"
        f"{answer if averages else ''}"
    )


def _batch_script(run: Run) -> str:
    """It draws the very batches that the app did."""
    sampler = run.sampler
    if sampler is None:
        return ""
    stretch = sampler.stretch
    return (
        f"    if (t - 1) % {stretch} == 0:  # each stretch of steps has its own stream\n"
        f"        stream = np.random.default_rng([{sampler.seed}, (t - 1) // {stretch}])\n"
        f"        batches = iter(stream.integers(len(xy), size={stretch, sampler.size}))\n"
        "    rows = next(batches)\n"
    )


def _update_script(method: Method, momentum: float) -> str:
    if method == "momentum":
        return f"    m = {momentum!r} * m + g\n    w = w - rate * m\n"
    if method == "adam":
        return (
            "    m = 0.9 * m + 0.1 * g\n"
            "    v = 0.999 * v + 0.001 * g**2\n"
            "    w = w - rate * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)\n"
        )
    return "    w = w - rate * g\n"
