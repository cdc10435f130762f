"""A descent as a plain loop, for "Copy as Python"."""

from explorer.labs.common.run_script import loop_script
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.script import (
    design_script,
    imports_script,
    polynomial_model_script,
    weights_script,
)
from explorer.maths.bowl import loss_scale


def descent_script(fit: DescentFit) -> str:
    problem = fit.problem
    sampler = fit.run.sampler
    if sampler:
        scale = loss_scale(problem.loss, sampler.size)
        setup = ""
        gradient = (
            "    errors = X[rows] @ w - y[rows]\n"
            f"    g = 2 * {scale!r} * (errors @ X[rows] + len(rows) / len(y) * ridge * w)\n"
        )
    else:
        scale = loss_scale(problem.loss, len(problem.targets))
        setup = "gram = X.T @ X\nmoments = X.T @ y\n"
        gradient = f"    g = 2 * {scale!r} * (gram @ w - moments + ridge * w)\n"
    rule = fit.lab.rule_for(fit.lab.method)
    return (
        f"{imports_script(problem)}{design_script(problem)}{setup}"
        f"w = np.array({fit.my_weights.tolist()})\n"
        f"{loop_script(rule, fit.run, fit.rate, gradient, averages=bool(sampler))}"
        "predicted = X @ w\n"
        f"{weights_script(problem)}{polynomial_model_script(problem)}"
        'print("weights", weights)\n'
    )
