"""Which classes leave logistic regression with no best fit, in words."""

from collections.abc import Sequence

from explorer.labs.classification.advice import join_phrases
from explorer.maths.logistic import LogisticFit


def describe_separation(models: Sequence[LogisticFit], names: Sequence[str]) -> str:
    """How the points are separable, for models of which at least one is."""
    is_binary = len(models) == 1
    separated = [name for name, model in zip(names, models, strict=True) if model.separated]
    if separated and is_binary:
        return "The classes can be separated"
    if separated:
        return f"{join_phrases(separated, 'and')} can be separated from the rest"
    touching = [name for name, model in zip(names, models, strict=True) if model.separable]
    subject = "The classes" if is_binary else f"{join_phrases(touching, 'and')} and the rest"
    return f"{subject} touch on a boundary that no point crosses (quasi-separation)"
