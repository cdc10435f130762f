"""What a mark or a number stands for. The theme gives each role its colour."""

from typing import Literal, get_args

ClassRole = Literal[
    "class0", "class1", "class2", "class3", "class4", "class5",
    "class6", "class7", "class8", "class9", "class10", "class11",
    "class12",  # "all the rest", in a one-vs-all classifier
]  # fmt: skip
GhostRole = Literal["ghost0", "ghost1", "ghost2"]
RunRole = Literal["run0", "run1", "run2", "run3"]  # the values in a comparison
MethodRole = Literal["gd", "sgd", "momentum", "adam"]

Role = Literal[
    # The page
    "paper", "chrome", "edge", "frame", "muted", "ink", "accent", "highlight", "contour",
    # Points. With "class" and "value", a colour index says which class or how large a value.
    "point", "class", "value", "test", "probe", ClassRole, GhostRole, RunRole,
    # Least squares. "mine" is a model that the user sets by hand.
    "fit", "residual", "feature", "mesh", "mine", "loss",
    # Descent
    MethodRole, "average", "batch", "smooth", "alternating", "diverging",
    # Classifiers
    "boundary", "margin", "hinge", "logloss", "accuracy",
]  # fmt: skip

CLASS_ROLES: tuple[ClassRole, ...] = get_args(ClassRole)
GHOST_ROLES: tuple[GhostRole, ...] = get_args(GhostRole)
RUN_ROLES: tuple[RunRole, ...] = get_args(RunRole)
METHOD_ROLES: tuple[MethodRole, ...] = get_args(MethodRole)
