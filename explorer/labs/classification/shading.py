"""How deeply the canvas is shaded for a score, and the colour bar that says so."""

from collections.abc import Sequence

import numpy as np

from explorer.core import formatting, limits
from explorer.core.figures import SHADES, ColourBar
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.one_vs_all import REST
from explorer.maths.numerics.arrays import Floats, Indices, Mask

_MIN_DEPTH = 0.15  # so that a score close to 0 still shows its side
_HALF_DEPTH_SCORE = 0.6  # without probabilities, the shading deepens fastest inside the margin
_BAR_SCORE = 3  # a bar of scores runs this far to each side of 0
_BAR_SHARES = (np.arange(SHADES) + 0.5) / SHADES  # the middle of each step up a colour bar


def score_shades(fit: AnyClassifierFit, scores: Floats) -> Indices:
    """For scores of the model on show: the predicted class's colour, deeper where it is surer."""
    size = np.abs(scores - fit.voting.threshold)
    if fit.lab.gives_probability:
        confidence = np.tanh(size / 2)  # this is 2·sigmoid(|f|) − 1
    else:
        confidence = size / (size + _HALF_DEPTH_SCORE)
    depth = _MIN_DEPTH + (1 - _MIN_DEPTH) * confidence
    return one_model_shades(fit, fit.voting.is_positive(scores), depth)


def one_model_shades(fit: AnyClassifierFit, is_positive: Indices | Mask, depth: Floats) -> Indices:
    """Shades in the colours of the positive and the negative class of the model on show."""
    negative, positive = ramp_starts([fit.negative_class, fit.positive_class])
    return np.where(is_positive, positive, negative) + ramp_steps(depth)


def ramp_starts(classes: Sequence[int]) -> Indices:
    """The ramps lie end to end, and that of "the rest" comes after the last class's."""
    ramps = [limits.CLASSES if index == REST else index for index in classes]
    return np.array(ramps, dtype=np.uint16) * SHADES


def ramp_steps(depth: Floats) -> Indices:
    """A depth, from 0 to 1, says how far along a ramp."""
    return (np.fmin(depth, 1) * (SHADES - 1)).astype(np.uint16)


def shading_bar(fit: AnyClassifierFit) -> ColourBar:
    """The key to the shading of the model on show."""
    if fit.lab.gives_probability:
        title = f"probability of {fit.positive_name}"
        scores = np.log(_BAR_SHARES / (1 - _BAR_SHARES))
        ticks = tuple((share, formatting.number(share)) for share in (0.0, 0.5, 1.0))
    else:
        title = "score f(x)"
        scores = _BAR_SCORE * (2 * _BAR_SHARES - 1)
        levels = (-_BAR_SCORE, -1, 0, 1, _BAR_SCORE)
        ticks = tuple(((1 + level / _BAR_SCORE) / 2, formatting.number(level)) for level in levels)
    return ColourBar(title, "class", tuple(score_shades(fit, scores).tolist()), ticks)
