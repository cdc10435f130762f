"""The settings of the lift view, and the stages of its animation."""

from typing import Literal, NamedTuple

import numpy as np

from explorer.core.settings import Choice, Number, Weights
from explorer.labs.common.names import Panels

HeightName = Literal["model", "radius", "product", "square", "cube", "bump"]

_STAGE_ENDS = (0.4, 0.7, 1.0)


class LiftSettings:
    """For a lab to inherit."""

    lift = Number(
        "Lift",
        1.0,
        "From flat at 0, the points rise, a plane parts them, and its cut falls to the floor.",
        low=0,
        high=1,
        stages=_STAGE_ENDS,
        needs=(Panels.LIFT,),
    )
    lift_height: Choice[HeightName] = Choice(
        "Height",
        "model",
        "What lifts the points: the model's curved part, or one feature with a plane of its own.",
        options={
            "model": "the model's curved part",
            "radius": "x₁² + x₂²",
            "product": "x₁x₂",
            "square": "x₁²",
            "cube": "x₁³",
            "bump": "a landmark's bump",
        },
        needs=(Panels.LIFT,),
    )
    lift_landmark = Weights(
        "Lift's landmark",
        (),
        "The x and y of the bump that lifts the points. Drag it on the lift's floor.",
        when=lambda lab: lab.lift_height == "bump",
        needs=(Panels.LIFT,),
    )


class Stages(NamedTuple):
    """How far each stage has got, from 0 to 1."""

    rise: float  # of the points
    cut: float  # the plane comes down into place
    fall: float  # of the cut, to the floor

    @classmethod
    def at(cls, lift: float) -> "Stages":
        """Each starts and stops gently."""
        ends = np.array(_STAGE_ENDS)
        starts = np.append(0.0, ends[:-1])
        shares = ((lift - starts) / (ends - starts)).clip(0, 1)
        return cls(*(shares**2 * (3 - 2 * shares)).tolist())
