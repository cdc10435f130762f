"""The lines of NumPy that set up and solve a least-squares problem, for "Copy as Python"."""

import math

import numpy as np

from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.qr import upper_factor

_WELL_CONDITIONED = 1e6  # up to this condition number, floats keep enough digits of a solution
_NEGLIGIBLE = 1e-11  # a singular value below this share of the largest is a dependence
_SPARE_DIGITS = 30


def _data_script(problem: LeastSquaresProblem) -> str:
    return "x, y = xy[:, :1], xy[:, 1]\n" if problem.on_height else "x, y = xy, values\n"


def _scaling_script(problem: LeastSquaresProblem, convert: str = "np.array") -> str:
    if not problem.scaled:
        return ""
    return (
        f"centre = {convert}({problem.scaling.centre.tolist()})\n"
        f"spread = {convert}({problem.scaling.spread.tolist()})\n"
        "x = (x - centre) / spread\n"
    )


def inputs_script(problem: LeastSquaresProblem) -> str:
    return _data_script(problem) + _scaling_script(problem)


def _powers_script(problem: LeastSquaresProblem) -> str:
    return f"powers = np.array({problem.features.powers.tolist()})\n"


def design_script(problem: LeastSquaresProblem) -> str:
    return (
        f"{inputs_script(problem)}{_powers_script(problem)}"
        "X = np.prod(x[:, None, :] ** powers, axis=2)  # a row a point\n"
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


def imports_script(problem: LeastSquaresProblem) -> str:
    return "import math\n\n" if problem.scaled else ""


def least_squares_script(problem: LeastSquaresProblem) -> str:
    solving = _float_script(problem) if _floats_suffice(problem) else _decimal_script(problem)
    return (
        f"{imports_script(problem)}{solving}"
        'print("weights", weights, "squared error", np.sum((y - predicted) ** 2))\n'
    )


def _is_unique(problem: LeastSquaresProblem) -> bool:
    return bool(problem.ridge) or problem.best.rank == len(problem.features)


def _shortest(problem: LeastSquaresProblem) -> str:
    return "the shortest of many" + (", in scaled units" if problem.scaled else "")


@np.errstate(all="ignore")
def _floats_suffice(problem: LeastSquaresProblem) -> bool:
    features = problem.features
    # The squares of the features must neither overflow nor vanish.
    reach = features.reach(problem.inputs)
    if not ((reach > 1e-140) & (reach < 1e140)).all():
        return False
    penalty = np.diag(math.sqrt(problem.ridge) * features.penalised)
    upper = upper_factor(np.vstack([problem.design, penalty]))
    unique = _is_unique(problem)
    if unique:
        upper = upper / np.linalg.norm(upper, axis=0)
    if not np.isfinite(upper).all():
        return False
    values = np.linalg.svd(upper, compute_uv=False)
    rank = len(features) if unique else problem.best.rank
    well_conditioned = values[0] < _WELL_CONDITIONED * values[rank - 1]
    return bool(well_conditioned and (values[rank:] < _NEGLIGIBLE * values[0]).all())


def _float_script(problem: LeastSquaresProblem) -> str:
    if _is_unique(problem):
        solving = (
            "A = np.vstack([X, np.diag(np.sqrt(ridge))])\n"
            "b = np.concatenate([y, 0 * ridge])\n"
            "size = np.linalg.norm(A, axis=0)  # columns of equal length lose fewer digits\n"
            "w = np.linalg.lstsq(A / size, b)[0] / size\n"
        )
    else:
        solving = f"w = np.linalg.lstsq(X, y, rcond={_NEGLIGIBLE})[0]  # {_shortest(problem)}\n"
    return f"{design_script(problem)}{solving}predicted = X @ w\n{weights_script(problem)}"


def _decimal_script(problem: LeastSquaresProblem) -> str:
    digits = _digits_lost(problem) + _SPARE_DIGITS
    vanishing = ""
    if not _is_unique(problem):
        vanishing = f'ridge += Decimal("1e-{digits}")  # a vanishing ridge picks '
        vanishing += f"{_shortest(problem)}\n"
        digits *= 3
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
        f"{vanishing}"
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
    )


def _digits_lost(problem: LeastSquaresProblem) -> int:
    """A generous bound on what the normal equations cancel, from the inputs' sizes and gaps."""
    decades = 1.0
    for column in problem.inputs.T:
        size = float(np.abs(column).max()) or 1.0
        gaps = np.diff(np.unique(column))
        gap = float(np.median(gaps)) if len(gaps) else size
        decades = max(decades, 1 + abs(math.log10(size)) + math.log10(size) - math.log10(gap))
    for_ridge = max(-math.log10(problem.ridge), 0) if problem.ridge else 0
    return math.ceil(2 * problem.features.degree * decades + for_ridge)


MEMORISER = """\
rows = np.unique(x, axis=0, return_inverse=True)[1].ravel()
predicted = (np.bincount(rows, y) / np.bincount(rows))[rows]  # and 0 anywhere else
print("squared error", np.sum((y - predicted) ** 2))
"""


def kernel_script(problem: LeastSquaresProblem, sigma2: float, ridge: float) -> str:
    if problem.features.intercept:
        solving = (
            "# A @ alpha + bias = y, where alpha sums to 0.\n"
            "ones = np.ones(len(y))\n"
            "for_y, for_ones = np.linalg.solve(A, np.column_stack([y - y.mean(), ones])).T\n"
            "shift = for_y.sum() / for_ones.sum()\n"
            "alpha = for_y - shift * for_ones\n"
            "bias = y.mean() + shift\n"
        )
    else:
        solving = "alpha = np.linalg.solve(A, y)\nbias = 0\n"
    return (
        f"{inputs_script(problem)}"
        f"K = np.exp(-((x[:, None] - x) ** 2).sum(axis=2) / (2 * {sigma2!r}))\n"
        f"A = K + {ridge!r} * np.eye(len(x))\n"
        f"{solving}"
        "predicted = K @ alpha + bias\n"
        'print("squared error", np.sum((y - predicted) ** 2))\n'
    )
