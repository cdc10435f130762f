"""The lines of NumPy that set up a least-squares problem, for "Copy as Python"."""

from explorer.labs.squares.problem import Problem


def inputs_script(problem: Problem) -> str:
    text = "x, y = xy[:, :1], xy[:, 1]\n" if problem.on_height else "x, y = xy, values\n"
    if problem.scaled:
        centre, spread = problem.scaling.centre.tolist(), problem.scaling.spread.tolist()
        text += f"x = (x - {centre}) / {spread}  # so the weights are in scaled units\n"
    return text


def design_script(problem: Problem) -> str:
    return (
        f"{inputs_script(problem)}"
        f"powers = np.array({problem.features.powers.tolist()})\n"
        "X = np.prod(x[:, None, :] ** powers, axis=2)  # a row a point\n"
        f"ridge = {problem.ridge!r} * (powers.sum(axis=1) > 0)  # never on the intercept\n"
    )


def least_squares_script(problem: Problem) -> str:
    full = problem.best.rank == len(problem.features)
    return design_script(problem) + (
        "A, b = np.vstack([X, np.diag(np.sqrt(ridge))]), np.concatenate([y, 0 * ridge])\n"
        + (
            "size = np.linalg.norm(A, axis=0)  # columns of equal length lose fewer digits\n"
            "weights = np.linalg.lstsq(A / size, b, rcond=1e-15)[0] / size\n"
            if full
            else "weights = np.linalg.lstsq(A, b)[0]  # the shortest of many\n"
        )
        + "predicted = X @ weights\n"
        'print("weights", weights, "squared error", np.sum((y - predicted) ** 2))\n'
    )


MEMORISER = """\
rows = np.unique(x, axis=0, return_inverse=True)[1].ravel()
predicted = (np.bincount(rows, y) / np.bincount(rows))[rows]  # and 0 anywhere else
print("squared error", np.sum((y - predicted) ** 2))
"""


def kernel_script(problem: Problem, sigma2: float) -> str:
    return inputs_script(problem) + (
        f"K = np.exp(-((x[:, None] - x) ** 2).sum(axis=2) / (2 * {sigma2!r}))\n"
        f"border = np.full((len(x), 1), {float(problem.features.intercept)})  # the intercept\n"
        f"A = np.block([[K + {problem.ridge!r} * np.eye(len(x)), border], [border.T, 0]])\n"
        "*alpha, bias = np.linalg.lstsq(A, np.append(y, 0))[0]\n"
        "predicted = K @ alpha + bias\n"
        'print("squared error", np.sum((y - predicted) ** 2))\n'
    )
