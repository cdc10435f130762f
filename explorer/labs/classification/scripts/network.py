"""Scripts for the network."""

from collections.abc import Iterator

from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.scripts.recipes import (
    MOST_WORK,
    Recipe,
    by_class,
    literal,
    script,
)
from explorer.maths import network


def network_script(fit: ClassifierFit) -> str:
    trained = [model.training.values for model in fit.models]
    source = f"""
# Training again would take long, or let rounding lead to another valley.
# So these are the trained weights.
{by_class("weights", fit, trained)}

{_forward(fit)}

def scores(x, signs, positive):
    return forward(np.array(weights[positive]), standardised(x))[1]
"""
    return script(fit, _training_recipes(fit), Recipe(source, tolerance=0.0))


def _forward(fit: ClassifierFit) -> str:
    hidden = fit.lab.hidden
    scaling = fit.model.scaling
    return f'''
def standardised(x):
    x = (x - {literal(scaling.centre)}) / {literal(scaling.spread)}
    return np.column_stack([np.ones(len(x)), x])


def forward(w, X):
    """w holds each unit's bias and two weights, then the output's bias and weights."""
    units = np.tanh(X @ w[:{3 * hidden}].reshape({hidden}, 3).T)
    return units, w[{3 * hidden}] + units @ w[{3 * hidden + 1}:]
'''


def _training_recipes(fit: ClassifierFit) -> Iterator[Recipe]:
    hidden = fit.lab.hidden
    start = network.first_values(hidden, 2, fit.lab.seed)
    if fit.scores.size * len(start) ** 2 * network.ROUNDS > MOST_WORK:
        return
    source = f'''
# The problem is not convex, so the answer depends on these random first weights.
start = {literal(start)}

{_forward(fit)}

def scores(x, signs, positive):
    """Lower sum(log-loss) + ridge / 2 * |weights|^2 by Levenberg-Marquardt steps."""
    X = standardised(x)
    w = np.array(start)
    ridge = np.full(len(w), {float(fit.lab.ridge)!r})
    ridge[:{3 * hidden + 1}:3] = 0  # the biases are not penalised

    def objective(w):
        return np.logaddexp(0, -signs * forward(w, X)[1]).sum() + ridge @ w**2 / 2

    damping = {network.FIRST_DAMPING!r} * (len(x) + 1)
    for _ in range({network.ROUNDS}):
        units, f = forward(w, X)
        through = (1 - units**2) * w[{3 * hidden + 1}:]
        first_layer = (through[:, :, None] * X[:, None]).reshape(len(x), -1)
        J = np.column_stack([first_layer, np.ones(len(x)), units])  # each score's gradient
        wrong = np.exp(-np.logaddexp(0, signs * f))  # the probability of the other class
        downhill = J.T @ (signs * wrong) - ridge * w
        curvature = (J.T * wrong * (1 - wrong)) @ J
        for _ in range({network.TRIALS}):
            step = np.linalg.solve(curvature + np.diag(ridge + damping), downhill)
            if objective(w + step) < objective(w):
                w += step
                damping = max(damping / 2, {network.LEAST_DAMPING!r})
                break
            damping *= 4
        else:
            break
    return forward(w, X)[1]
'''
    yield Recipe(source, tolerance=0.0)
