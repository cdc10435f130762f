"""The SVM lab: how each kernel is fitted, and what it puts on the canvas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Offer, Readout
from explorer.labs.base import Panel
from explorer.labs.classification.advice import can_lower, can_raise
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.lab import PANELS
from explorer.labs.classification.lift import LIFT_PANELS
from explorer.labs.classification.losses import HINGE_LOSS, NORM_PENALTY, objective_formula
from explorer.labs.classification.model import Trainer
from explorer.labs.classification.one_vs_all import classes_in
from explorer.labs.classification.panels import ObjectiveTerm, objective_bars
from explorer.labs.classification.regions import region_marks
from explorer.labs.classification.score_curves import losses_panel
from explorer.labs.classification.training.features import Features
from explorer.labs.classification.training.lab import (
    RUN_PANELS,
    TRAINING_PANELS,
)
from explorer.labs.classification.training.linear import LinearProblem
from explorer.labs.classification.weights import user_weights
from explorer.labs.common.kernel_view import KERNEL_WIDTH_SHARE
from explorer.labs.common.kernel_width import sigma2_hint
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import CannotFit, require_at_most
from explorer.labs.svm import features, grid_search, margins, my_boundary, support_vectors
from explorer.labs.svm.bump import bump_figure
from explorer.labs.svm.kernel_view import kernel_figure, kernel_view
from explorer.labs.svm.landmarks import hand_weights_hint, landmark_marks, rings_round_points
from explorer.labs.svm.models import (
    HandSetTrainer,
    SvmLabFit,
    SvmModel,
    SvmTrainer,
    penalty_of,
    polynomial_models,
)
from explorer.labs.svm.one_vs_one import views as pair_views
from explorer.labs.svm.one_vs_one.fit import OneVsOneFit, train_pairs
from explorer.labs.svm.one_vs_one.views import for_one_pair
from explorer.labs.svm.primal import primal_problem
from explorer.labs.svm.readouts import READOUT_HELP, svm_readouts
from explorer.labs.svm.script import svm_script
from explorer.labs.svm.settings import MAX_LANDMARKS, KernelName, SvmSettings
from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial

_KERNEL_PENALTY = r"\frac{1}{2} \theta^T K \theta"
_VIEWS_OF_ONE_MODEL = (
    Panels.LOSSES,
    Panels.OBJECTIVE,
    Panels.FEATURES,
    Panels.SURFACE,
    *LIFT_PANELS,
)


class Svm(SvmSettings):
    name = "svm"
    title = "SVM"
    help = "Find the boundary with the widest margin, straight or through a kernel."

    _panels: ClassVar = {
        Panels.LOSSES: losses_panel(HINGE_LOSS),
        Panels.OBJECTIVE: Panel("Objective", objective_bars),
        Panels.FEATURES: Panel("Features", features.features_figure),
        Panels.KERNEL: Panel("Gaussian kernel", kernel_figure, width_share=KERNEL_WIDTH_SHARE),
        Panels.BUMP: Panel("One bump in 3-D", bump_figure),
        Panels.MAP: grid_search.MAP_PANEL,
        **TRAINING_PANELS,
        **LIFT_PANELS,
        **PANELS,
    }
    panels: ClassVar = {
        name: for_one_pair(panel) if name in _VIEWS_OF_ONE_MODEL else panel
        for name, panel in _panels.items()
    }
    readout_help: ClassVar = READOUT_HELP

    @property
    def default_panels(self) -> tuple[str, ...]:
        if self.plays:
            return RUN_PANELS
        if self.uses_bumps:
            return (Panels.KERNEL,)
        return (Panels.FEATURES,) if self.kernel == "polynomial" else (Panels.LOSSES,)

    # Fitting.

    def classes_to_fit(self, training: Points) -> tuple[int, ...]:
        if self.is_trained:
            return super().classes_to_fit(training)
        if not self.landmarks:
            message = "Place a landmark with the ★ tool to give it a weight."
            raise CannotFit("needs-landmarks", message)
        classes = classes_in(training.classes)
        if len(classes) > 2:
            raise CannotFit("needs-two-classes", "Weights set by hand tell just two classes apart.")
        if len(classes) == 2:
            return classes
        # These weights need no points. The first class stands against the one in use, if any.
        return (0, max([1, *classes]))

    def train(
        self,
        points: Points,
        training_set: TrainingSet,
        classes: tuple[int, ...],
        previous: SvmLabFit | None,
        deadline: float,
    ) -> SvmLabFit:
        if self.multiclass == "one-vs-one" and len(classes) > 2:
            if self.plays:
                message = "One-vs-one is solved exactly. To watch descent, use one-vs-all."
                offer = Offer("Use one-vs-all", {"multiclass": "one-vs-all"})
                raise CannotFit("needs-two-classes", message, offer)
            return train_pairs(self, points, training_set, classes, previous, deadline)
        start = None if isinstance(previous, OneVsOneFit) else previous
        return super().train(points, training_set, classes, start, deadline)

    def trainer(self, training_set: TrainingSet) -> Trainer[SvmModel]:
        if self.kernel == "linear":
            return SvmTrainer(Linear(), self.c)
        if self.kernel == "landmarks":
            return self._landmarks_trainer(training_set)
        require_at_most(limits.KERNEL_SVM_POINTS, training_set.points, "A kernel SVM")
        if self.kernel == "polynomial":
            return SvmTrainer(Polynomial(self.degree), self.c)
        return SvmTrainer(Gaussian(self.sigma2_for(training_set)), self.c)

    def _landmarks_trainer(self, training_set: TrainingSet) -> Trainer[SvmModel]:
        centres = training_set.scaling.apply(np.reshape(self.landmarks, (-1, 2)))
        kernel = Landmarks(self.sigma2_for(training_set), tuple(map(tuple, centres)))
        if self.by_hand:
            return HandSetTrainer(kernel, self.c, self.hand_weights)
        if not self.landmarks:
            subject = "With every point a landmark, it"
            require_at_most(limits.DENSE_KERNEL_POINTS, training_set.points, subject)
        return SvmTrainer(kernel, self.c)

    def linear_problem(self, training_set: TrainingSet, held: Features | None) -> LinearProblem:
        trainer = self.trainer(training_set)
        assert isinstance(trainer, SvmTrainer)  # weights that are set by hand have no run
        return primal_problem(training_set, trainer.kernel, self.c, held)

    # Drawing.

    def boundary_marks(self, fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
        sigma2 = self.sigma2_for(fit.training_set) if self.uses_bumps else None
        fit = pair_views.shown_fit(fit)
        if isinstance(fit, OneVsOneFit):
            return pair_views.vote_regions(fit, context, sigma2)
        with_margins = Layers.MARGINS in context
        return region_marks(fit, context, margins=with_margins, sigma2=sigma2)

    def extra_marks(self, fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
        fit = pair_views.shown_fit(fit)
        if isinstance(fit, OneVsOneFit):
            if Layers.BEST in context and Layers.SUPPORTS in context:
                yield pair_views.support_rings(fit, context)
        elif self.is_solved and Layers.BEST in context:
            yield from support_vectors.marks(fit, context)
        if self.has_placed_landmarks:
            yield from landmark_marks(fit)
        elif self.uses_bumps and Layers.SIGMA in context:
            yield from kernel_view(fit).sigma_marks(context)
        elif self.kernel == "landmarks":
            yield from rings_round_points(fit)
        # The measuring layers describe the user's boundary while that is on show.
        if Layers.MINE in context:
            fit = pair_views.one_model_fit(fit)
            boundary = my_boundary.current(fit)
            yield from my_boundary.marks(fit, context, boundary)
            yield from margins.margin_marks(fit, context, boundary, "mine")
        elif self._measures_the_fit(context) and not isinstance(fit, OneVsOneFit):
            yield from margins.fitted_margin_marks(fit, context)

    def _measures_the_fit(self, context: DrawContext) -> bool:
        is_on_show = self.kernel == "linear" and Layers.BEST in context
        return is_on_show and margins.measures_margin(context)

    def layers_of_the_fit(self, context: DrawContext) -> Sequence[Layers]:
        own = [Layers.MARGINS, Layers.SUPPORTS, Layers.ALPHAS]
        if Layers.MINE not in context:
            own += margins.MEASURING_LAYERS
        return (*super().layers_of_the_fit(context), *own)

    def layer_notes(self, fit: SvmLabFit, context: DrawContext) -> Iterator[str]:
        yield from super().layer_notes(fit, context)
        fit = pair_views.shown_fit(fit)
        if isinstance(fit, OneVsOneFit):
            yield from pair_views.vote_notes(fit, context)
            if Layers.MINE in context:
                yield f"My boundary is for {fit.model_names[0]}."
            return
        if Layers.ALPHAS in context and Layers.BEST in context:
            yield from support_vectors.alpha_note(fit)
        if Layers.MINE in context:
            if not fit.shows_one_model:
                yield f"My boundary is for {fit.positive_name} against the rest."
        elif self._measures_the_fit(context):
            yield from margins.margin_notes(fit, context)

    def shows_angles(self, context: DrawContext) -> bool:
        return Layers.MINE in context or self._measures_the_fit(context)

    def objective_terms(self, fit: SvmLabFit) -> list[ObjectiveTerm]:
        return [
            ObjectiveTerm("C·loss", self.c * fit.model.hinge, "hinge"),
            ObjectiveTerm("penalty", penalty_of(fit)),
        ]

    def extra_readouts(self, fit: SvmLabFit, context: DrawContext) -> Iterator[Readout]:
        return svm_readouts(pair_views.shown_fit(fit), context)

    def hints(self, fit: SvmLabFit, context: DrawContext) -> dict[str, ControlHint]:
        hints = super().hints(fit, context)
        hints["sigma2"] = _sigma2_hint(fit)
        if not self.is_trained:
            hints["hand_weights"] = hand_weights_hint(fit.model)
        if Layers.MINE in context:
            hints["mine"] = my_boundary.sliders_hint(pair_views.one_model_fit(fit))
        if not fit.is_binary:
            hints["multiclass"] = ControlHint()
        if isinstance(fit, OneVsOneFit):
            del hints["focus"]
            hints["pair"] = pair_views.pair_hint(fit)
        return hints

    def overfitting_remedies(self, fit: SvmLabFit) -> dict[str, bool]:
        _, widest = _sigma2_slider_ends(fit)
        return {
            "a lower C": can_lower(self, "c"),
            "a larger σ²": self.uses_bumps and self.sigma2_for(fit.training_set) < widest,
            "a lower degree": self.kernel == "polynomial" and can_lower(self, "degree"),
        }

    def underfitting_remedies(self, fit: SvmLabFit) -> dict[str, bool]:
        narrowest, _ = _sigma2_slider_ends(fit)
        allows_a_kernel = len(fit.training) <= limits.KERNEL_SVM_POINTS
        has_room_for_landmarks = 0 < len(self.landmarks) < MAX_LANDMARKS
        return {
            "a higher C": self.kernel != "linear" and can_raise(self, "c"),
            "a smaller σ²": self.uses_bumps and self.sigma2_for(fit.training_set) > narrowest,
            "a higher degree": self.kernel == "polynomial" and can_raise(self, "degree"),
            "more landmarks": self.kernel == "landmarks" and has_room_for_landmarks,
            "a curved kernel": self.kernel == "linear" and allows_a_kernel,
        }

    # Exports and labels.

    def json_result(self, fit: SvmLabFit) -> dict[str, Any]:
        result = super().json_result(fit)
        if self.kernel == "linear":
            weights = [user_weights(fit, model, degree=1) for model in polynomial_models(fit)]
            result["weights"] = fit.single_or_list(weights)
        if isinstance(fit, OneVsOneFit):
            result["pairs"] = [each.names_of(each.classes) for each in fit.pair_fits]
            result["votes"] = fit.voting.votes(fit.scores).T
        if self.uses_bumps:
            result["sigma2"] = self.sigma2_for(fit.training_set)
        return result

    def exact_script(self, fit: SvmLabFit) -> str:
        return svm_script(fit)

    @property
    def model_formula(self) -> tuple[str, ...]:
        by_kernel: dict[KernelName, str] = {
            "linear": r"f(x) = \theta_0 + \theta^T x",
            "polynomial": rf"K(x, z) = (x \cdot z + 1)^{{{self.degree}}}",
            "gaussian": r"K(x, z) = e^{-\|x - z\|^2 / 2\sigma^2}",
            "landmarks": r"f(x) = \theta_0 + \sum_j \theta_j \, "
            r"e^{-\|x - {\color{mine} l_j}\|^2 / 2\sigma^2}",
        }
        if not self.is_trained:
            return (by_kernel[self.kernel],)
        objective = objective_formula(
            r"C \cdot {\color{hinge} \text{loss}} +",
            one_line=self.plays,
            penalty=_KERNEL_PENALTY if self.has_kernel_penalty else NORM_PENALTY,
        )
        return (by_kernel[self.kernel], HINGE_LOSS.formula, *objective)

    @property
    def model_summary(self) -> str:
        adjectives: dict[KernelName, str] = {"gaussian": "Gaussian", "landmarks": "landmark"}
        parts = [f"{adjectives.get(self.kernel, self.kernel)} SVM"]
        parts.append(f"C = {formatting.number(self.c, 3)}" if self.is_trained else "set by hand")
        if self.uses_bumps and self.sigma2:
            parts.append(f"σ² = {formatting.number(self.sigma2, 3)}")
        if self.kernel == "polynomial":
            parts.append(f"degree {self.degree}")
        if self.multiclass == "one-vs-one":
            parts.append(self.multiclass)
        return ", ".join(parts)


def _sigma2_hint(fit: SvmLabFit) -> ControlHint:
    """The slider keeps its ends as landmarks come and go."""
    hint = sigma2_hint(fit.training_set.natural_sigma2)
    return replace(hint, values=[fit.lab.automatic_sigma2(fit.training_set)])


def _sigma2_slider_ends(fit: SvmLabFit) -> tuple[float, float]:
    return _sigma2_hint(fit).spans[0]
