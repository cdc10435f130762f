"""What lifts the points, and the plane that parts them there. Positions are in the user's units."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models
from explorer.labs.classification.lift.settings import HeightName
from explorer.labs.classification.lift.support_bump import hover_note
from explorer.labs.common.surface_plot import surface_axes, surface_grid
from explorer.maths.features import Monomials, Scaling
from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.lift import LinearScore, linear_part, parting_plane
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import finite

HeightFunction = Callable[[Floats], Floats]  # from (n, 2) positions to (n,)

# Each one's name, for names of the two inputs, and its value.
_MONOMIALS: dict[HeightName, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "radius": ("{0}² + {1}²", lambda x, y: x**2 + y**2),
    "product": ("{0}{1}", lambda x, y: x * y),
    "square": ("{0}²", lambda x, y: x**2),
    "cube": ("{0}³", lambda x, y: x**3),
}
_SAME_HEIGHTS = 1e-4  # as a share of the largest; the solver is no more exact than this
_MAX_UNCENTRED_MEAN = 0.7  # in standard deviations: points this near the origin are lifted about it


@dataclass(frozen=True, eq=False)
class Lift:
    name: str  # of the height axis
    height: HeightFunction
    grid_heights: Floats  # on the floor's `surface_grid`
    score: LinearScore  # of (x, y, height)
    has_margins: bool
    note: str
    is_model: bool = False  # whether the plane is the model's, and not one fitted here
    landmark: Floats | None = None  # the bump's middle, if it is the lift's own

    def lifted(self, xy: Floats) -> Floats:
        """(n, 2) positions as (n, 3)."""
        return np.column_stack([xy, self.height(xy) if len(xy) else []])


def lift_of(fit: AnyClassifierFit, floor: Bounds) -> Lift:
    name = models.settings_of(fit).lift_height
    if name == "model" and not models.is_linear(fit):
        return _remainder_lift(fit, floor)
    if not len(fit.training) or abs(fit.signs.sum()) == len(fit.signs):
        return _remainder_lift(fit, floor)  # weights set by hand, with no classes to part
    if name == "bump":
        return _bump_lift(fit, floor)
    return _monomial_lift(fit, floor, "radius" if name == "model" else name)


def _on_floor(fit: AnyClassifierFit) -> Floats:
    """The training points. With one feature, their rows must not give their classes away."""
    return fit.training.xy * [1, 0] if fit.points.one_feature else fit.training.xy


def _remainder_lift(fit: AnyClassifierFit, floor: Bounds) -> Lift:
    if models.sums_bumps(fit):
        linear = LinearScore(floor.centre, np.zeros(2), models.svm_of(fit).bias)
        name = "sum of bumps"
        note = "Score = intercept + height, so the boundary is a level plane."
    else:
        linear = linear_part(_on_floor(fit), fit.model.scores)
        name = "curved part"
        note = "Score = linear part + height, so the boundary is a plane."

    def height(xy: Floats) -> Floats:
        return fit.model.decision(fit.scaling.apply(xy)) - linear(xy)

    grid = fit.decision_grid(fit.model, *surface_axes(floor)) - linear(surface_grid(floor))
    return Lift(
        _monomial_name(fit, floor, grid) or name,
        height,
        grid,
        linear.plus_height(),
        has_margins=models.is_svm(fit),
        note="\n".join(filter(None, [note, hover_note(fit) if fit.width == 2 else ""])),
        is_model=True,
    )


def _monomial_name(fit: AnyClassifierFit, floor: Bounds, grid_heights: Floats) -> str:
    """The feature that these heights equal, as they do x₁x₂ on XOR. Empty if there is none."""
    if fit.width != 2 or fit.units_suffix:
        return ""
    x, y = np.moveaxis(surface_grid(floor), -1, 0)
    tolerance = _SAME_HEIGHTS * np.abs(grid_heights).max()
    for template, feature in _MONOMIALS.values():
        if np.abs(feature(x, y) - grid_heights).max() < tolerance:
            return template.format(*Monomials(fit.width, 1).letters)
    return ""


def _monomial_lift(fit: AnyClassifierFit, floor: Bounds, name: HeightName) -> Lift:
    if fit.points.one_feature and name != "cube":
        name = "square"  # the others need a second input
    template, feature = _MONOMIALS[name]
    centre = _round_centre(fit.inputs)

    def height(xy: Floats) -> Floats:
        return feature(*(fit.scaling.apply(xy) - centre).T)

    letters = map(_centred_name, Monomials(fit.width, 1).letters, centre.tolist())
    return _fitted_lift(fit, floor, template.format(*letters) + fit.units_suffix, height)


def _round_centre(inputs: Floats) -> Floats:
    """A round number near each input's mean. Far from the origin, a square would look straight."""
    scaling = Scaling.of(inputs)
    steps = 10 ** np.floor(np.log10(scaling.spread))
    is_near_origin = np.abs(scaling.centre) <= _MAX_UNCENTRED_MEAN * scaling.spread
    return np.where(is_near_origin, 0.0, steps * np.round(scaling.centre / steps))


def _centred_name(letter: str, centre: float) -> str:
    if not centre:
        return letter
    size = formatting.number_within(abs(centre), math.ulp(centre) * 4)
    return f"({letter} {'−' if centre > 0 else '+'} {size})"


def _bump_lift(fit: AnyClassifierFit, floor: Bounds) -> Lift:
    """The model's first landmark, or else one of the lift's own that is as wide as the points."""
    kernel = models.kernel_of(fit)
    if isinstance(kernel, Landmarks) and kernel.centres:
        height = partial(_bump, fit.scaling, kernel.sigma2, np.array(kernel.centres[0]))
        return _fitted_lift(fit, floor, "bump of l₁", height)
    chosen = models.settings_of(fit).lift_landmark
    landmark = np.array(chosen) if len(chosen) == 2 else _middle_of_tighter_class(fit)
    sigma2 = float(np.mean(Scaling.of(fit.inputs).spread[: fit.width] ** 2))
    height = partial(_bump, fit.scaling, sigma2, fit.scaling.apply(landmark))
    return replace(_fitted_lift(fit, floor, "bump", height), landmark=landmark)


def _bump(scaling: Scaling, sigma2: float, centre: Floats, xy: Floats) -> Floats:
    return Gaussian(sigma2)(scaling.apply(xy), centre[None])[:, 0]


def _middle_of_tighter_class(fit: AnyClassifierFit) -> Floats:
    sides = (fit.inputs[fit.signs > 0], fit.inputs[fit.signs < 0])
    tighter = min(sides, key=lambda side: side.var(axis=0).sum())
    return fit.scaling.undo(tighter.mean(axis=0))


def _fitted_lift(fit: AnyClassifierFit, floor: Bounds, name: str, height: HeightFunction) -> Lift:
    """One feature as the height, with a plane fitted to the lifted training points."""
    lifted = finite(np.column_stack([_on_floor(fit), height(fit.training.xy)]))
    key = (fit.positive_class, lifted[:, 2].tobytes())
    match fit.input_cache.get("lift"):
        case (known, LinearScore() as score) if known == key:
            pass
        case _:
            score = parting_plane(lifted, fit.signs)
            fit.input_cache["lift"] = (key, score)

    errors = np.count_nonzero(fit.signs * score(lifted) <= 0)
    if errors:
        note = f"No plane separates them: this one gets {errors:,} of {len(lifted):,} wrong."
    else:
        note = "A plane separates them."
    if models.settings_of(fit).lift_height == "model":
        note = f"A linear model has no curved part, so this tries one feature.\n{note}"
    else:
        note = f"This plane is fitted here, apart from the canvas's model.\n{note}"
    grid = surface_grid(floor)
    heights = height(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    has_margins = models.is_svm(fit) and not errors
    return Lift(name, height, heights, score, has_margins=has_margins, note=note)
