"""The labs, in the order of their tabs."""

from typing import Any

from explorer.labs.base import Lab
from explorer.labs.descent import Descent
from explorer.labs.logistic import Logistic
from explorer.labs.network import Network
from explorer.labs.projection import Projection
from explorer.labs.regression import Regression
from explorer.labs.svm import Svm

_CLASSES: tuple[type[Lab[Any]], ...] = (Regression, Descent, Projection, Logistic, Svm, Network)
LABS = {lab.name: lab for lab in _CLASSES}
BUILT_IN = tuple(LABS)  # the labs that a file can hold


def add_lab(lab: type[Lab[Any]]) -> None:
    """Give every scene and window that is made from now on one more lab, which is never saved."""
    LABS[lab.name] = lab
