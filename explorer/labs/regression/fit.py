"""A fitted regression model, and its errors."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from explorer.labs.common.kernel_view import KernelView
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.maths.kernel_regression import KernelRegression
from explorer.maths.least_squares import LeastSquaresFit
from explorer.maths.memoriser import Memoriser
from explorer.maths.numerics.overflow import RangeError

if TYPE_CHECKING:
    from explorer.labs.regression.lab import Regression

RegressionModel = LeastSquaresFit | KernelRegression | Memoriser


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionFit(LinearModelFit):
    lab: "Regression"
    model: RegressionModel
    natural_sigma2: float  # the σ² behind "auto"

    def model_at(self, playhead: int | None = None) -> RegressionModel:
        return self.model

    @property
    def sigma2(self) -> float:
        """The σ² that a kernel model uses."""
        return self.lab.sigma2 or self.natural_sigma2

    @property
    def ridge(self) -> float:
        """The λ that was really used."""
        if isinstance(self.model, KernelRegression):
            return float(self.model.ridge)
        return self.problem.ridge

    @property
    def sse(self) -> float:
        """Σr² on the training points."""
        if isinstance(self.model, LeastSquaresFit):  # its own residuals keep more digits
            return self.problem.squared_error(self.model.residuals)
        return self.problem.squared_error(self.problem.targets - self.model.predicted)

    @cached_property
    def test_sse(self) -> float:
        """Σr² on the test points."""
        problem = self.problem
        testing = self.points.testing
        try:
            predicted = self.model.predict(problem.inputs_of(testing.xy))
        except RangeError:  # a test point far away, which is no fault of the fit
            return math.inf
        return problem.squared_error(problem.targets_of(testing) - predicted)

    @property
    def kernel_view(self) -> KernelView:
        return KernelView(
            points=self.points,
            predicts=self.lab.predicts,
            inputs=self.problem.inputs,
            scaling=self.problem.scaling,
            units_suffix=", scaled" if self.problem.scaled else "",
            sigma2=self.sigma2,
            natural_sigma2=self.natural_sigma2,
        )
