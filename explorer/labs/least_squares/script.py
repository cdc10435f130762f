"""The lines of NumPy that set up and solve a least-squares problem, for "Copy as Python".

Each function returns source code. The pieces share the variables x, y, X, w and predicted.
"""

import math

import numpy as np

from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.qr import qr_factor

_MAX_CONDITION_NUMBER = 1e6  # up to this, floats keep enough digits of a solution
_RANK_TOLERANCE = 1e-11  # a singular value below this share of the largest is a dependence
# The squares of the features must neither vanish nor overflow.
_MIN_FEATURE_SIZE = 1e-140
_MAX_FEATURE_SIZE = 1e140
_SPARE_DIGITS = 30  # what is left of a Decimal after cancellation: more than a float holds


# Setting up, and converting the answer.


def imports_script(problem: LeastSquaresProblem) -> str:
    """The imports that `weights_script` needs."""
    return "import math\n\n" if problem.scaled else ""


def inputs_script(problem: LeastSquaresProblem) -> str:
    """Defines the inputs `x`, in fitted units, and the targets `y`."""
    return _data_script(problem) + _scaling_script(problem, "np.array")


def design_script(problem: LeastSquaresProblem) -> str:
    """As `inputs_script`, and also defines the design `X` and each weight's `ridge`."""
    return (
        f"{inputs_script(problem)}{_powers_script(problem)}"
        "X = np.prod(x[:, None, :] ** powers, axis=2)  # one row per point\n"
        f"ridge = {problem.ridge!r} * (powers.sum(axis=1) > 0)  # never on the intercept\n"
    )


def weights_script(problem: LeastSquaresProblem) -> str:
    """From `w`, in the units that were fitted, to `weights` in the user's."""
    if not problem.scaled:
        return "weights = w\n"
    return (
        "# Back to your units, by expanding each ((x - centre) / spread) ** power.\n"
        "weights = 0 * w\n"
        "for j, power in enumerate(powers.tolist()):\n"
        "    for k, lower in enumerate(powers.tolist()):\n"
        "        weights[k] += w[j] * math.prod(\n"
        "            math.comb(p, q) * math.prod([-c] * (p - q)) / s**p\n"
        "            for p, q, c, s in zip(power, lower, centre, spread)\n"
        "        )\n"
    )


def polynomial_model_script(problem: LeastSquaresProblem) -> str:
    """Defines `model`, from `powers` and `w`."""
    return _model_script(problem, "return np.prod(z[:, None, :] ** powers, axis=2) @ w")


def _model_script(problem: LeastSquaresProblem, *lines: str, precise: bool = False) -> str:
    """Defines `model`. The lines return the predictions for the inputs `z`, in fitted units."""
    width = 1 if problem.predicts_height else 2
    steps = [f"z = np.array(inputs, dtype=float).reshape(-1, {width})"]
    if precise:
        steps.append("z = precise(z)")
    if problem.scaled:
        steps.append("z = (z - centre) / spread")
    return (
        "\n\nclass Model:\n"
        "    def predict(self, inputs):\n"
        '        """Inputs have a row per point, in your own units."""\n'
        + "".join(f"        {line}\n" for line in (*steps, *lines))
        + "\n\nmodel = Model()\n"
    )


def _data_script(problem: LeastSquaresProblem) -> str:
    return "x, y = xy[:, :1], xy[:, 1]\n" if problem.predicts_height else "x, y = xy, values\n"


def _scaling_script(problem: LeastSquaresProblem, convert: str) -> str:
    """`convert` names the script's function that makes an array from a list."""
    if not problem.scaled:
        return ""
    return (
        f"centre = {convert}({problem.scaling.centre.tolist()})\n"
        f"spread = {convert}({problem.scaling.spread.tolist()})\n"
        "x = (x - centre) / spread\n"
    )


def _powers_script(problem: LeastSquaresProblem) -> str:
    return f"powers = np.array({problem.features.powers.tolist()})\n"


# Polynomial least squares.


def least_squares_script(problem: LeastSquaresProblem) -> str:
    """Solves with `np.linalg.lstsq` where that is accurate, and otherwise with Decimals."""
    solution = _float_script(problem) if _floats_suffice(problem) else _decimal_script(problem)
    return (
        f"{imports_script(problem)}{solution}"
        'print("weights", weights, "squared error", np.sum((y - predicted) ** 2))\n'
    )


def _shortest_comment(problem: LeastSquaresProblem) -> str:
    units = ", in scaled units" if problem.scaled else ""
    return f"the shortest of many{units}"


@np.errstate(all="ignore")
def _floats_suffice(problem: LeastSquaresProblem) -> bool:
    """Whether the matrix that `_float_script` solves is well conditioned, with a clear rank."""
    features = problem.features
    sizes = features.max_magnitudes(problem.inputs)
    if not ((sizes > _MIN_FEATURE_SIZE) & (sizes < _MAX_FEATURE_SIZE)).all():
        return False
    penalty = np.diag(math.sqrt(problem.ridge) * features.penalised)
    factor = qr_factor(np.vstack([problem.design, penalty]))
    rank = problem.best.rank
    if problem.has_unique_solution:
        factor = factor / np.linalg.norm(factor, axis=0)
        rank = len(features)
    if not np.isfinite(factor).all():
        return False
    singular_values = np.linalg.svd(factor, compute_uv=False)
    largest = singular_values[0]
    well_conditioned = largest < _MAX_CONDITION_NUMBER * singular_values[rank - 1]
    rank_is_clear = (singular_values[rank:] < _RANK_TOLERANCE * largest).all()
    return bool(well_conditioned and rank_is_clear)


def _float_script(problem: LeastSquaresProblem) -> str:
    if problem.has_unique_solution:
        solution = (
            "A = np.vstack([X, np.diag(np.sqrt(ridge))])\n"
            "b = np.concatenate([y, 0 * ridge])\n"
            "size = np.linalg.norm(A, axis=0)  # columns of equal length lose fewer digits\n"
            "w = np.linalg.lstsq(A / size, b)[0] / size\n"
        )
    else:
        comment = _shortest_comment(problem)
        solution = f"w = np.linalg.lstsq(X, y, rcond={_RANK_TOLERANCE})[0]  # {comment}\n"
    return (
        f"{design_script(problem)}{solution}predicted = X @ w\n"
        f"{weights_script(problem)}{polynomial_model_script(problem)}"
    )


def _decimal_script(problem: LeastSquaresProblem) -> str:
    digits = _digits_lost(problem) + _SPARE_DIGITS
    tiny_ridge = ""
    if not problem.has_unique_solution:
        tiny_ridge = f'ridge += Decimal("1e-{digits}")  # a vanishing ridge picks '
        tiny_ridge += f"{_shortest_comment(problem)}\n"
        digits *= 3  # so that the tiny ridge is not itself lost to rounding
    model = _model_script(
        problem,
        "features = np.prod(np.where(powers > 0, z[:, None, :], Decimal(1)) ** powers, axis=2)",
        "return (features @ w).astype(float)",
        precise=True,
    )
    return (
        "from decimal import Decimal, getcontext\n\n"
        "# These features are too nearly dependent for floats, so work with more digits.\n"
        f"getcontext().prec = {digits}\n"
        "precise = np.frompyfunc(lambda number: Decimal(str(number)), 1, 1)\n"
        f"{_data_script(problem)}"
        "x = precise(x)\n"
        f"{_scaling_script(problem, 'precise')}{_powers_script(problem)}"
        "X = np.prod(np.where(powers > 0, x[:, None, :], Decimal(1)) ** powers, axis=2)\n"
        f"ridge = precise({problem.ridge!r} * (powers.sum(axis=1) > 0))  # never on the intercept\n"
        f"{tiny_ridge}"
        "# The normal equations, solved by Gauss-Jordan elimination.\n"
        "A = np.column_stack([X.T @ X + np.diag(ridge), X.T @ precise(y)])\n"
        "for j in range(len(A)):\n"
        "    row = A[j] / A[j, j]\n"
        "    A -= np.outer(A[:, j], row)\n"
        "    A[j] = row\n"
        "w = A[:, -1]\n"
        "predicted = (X @ w).astype(float)\n"
        f"{weights_script(problem)}"
        "X = X.astype(float)\n"
        "weights = weights.astype(float)\n"
        f"{model}"
    )


def _digits_lost(problem: LeastSquaresProblem) -> int:
    """A generous bound on what the normal equations cancel, from the inputs' sizes and gaps."""
    digits_per_power = 1.0
    for column in problem.inputs.T:
        size = float(np.abs(column).max()) or 1.0
        gaps = np.diff(np.unique(column))
        gap = float(np.median(gaps)) if len(gaps) else size
        log_size = math.log10(size)
        digits_per_power = max(digits_per_power, 1 + abs(log_size) + log_size - math.log10(gap))
    ridge_digits = max(-math.log10(problem.ridge), 0) if problem.ridge else 0
    highest_power = 2 * problem.features.degree  # in XᵀX
    return math.ceil(highest_power * digits_per_power + ridge_digits)


# The other models.


def memoriser_script(problem: LeastSquaresProblem) -> str:
    lookup = "return np.array([remembered.get(tuple(row), 0.0) for row in z])"
    return (
        f"{inputs_script(problem)}"
        "rows = np.unique(x, axis=0, return_inverse=True)[1].ravel()\n"
        "predicted = (np.bincount(rows, y) / np.bincount(rows))[rows]\n"
        "remembered = dict(zip(map(tuple, x), predicted))  # and 0 anywhere else\n"
        f"{_model_script(problem, lookup)}"
        'print("squared error", np.sum((y - predicted) ** 2))\n'
    )


def kernel_script(problem: LeastSquaresProblem, sigma2: float, ridge: float) -> str:
    if problem.features.intercept:
        solution = (
            "# A @ alpha + bias = y, where alpha sums to 0.\n"
            "ones = np.ones(len(y))\n"
            "for_y, for_ones = np.linalg.solve(A, np.column_stack([y - y.mean(), ones])).T\n"
            "shift = for_y.sum() / for_ones.sum()\n"
            "alpha = for_y - shift * for_ones\n"
            "bias = y.mean() + shift\n"
        )
    else:
        solution = "alpha = np.linalg.solve(A, y)\nbias = 0\n"
    model = _model_script(problem, "return np.array([kernel(row) @ alpha + bias for row in z])")
    return (
        f"{inputs_script(problem)}"
        "centres = x\n\n\n"
        "def kernel(point):\n"
        f"    return np.exp(-((point - centres) ** 2).sum(axis=1) / (2 * {sigma2!r}))\n\n\n"
        "K = np.array([kernel(point) for point in x])\n"
        f"A = K + {ridge!r} * np.eye(len(x))\n"
        f"{solution}"
        "predicted = K @ alpha + bias\n"
        f"{model}"
        'print("squared error", np.sum((y - predicted) ** 2))\n'
    )
