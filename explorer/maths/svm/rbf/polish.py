"""The end of a working-set fit: check it against rounding, and mend it if need be.

Kernel values hold the squares of distances in feature space, so they lose half the digits. With a
huge C, that can make a wrong α look optimal. The fit is then finished by the active-set solver, on
explicit features that keep those digits. At an ordinary C, nothing happens here but the check.
"""

import math
from dataclasses import replace

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import MAX_GAP, Iterate, Pausable, best_intercept
from explorer.maths.svm.explicit.active_set import ActiveSetSolver
from explorer.maths.svm.explicit.feature_matrix import FeatureMatrix
from explorer.maths.svm.rbf.accurate_features import accurate_features
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix

MAX_SCORE_ERROR = 1e-4  # of 1 + |f|. More calls for a polish, and fails a fit that cannot have one.
MARGIN_BAND = 10  # in tolerances: a point this near the margin may really be on it
SAMPLE_SIZE = 400  # of points for the error's estimate, which costs their number cubed


def polish(
    matrix: KernelMatrix, signs: Floats, c: float, iterate: Iterate, kkt_error: float
) -> Pausable[Iterate]:
    """The final iterate, marked optimal if it can be trusted.

    `kkt_error` is how far the scores of `iterate` may miss their conditions.
    """
    score_error = math.inf
    if kkt_error <= iterate.tolerance:
        score_error = _score_error(matrix, signs, c, iterate, kkt_error)
    if score_error > MAX_SCORE_ERROR or kkt_error > MAX_GAP:
        polished = yield from _solve_on_features(matrix, signs, c, iterate.dual_coef)
        if polished is not None:
            return polished
    return replace(iterate, optimal=score_error <= MAX_SCORE_ERROR)


def _score_error(
    matrix: KernelMatrix, signs: Floats, c: float, iterate: Iterate, kkt_error: float
) -> float:
    """About how far any score f would move, over 1 + |f|, if the margin's moved by `kkt_error`."""
    if kkt_error * c * matrix.scale <= MAX_SCORE_ERROR**2:
        return 0.0  # the estimate below is at most about the square root of this
    scores = iterate.raw_scores + best_intercept(signs, iterate.raw_scores)
    on_margin = (np.abs(scores - signs) <= MARGIN_BAND * iterate.tolerance).nonzero()[0]
    on_margin = on_margin[:: 1 + len(on_margin) // SAMPLE_SIZE]
    if len(on_margin) < 2:
        return 0.0
    probes = np.arange(0, len(signs), 1 + len(signs) // SAMPLE_SIZE)

    # Centre both blocks on the margin's mean in feature space, since the intercept follows that.
    margin_block = matrix.block(on_margin, on_margin)
    row_means = margin_block.mean(axis=1, keepdims=True)
    margin_block -= row_means
    margin_block -= margin_block.mean(axis=0)
    probe_block = matrix.block(on_margin, probes) - row_means
    probe_block -= probe_block.mean(axis=0)

    # Along an eigenvector, α moves by the error over the eigenvalue, but never further than C.
    eigenvalues, eigenvectors = np.linalg.eigh(margin_block)
    responses = (eigenvectors.T @ probe_block) / (np.abs(eigenvalues) + kkt_error / c)[:, None]
    relative_responses = np.linalg.norm(responses, axis=0) / (1 + np.abs(scores[probes]))
    return kkt_error * float(relative_responses.max())


def _solve_on_features(
    matrix: KernelMatrix, signs: Floats, c: float, dual_coef: Floats
) -> Pausable[Iterate | None]:
    """The optimum by the active-set solver, or None if that is too large or fails."""
    # A feature adds about C·size² to a score, and a weak eigenvector can magnify that to its square
    # root. So this leaves out only features that move a score by less than MAX_SCORE_ERROR².
    phi = yield from accurate_features(matrix, min_squared_size=MAX_SCORE_ERROR**4 / c)
    if phi is None:
        return None
    solver = ActiveSetSolver(FeatureMatrix(phi), signs, c, max_score_error=MAX_SCORE_ERROR)
    yield from solver.solve(dual_coef)
    if not solver.iterate.optimal:
        return None
    # Its θ weighs those features, and the model's θ weighs Gaussians.
    return replace(solver.iterate, theta=matrix.theta(c * solver.iterate.dual_coef))
