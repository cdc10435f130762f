"""Logistic regression: a probability for each class, from a polynomial score."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from explorer import limits, wording
from explorer.figures import Figure, Offer, Readout
from explorer.labs.classify import panels
from explorer.labs.classify.fit import ClassFit
from explorer.labs.classify.lab import LOG_LOSS_FORMULA, PANELS, ClassifierLab
from explorer.labs.lab import Panel, readout, tidy
from explorer.maths.arrays import Floats
from explorer.maths.features import Monomials, Scaling
from explorer.maths.logistic import fit_logistic
from explorer.points import Points
from explorer.settings import Number
from explorer.view import Look


def _user_weights(fit: ClassFit, model: Any) -> Floats:
    return model.features.unscaling(fit.scaling) @ model.weights


def _features(fit: ClassFit, look: Look) -> Figure:
    weights = {"weight": tidy(_user_weights(fit, fit.model), 1e-3)} if "best" in look else {}
    return panels.feature_list(list(fit.model.features.names), weights, panels.one_model_note(fit))


class Logistic(ClassifierLab):
    name = "logistic"
    title = "Logistic"
    help = "Turn a score into the probability of a class."
    simpler = "Try a larger λ or a lower degree."
    richer = "Try a higher degree or a smaller λ."
    ridge = Number(
        "Ridge λ",
        1.0,
        "The price of large weights. It is the same trade-off as an SVM's C, with λ = 1/C.",
        low=0,
        high=1e12,
        slider=(1e-4, 1e4),
        log=True,
        reciprocal="C = 1/λ",
    )
    degree = Number(
        "Degree",
        1,
        "Use every product of the inputs up to this degree as a feature.",
        low=1,
        high=limits.DEGREE,
        slider=(1, 10),
        whole=True,
    )
    front = ("ridge", "degree", "scale", "focus", "reading", "advise_n", "advise_d")
    panels: ClassVar = {
        "sigmoid": Panel("Sigmoid", panels.probabilities, 0.37),
        "losses": Panel("Losses", partial(panels.losses, own="logloss"), 0.37),
        "objective": Panel("Objective", panels.objective),
        "features": Panel("Features", _features),
    } | PANELS
    first_panels = ("sigmoid",)

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        return partial(fit_logistic, features=Monomials(2, self.degree), ridge=self.ridge)

    def verdict(self, models: Sequence[Any]) -> dict[str, Any]:
        if not any(model.separable for model in models):
            return super().verdict(models)
        message = (
            "The classes can be separated, so without λ larger weights always lower the loss "
            "and there is no best fit. This is one moment on the way to infinity."
        )
        return {
            "status": "separable",
            "message": message,
            "offer": Offer("Set λ = 1", {"ridge": 1}),
        }

    def terms(self, fit: ClassFit) -> list[tuple[str, float]]:
        loss, penalty = fit.model.loss, fit.model.penalty
        return [("A = Σ log-loss", loss), ("λB = λ·½‖θ‖²", self.ridge * penalty)]

    def readouts(self, fit: ClassFit, look: Look) -> Iterator[Readout]:
        if fit.focus is not None:
            model, shown = fit.model, "best" in look
            weights = tidy(_user_weights(fit, model), 1e-3)
            yield readout("theta", "θ", weights[1:], shown=shown and self.degree == 1)
            yield readout("bias", "θ₀", weights[0], shown=shown and self.degree == 1)
            yield readout("a", "A = Σ log-loss", model.loss, "logloss", shown)
            yield readout("b", "B = ½‖θ‖²" + fit.in_units, model.penalty, shown=shown)
            yield readout(
                "objective", "A + λB", model.objective, shown=shown and "objective" in look
            )
        yield readout("features", "Features", len(fit.model.features), shown=self.degree > 1)
        yield from super().readouts(fit, look)

    def answer(self, fit: ClassFit) -> dict[str, Any]:
        weights = self.each(fit, [_user_weights(fit, model) for model in fit.models])
        return {"weights": weights} | super().answer(fit)

    def script(self, fit: ClassFit) -> str:
        c = repr(1 / self.ridge) if self.ridge else "np.inf"
        return self.scripted(
            fit,
            "from sklearn.linear_model import LogisticRegression\n"
            "from sklearn.preprocessing import PolynomialFeatures\n"
            f"X = PolynomialFeatures({self.degree}, include_bias=False).fit_transform(x)\n"
            f'model = LogisticRegression(C={c}, solver="newton-cholesky", tol=1e-10)\n'
            "return model.fit(X, signs).decision_function(X)",
        )

    @property
    def formula(self) -> tuple[str, ...]:
        return (
            r"p = 1 / (1 + e^{-f(x)})",
            LOG_LOSS_FORMULA,
            r"\min \; {\color{logloss} A} + \frac{\lambda}{2} \|\theta\|^2",
        )

    @property
    def summary(self) -> str:
        return f"logistic, degree {self.degree}, λ = {wording.number(self.ridge, 3)}"
