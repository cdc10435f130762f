"""A descent as a plain loop, for "Copy as Python"."""

from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.script import design_script, imports_script, weights_script
from explorer.maths.bowl import loss_scale

_UPDATES = {
    "gd": "    w = w - rate * gradient\n",
    "momentum": "    m = {momentum!r} * m + gradient\n    w = w - rate * m\n",
    "adam": (
        "    m = 0.9 * m + 0.1 * gradient\n"
        "    v = 0.999 * v + 0.001 * gradient**2\n"
        "    w = w - rate * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)\n"
    ),
}


def descent_script(fit: DescentFit) -> str:
    lab, draws = fit.lab, fit.run.draws
    scale = loss_scale(lab.loss, draws.size if draws else len(fit.problem.targets))
    if draws:
        before = ""
        gradient = (
            f"    if (t - 1) % {draws.stretch} == 0:  # each stretch of steps has its own stream\n"
            f"        stream = np.random.default_rng([{lab.seed}, (t - 1) // {draws.stretch}])\n"
            f"        batches = iter(stream.integers(len(y), size={draws.stretch, draws.size}))\n"
            "    rows = next(batches)\n"
            "    errors = X[rows] @ w - y[rows]\n"
            f"    gradient = 2 * {scale!r} * (errors @ X[rows] + len(rows) / len(y) * ridge * w)\n"
        )
        after = "w = np.mean(path[1:] or path, axis=0)  # SGD's answer is its average\n"
    else:
        before = "gram = X.T @ X\nmoments = X.T @ y\n"
        gradient = f"    gradient = 2 * {scale!r} * (gram @ w - moments + ridge * w)\n"
        after = ""
    decay = " / np.sqrt(t)" if lab.decay else ""
    return (
        f"{imports_script(fit.problem)}{design_script(fit.problem)}{before}"
        f"w, m, v = np.array({fit.mine.tolist()}), 0, 0\n"
        "path = [w]\n"
        f"for t in range(1, {fit.last_step} + 1):\n"
        f"    rate = {fit.rates[lab.method]!r}{decay}\n"
        f"{gradient}"
        f"{_UPDATES.get(lab.method, _UPDATES['gd']).format(momentum=lab.momentum)}"
        "    path.append(w)\n"
        f"{after}"
        "predicted = X @ w\n"
        f"{weights_script(fit.problem)}"
        'print("weights", weights)\n'
    )
