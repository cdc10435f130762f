"""The methods that can run beside the leading one."""

from typing import Literal

from explorer.labs.common.methods import METHOD_TITLES, Method

Rivals = Literal["none", "sgd", "faster", "all"]

RIVAL_METHODS: dict[Rivals, tuple[Method, ...]] = {
    "none": (),
    "sgd": ("gd", "sgd"),
    "faster": ("gd", "momentum", "adam"),
    "all": tuple(METHOD_TITLES),
}
