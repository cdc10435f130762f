"""Choosing how a script gets its scores.

No one method suits all points. scikit-learn is the most familiar, but it stalls or drifts on
unscaled columns. A few lines of NumPy reach further, and are tried before they are handed out.
Past their reach, a script holds the fitted weights.
"""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.labs.classification.fit import ClassifierFit, signs_for
from explorer.labs.classification.voting import Voting
from explorer.maths.numerics.arrays import Floats

MOST_WORK = 5e10  # multiplications that a script may take to train: a few seconds
_AGREEMENT = 1e-5  # of 1 + |f|. It leaves room for another computer's rounding.
_LINE = 96


@dataclass(frozen=True)
class Recipe:
    """`source` defines `scores(x, signs, positive)`. It holds numbers, and never a user's text."""

    source: str
    tolerance: float  # how far its scores may be from the optimum's
    numpy_only: bool = True


def script(fit: ClassifierFit, training: Iterable[Recipe], stored: Recipe) -> str:
    """The first of the recipes that train which suits this fit, or else the stored weights."""
    recipe = next((recipe for recipe in training if _reproduces(recipe, fit)), stored)
    inputs = "xy"
    if fit.lab.scale:
        inputs = f"(xy - {fit.scaling.centre.tolist()}) / {fit.scaling.spread.tolist()}"
    return (
        f"\n{recipe.source.strip()}\n\n\n"
        f"x = {inputs}\n"
        f"positives = {list(fit.positives)}  # each is told from all the other classes\n"
        "decision = np.array([scores(x, np.where(classes == k, 1, -1), k) for k in positives])\n"
        f"tolerance = {_voting(recipe, fit).tolerance:.2g}  # scores this close are tied\n"
        f"{_prediction(fit)}\n"
        'print("scores", decision)\n'
        'print("predicted", predicted)\n'
    )


def _prediction(fit: ClassifierFit) -> str:
    if len(fit.models) == 1:
        negative, positive = fit.classes
        return f"predicted = np.where(decision[0] >= -tolerance, {positive}, {negative})"
    return (
        "tied = decision >= decision.max(axis=0) - tolerance\n"
        "sizes = np.bincount(classes)[positives]  # a tie goes to the class with more points\n"
        "predicted = np.array(positives)[np.where(tied, sizes[:, None], 0).argmax(axis=0)]"
    )


def _voting(recipe: Recipe, fit: ClassifierFit) -> Voting:
    tolerance = max(recipe.tolerance, fit.voting.tolerance / 2)
    return Voting.of(fit.classes, fit.training.classes, tolerance)


def _reproduces(recipe: Recipe, fit: ClassifierFit) -> bool:
    """The app has no scikit-learn, so such a recipe is taken to give the fit's own scores."""
    scores = _trial_scores(recipe, fit) if recipe.numpy_only else fit.scores
    if not np.allclose(scores, fit.scores, rtol=_AGREEMENT, atol=_AGREEMENT):
        return False
    return np.array_equal(_voting(recipe, fit).winners(scores), fit.predicted)


@np.errstate(all="ignore")
def _trial_scores(recipe: Recipe, fit: ClassifierFit) -> Floats:
    """What the recipe computes, a row a model, or NaN if its equations are singular."""
    defined: dict[str, Any] = {"np": np}
    exec(recipe.source, defined)
    rows = []
    for positive in fit.positives:
        signs = signs_for(fit.training.classes, positive)
        try:
            rows.append(defined["scores"](fit.inputs, signs, positive))
        except np.linalg.LinAlgError:
            return np.full_like(fit.scores, np.nan)
    return np.array(rows)


def literal(values: Any) -> str:
    """Nested lists of numbers as Python, in lines of a readable length."""
    text = repr(np.asarray(values, dtype=float).tolist())
    text = text.replace("nan", "np.nan").replace("inf", "np.inf")
    return textwrap.fill(text, _LINE, subsequent_indent="        ", break_on_hyphens=False)


def by_class(name: str, fit: ClassifierFit, values: Iterable[Any]) -> str:
    """The definition of a dictionary from each positive class to its model's numbers."""
    entries = zip(fit.positives, values, strict=True)
    return f"{name} = {{\n" + "".join(f"    {k}: {literal(v)},\n" for k, v in entries) + "}"


def why_stored(fit: ClassifierFit) -> str:
    """A sentence for a script that holds the weights."""
    if not fit.lab.is_fitted:
        return "The weights were set by hand."
    if fit.verdict.status == "separable":
        return "There is no best fit, and every solver would stop somewhere else."
    if fit.verdict.status == "unconverged":
        return "The fit did not converge, and rounding may change even its own scores."
    return "This fit takes more digits, or more time, than a short solver has."


def stored_polynomial(fit: ClassifierFit, degree: int) -> Recipe:
    """The fitted polynomials, about the points' middle or the origin: whichever cancels less."""
    centred = _polynomial_about(np.median(fit.inputs, axis=0), fit, degree)
    if _reproduces(centred, fit):
        return centred
    plain = _polynomial_about(np.zeros(2), fit, degree)
    return min(centred, plain, key=lambda recipe: _largest_error(recipe, fit))


def _largest_error(recipe: Recipe, fit: ClassifierFit) -> float:
    errors = np.abs(_trial_scores(recipe, fit) - fit.scores)
    return float(np.nan_to_num(errors, nan=np.inf).max())


def _polynomial_about(centre: Floats, fit: ClassifierFit, degree: int) -> Recipe:
    weights = [model.weights_about(centre) for model in fit.models]
    source = f"""
# {why_stored(fit)}
# So these are the fitted weights of 1, x1, x2 and so on, measured from the centre.
{by_class("weights", fit, weights)}
centre = {literal(centre)}


def scores(x, signs, positive):
    x1, x2 = (x - centre).T
    X = np.column_stack([x1 ** (d - j) * x2**j for d in range({degree + 1}) for j in range(d + 1)])
    return X @ weights[positive]
"""
    return Recipe(source, tolerance=0.0)
