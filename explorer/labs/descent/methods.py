"""The methods of descent. Each one's name is also the role that gives it a colour."""

from typing import Literal

from explorer.core.roles import MethodRole

Method = MethodRole
Rivals = Literal["none", "sgd", "faster", "all"]

METHOD_TITLES: dict[Method, str] = {
    "gd": "GD",
    "sgd": "SGD",
    "momentum": "momentum",
    "adam": "Adam",
}

# The methods that run beside the leading one.
RIVAL_METHODS: dict[Rivals, tuple[Method, ...]] = {
    "none": (),
    "sgd": ("gd", "sgd"),
    "faster": ("gd", "momentum", "adam"),
    "all": tuple(METHOD_TITLES),
}
