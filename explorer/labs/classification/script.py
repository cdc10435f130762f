"""Writing a classifier's script for "Copy as Python".

No one recipe suits all points. scikit-learn is the most familiar, but it stalls or drifts on
unscaled columns. A short NumPy solver reaches further. Past that, a script holds the weights.

The NumPy recipes are ordinary functions, such as those in each lab's `standalone.py`. The app calls
them to check their scores, and pastes their source into the script, with that of any function they
call. So their only other global name is `np`, and their arguments must be numbers or arrays,
or else a `partial`, which stands for its result on the training inputs.
The user's own Python runs the script, so they keep to what Python 3.9 has.
"""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.model import PolynomialModel
from explorer.labs.classification.one_vs_all import Voting, signs_for
from explorer.labs.classification.standalone import polynomial_scores
from explorer.maths.numerics.arrays import Floats

MAX_WORK = 5e10  # multiplications that a script may take to train: a few seconds
_AGREEMENT = 1e-5  # of 1 + |f|, which leaves room for another computer's rounding
_LINE_LENGTH = 96
_TRAIN_ONE_VS_ALL = "classifiers = [train(x, np.where(classes == k, 1, -1)) for k in positives]"
_SCORE_EACH = """\
def scores(z):
    return np.array([classifier(z) for classifier in classifiers])"""
_MODEL = """\
class Model:
    \"""Inputs have a row per point, in your own units.\"""

    def decision_function(self, inputs):
        \"""The scores, with a row per classifier.\"""
        z = in_fitted_units(inputs)
        return np.hstack([scores(block) for block in np.array_split(z, 1 + len(z) // 1000)])

    def predict(self, inputs):
        \"""The class of each point, as an index into class_names.\"""
        decision = self.decision_function(inputs)
{prediction}


model = Model()
decision = model.decision_function(xy)
predicted = model.predict(xy)
"""

Scorer = Callable[[Floats], Floats]  # from a row of features for each point to its score


@dataclass(frozen=True, eq=False)
class Recipe:
    """One way for a script to get its scores."""

    source: str  # it defines `scores(z)` for any inputs, and holds numbers but never a user's text
    scores: Floats  # what `decision` will be, with shape (models, training points)
    tolerance: float = 0.0  # how far those may be from the optimum's


@dataclass(frozen=True)
class Scheme:
    """The source that turns several classes into two-class problems, and back."""

    problems: str  # it lists what each classifier tells apart
    prediction: str  # it returns each point's class, from `decision`


def write_script(
    fit: AnyClassifierFit, recipes: Iterable[Recipe], scheme: Scheme | None = None
) -> str:
    """With the first recipe that reproduces the fit, or else with the last."""
    scheme = scheme or _one_vs_all(fit)
    for recipe in recipes:
        if _reproduces(recipe, fit):
            break
    prediction = textwrap.indent(scheme.prediction, " " * 8)
    return (
        f"\n{inputs_source(fit)}"
        f"{scheme.problems}\n"
        f"tolerance = {_voting(recipe, fit).tolerance:.2g}  # scores this close are tied\n\n\n"
        f"{recipe.source}\n\n\n"
        f"{_MODEL.format(prediction=prediction)}"
    )


def inputs_source(fit: AnyClassifierFit) -> str:
    """It defines `in_fitted_units(inputs)`, and the training inputs `x` in those units."""
    lines = ["z = np.array(inputs, dtype=float, ndmin=2)"]
    if fit.points.one_feature:
        lines = ["z = np.array(inputs, dtype=float).reshape(len(inputs), -1)[:, [0, 0]]"]
    if fit.lab.scale:
        lines.append(f"z = (z - {fit.scaling.centre.tolist()}) / {fit.scaling.spread.tolist()}")
    if fit.points.one_feature:
        lines.append("z[:, 1] = 0  # there is only one feature")
    body = "".join(f"    {line}\n" for line in lines)
    return f"def in_fitted_units(inputs):\n{body}    return z\n\n\nx = in_fitted_units(xy)\n"


def _reproduces(recipe: Recipe, fit: AnyClassifierFit) -> bool:
    if not np.allclose(recipe.scores, fit.scores, rtol=_AGREEMENT, atol=_AGREEMENT):
        return False
    return np.array_equal(_voting(recipe, fit).winners(recipe.scores), fit.predicted)


def _voting(recipe: Recipe, fit: AnyClassifierFit) -> Voting:
    tolerance = max(recipe.tolerance, *(model.tolerance for model in fit.models))
    return replace(fit.voting, tolerance=2 * tolerance)  # a tie compares two scores


def _one_vs_all(fit: AnyClassifierFit) -> Scheme:
    positives = f"positives = {list(fit.positive_classes)}"
    return Scheme(
        f"{positives}  # each is told from all the other classes", _prediction_source(fit)
    )


def _prediction_source(fit: AnyClassifierFit) -> str:
    if fit.is_binary:
        negative, positive = fit.classes
        threshold = f"{fit.voting.threshold!r} " if fit.voting.threshold else ""
        return f"return np.where(decision[0] >= {threshold}-tolerance, {positive}, {negative})"
    return (
        "tied = decision >= decision.max(axis=0) - tolerance\n"
        "sizes = np.bincount(classes)[positives]  # a tie goes to the class with more points\n"
        "return np.array(positives)[np.where(tied, sizes[:, None], 0).argmax(axis=0)]"
    )


# The three kinds of recipe.


def scikit_learn_recipe(
    fit: AnyClassifierFit, source: str, *, tolerance: float, training: str = _TRAIN_ONE_VS_ALL
) -> Recipe:
    """`source` defines `train(x, signs)`, which returns a function from inputs to scores.

    The app cannot try it, so the caller vouches for it. `training` sets `classifiers`.
    """
    return Recipe(f"{source.strip()}\n\n\n{training}\n\n\n{_SCORE_EACH}", fit.scores, tolerance)


@np.errstate(all="ignore")
def numpy_recipe(
    fit: AnyClassifierFit,
    train: partial[Scorer],
    *,
    features: partial[Floats] | None = None,
    tolerance: float = 0.0,
) -> Recipe:
    """`train(X, signs)` gives a function that scores any X, which is `features(x)`, or else x."""
    calls = [features, train] if features else [train]
    old, new = (call_source(features, name) if features else name for name in ("x", "z"))
    source = (
        f"{definitions(*calls)}\n\n\n"
        "def train(x, signs):\n"
        f"    X = {old}\n"
        f"    score = {call_source(train, 'X, signs')}\n"
        f"    return lambda z: score({new})\n\n\n"
        f"{_TRAIN_ONE_VS_ALL}\n\n\n{_SCORE_EACH}"
    )
    try:
        design = _called(features, fit.inputs) if features else fit.inputs
        labels = fit.training.classes
        scorers = [train(design, signs_for(labels, k)) for k in fit.positive_classes]
        scores = np.array([score(design) for score in scorers])
    except np.linalg.LinAlgError:
        scores = np.full_like(fit.scores, np.nan)
    return Recipe(source, scores, tolerance)


@np.errstate(all="ignore")
def stored_recipe(fit: AnyClassifierFit, score: partial[Floats], *, reason: str = "") -> Recipe:
    """`score(x)` gives every model's scores, from the weights among its keywords."""
    source = (
        f"# {reason or _reason_for_storing(fit)}\n"
        "# So this script holds the weights, and does not train.\n"
        f"{definitions(score)}\n\n\n"
        "def scores(z):\n"
        f"    return {call_source(score, 'z')}"
    )
    return Recipe(source, _called(score, fit.inputs))


def _called(call: partial[Floats], inputs: Floats) -> Floats:
    """Its result for the training inputs, as the script will compute it."""
    return call(
        inputs, **{name: _called(each, inputs) for name, each in _inner_calls(call).items()}
    )


def _inner_calls(call: partial[Any]) -> dict[str, partial[Floats]]:
    return {name: value for name, value in call.keywords.items() if isinstance(value, partial)}


def _reason_for_storing(fit: AnyClassifierFit) -> str:
    if not fit.lab.is_trained:
        return "The weights were set by hand."
    if fit.verdict.status == "separable":
        return "There is no best fit, and every solver would stop somewhere else."
    if fit.verdict.status == "unconverged":
        return "The fit did not converge, and rounding may change even its own scores."
    return "This fit takes more digits, or more time, than a short solver has."


def stored_polynomial_recipe(
    fit: AnyClassifierFit, models: Sequence[PolynomialModel], degree: int
) -> Recipe:
    """The fitted polynomials, about the points' middle or the origin: whichever cancels less."""

    def about(centre: Floats) -> Recipe:
        weights = np.array([model.weights_about(centre) for model in models])
        score = partial(polynomial_scores, degree=degree, centre=centre, weights=weights)
        return stored_recipe(fit, score)

    def largest_error(recipe: Recipe) -> float:
        return float(np.nan_to_num(np.abs(recipe.scores - fit.scores), nan=np.inf).max())

    centred = about(np.median(fit.inputs, axis=0))
    if _reproduces(centred, fit):
        return centred
    return min(centred, about(np.zeros(2)), key=largest_error)


# From a function and its keywords to source code.


def definitions(*calls: partial[Any]) -> str:
    """The source of the functions, and then a variable for each of their keywords."""
    calls = (*(inner for call in calls for inner in _inner_calls(call).values()), *calls)
    functions = [source for call in calls for source in _sources(call.func)]
    keywords = {name: value for call in calls for name, value in call.keywords.items()}
    variables = [assignment(name, value) for name, value in keywords.items()]
    return "\n\n".join([*dict.fromkeys(functions), "\n".join(variables)]).strip()


def call_source(call: partial[Any], arguments: str) -> str:
    """The call, with these first arguments and the variables that `definitions` sets."""
    keywords = [f"{name}={name}" for name in call.keywords]
    return f"{call.func.__name__}({', '.join([arguments, *keywords])})"


def _sources(function: Callable[..., object]) -> list[str]:
    """The source of the functions that this one calls, and then its own."""
    source = inspect.getsource(function)
    module = inspect.getmodule(function)
    sources = []
    for node in ast.walk(ast.parse(source)):
        helper = getattr(module, node.id, None) if isinstance(node, ast.Name) else None
        if inspect.isfunction(helper) and helper is not function:
            sources += _sources(helper)
    return [*sources, source]


def assignment(name: str, value: float | Floats | partial[Floats]) -> str:
    if isinstance(value, partial):
        return f"{name} = {call_source(value, 'x')}"
    literal = repr(np.asarray(value).tolist()).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, np.ndarray):
        literal = f"np.array({literal})"
    return textwrap.fill(
        f"{name} = {literal}", _LINE_LENGTH, subsequent_indent="    ", break_on_hyphens=False
    )
