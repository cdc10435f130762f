"""The labs, in the order of their tabs."""

from pkgutil import resolve_name
from typing import Any

from explorer.labs.lab import Lab

_ORDER = (
    "regression:Regression",
    "descent:Descent",
    "projection:Projection",
    "logistic:Logistic",
    "svm:Svm",
    "network:Network",
)
LABS: dict[str, type[Lab[Any]]] = {
    lab.name: lab for lab in (resolve_name(f"{__name__}.{place}") for place in _ORDER)
}
