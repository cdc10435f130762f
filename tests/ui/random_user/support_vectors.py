"""Compares an SVM's support vectors, where only a borderline point may differ between two fits."""

from collections import Counter
from dataclasses import replace

import numpy as np

from explorer.core.figures import Dots, Labels
from explorer.core.view import CANVAS
from explorer.labs.fit import has_model
from explorer.labs.svm.one_vs_one.fit import OneVsOneFit
from explorer.labs.svm.support_vectors import MARGIN_TOLERANCE
from tests.ui.random_user.comparison import same

_MAX_CONDITION = 1e4  # beyond this, the solver's tolerance leaves digits of α open


def solved_fits(scene):
    """A fresh fit for each exact SVM on show: one for each class or pair, in each compared run."""
    lab = scene.lab
    if lab.name != "svm" or lab.plays or not lab.is_trained:
        return []
    labs = scene.comparison.labs(lab) if scene.comparison else [lab]
    fits = filter(has_model, (each.fit(scene.points) for each in labs))
    return [one_model_fit for fit in fits for one_model_fit in _one_model_fits(fit)]


def _one_model_fits(fit):
    return fit.pair_fits if isinstance(fit, OneVsOneFit) else fit.one_model_fits


def counts_support_vectors(report):
    return any(readout.key == "supports" for readout in report.readouts)


def borderline_points(fit):
    """Those whose ring could change if the solver's scores moved within its tolerance."""
    distances = np.abs(fit.signs * fit.model.scores - 1)
    return fit.training.xy[np.abs(distances - MARGIN_TOLERANCE) <= 2 * fit.model.tolerance]


def alphas_are_unique(fit):
    """The α on the margin solve Σ αⱼyⱼK(xᵢ, xⱼ) = const and Σ αⱼyⱼ = const. The rest are 0 or C."""
    on_margin = np.abs(fit.signs * fit.model.scores - 1) <= MARGIN_TOLERANCE
    if not on_margin.any():
        return True
    gram = fit.model.kernel(fit.inputs, fit.inputs)[np.ix_(on_margin, on_margin)]
    system = np.vstack([gram, np.ones(len(gram))])
    singular_values = np.linalg.svd(system, compute_uv=False)
    return singular_values[0] < _MAX_CONDITION * singular_values[-1]


def check_count(shown, fresh, borderline):
    shown_count = _value(shown, "supports")
    fresh_count = _value(fresh, "supports")
    message = f"There are {shown_count} support vectors on show, not {fresh_count}."
    assert abs(shown_count - fresh_count) <= len(borderline), message


def check_rings(shown, fresh, borderline):
    shown_rings = _rings(shown)
    fresh_rings = _rings(fresh)
    differing = (shown_rings - fresh_rings) + (fresh_rings - shown_rings)
    allowed = set(map(tuple, borderline))
    wrong = [(role, position) for role, position in differing if position not in allowed]
    assert not wrong, f"These rings differ from a fresh fit's: {wrong}"


def check_sum_of_alphas(shown, fresh):
    """Σα is the optimal objective plus ½‖θ‖², so it is unique even where α is not."""
    if len(_value(fresh, "alphas")) < _value(fresh, "supports"):
        return  # a readout lists only its first 100 entries, and their sum is not unique
    sums = [np.sum(_value(report, "alphas")) for report in (shown, fresh)]
    assert same(*sums), f"Σα is {sums[0]}, not {sums[1]}"


def without_rings(report):
    return _without(report, "supports", _is_ring)


def without_alphas(report):
    return _without(report, "alphas", _is_alpha_label)


def _without(report, readout_key, is_unwanted):
    def filtered(figure):
        return replace(figure, marks=[mark for mark in figure.marks if not is_unwanted(mark)])

    return replace(
        report,
        figures={view: filtered(figure) for view, figure in report.figures.items()},
        multiples={view: list(map(filtered, each)) for view, each in report.multiples.items()},
        readouts=[readout for readout in report.readouts if readout.key != readout_key],
    )


def _value(report, key):
    return next(readout.value for readout in report.readouts if readout.key == key)


def _is_alpha_label(mark):
    return isinstance(mark, Labels) and any(text.startswith("α = ") for text in mark.texts)


def _is_ring(mark):
    return isinstance(mark, Dots) and mark.shape == "ring" and mark.legend.endswith("margin")


def _rings(report):
    """How many rings there are of each legend and position."""
    marks = filter(_is_ring, report.figures[CANVAS].marks)
    return Counter((mark.legend, tuple(xy)) for mark in marks for xy in mark.positions)
