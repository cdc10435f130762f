"""The labs, in the order of their tabs."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

from explorer.labs.base import Lab

_CLASSES = {
    "regression": "explorer.labs.regression:Regression",
    "descent": "explorer.labs.descent:Descent",
    "projection": "explorer.labs.projection:Projection",
    "logistic": "explorer.labs.logistic:Logistic",
    "svm": "explorer.labs.svm:Svm",
    "network": "explorer.labs.network:Network",
}


class _Labs(UserDict[str, Any]):
    """Each class is imported when it is first asked for, since a command may need only one."""

    def __getitem__(self, name: str) -> type[Lab[Any]]:
        if isinstance(self.data[name], str):
            self.data[name] = resolve_name(self.data[name])
        return self.data[name]


LABS = _Labs(_CLASSES)
BUILT_IN = tuple(LABS)  # the labs that a file can hold


def add_lab(lab: type[Lab[Any]]) -> None:
    """Give every scene and window that is made from now on one more lab, which is never saved."""
    LABS[lab.name] = lab
