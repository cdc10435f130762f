"""A descent as a plain loop, for "Copy as Python"."""

from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.settings import DescentSettings
from explorer.labs.least_squares.script import design_script, imports_script, weights_script
from explorer.maths.bowl import loss_scale
from explorer.maths.descent import BatchSampler


def descent_script(fit: DescentFit) -> str:
    problem = fit.problem
    sampler = fit.run.sampler
    if sampler:
        setup = ""
        gradient = _batch_gradient_script(fit.lab, sampler)
        answer = "w = np.mean(path[1:] or path, axis=0)  # SGD's answer is its average\n"
    else:
        scale = loss_scale(problem.loss, len(problem.targets))
        setup = "gram = X.T @ X\nmoments = X.T @ y\n"
        gradient = f"    gradient = 2 * {scale!r} * (gram @ w - moments + ridge * w)\n"
        answer = ""
    decay = " / np.sqrt(t)" if fit.lab.decay else ""
    return (
        f"{imports_script(problem)}{design_script(problem)}{setup}"
        f"w, m, v = np.array({fit.my_weights.tolist()}), 0, 0\n"
        "path = [w]\n"
        f"for t in range(1, {fit.last_step} + 1):\n"
        f"    rate = {fit.rate!r}{decay}\n"
        f"{gradient}"
        f"{_update_script(fit.lab)}"
        "    path.append(w)\n"
        f"{answer}"
        "predicted = X @ w\n"
        f"{weights_script(problem)}"
        'print("weights", weights)\n'
    )


def _batch_gradient_script(lab: DescentSettings, sampler: BatchSampler) -> str:
    """It draws the very batches that the app did."""
    scale = loss_scale(lab.loss, sampler.size)
    return (
        f"    if (t - 1) % {sampler.stretch} == 0:  # each stretch of steps has its own stream\n"
        f"        stream = np.random.default_rng([{lab.seed}, (t - 1) // {sampler.stretch}])\n"
        f"        batches = iter(stream.integers(len(y), size={sampler.stretch, sampler.size}))\n"
        "    rows = next(batches)\n"
        "    errors = X[rows] @ w - y[rows]\n"
        f"    gradient = 2 * {scale!r} * (errors @ X[rows] + len(rows) / len(y) * ridge * w)\n"
    )


def _update_script(lab: DescentSettings) -> str:
    if lab.method == "momentum":
        return f"    m = {lab.momentum!r} * m + gradient\n    w = w - rate * m\n"
    if lab.method == "adam":
        return (
            "    m = 0.9 * m + 0.1 * gradient\n"
            "    v = 0.999 * v + 0.001 * gradient**2\n"
            "    w = w - rate * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)\n"
        )
    return "    w = w - rate * gradient\n"
